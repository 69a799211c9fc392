package org.inlay.tools.input;

import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Converts parts of a delimited file separately, with the header, decimal mark and CRS that its
 * first lines settle. Any process can thus read some of the file's lines as it would read them in
 * the whole.
 */
public final class CsvPartConverter implements Serializable {
  private static final long serialVersionUID = 1;

  private final String name;
  private final @Nullable String crs;
  private final @Nullable String encoding;
  private final CsvHeader header;
  private final @Nullable DecimalMark mark;
  private final @Nullable String firstGeometry;

  /**
   * @param firstLines the start of the file
   * @param name what the user called the file
   */
  public CsvPartConverter(Path firstLines, String name, ReadOptions options) throws IOException {
    InputFile head = new InputFile(firstLines, name, false, options, note -> {});
    this.name = name;
    this.crs = options.crs();
    this.encoding = Objects.toString(options.encoding(), null);
    this.header = CsvHeader.find(head);
    CsvInput table = CsvInput.ofGeometries(head, header, 0, null);
    this.mark = table.provenMark();
    this.firstGeometry = table.firstGeometry();
  }

  /** False if only later lines can tell the decimal mark, or the SRID of the first geometry. */
  public boolean isSettled() {
    return header.hasWkt() ? firstGeometry != null : mark != null;
  }

  /** Writes the geometries of some whole lines as GeoParquet, and returns how they end. */
  public TotalsRow convert(Path part, long linesBefore, Path output) throws IOException {
    Charset charset = encoding == null ? null : Charset.forName(encoding);
    ReadOptions options = ReadOptions.of(crs, charset, mark);
    InputFile file = new InputFile(part, name, false, options, note -> {});
    return CsvInput.ofGeometries(file, header, linesBefore, firstGeometry).write(output);
  }
}
