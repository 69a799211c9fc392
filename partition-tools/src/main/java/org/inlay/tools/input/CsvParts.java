package org.inlay.tools.input;

import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What the first lines of a delimited file settle about its geometries. With that, any process can
 * read some of the file's lines as it would read them in the whole.
 */
public final class CsvParts implements Serializable {
  private static final long serialVersionUID = 1;

  private final String name;
  private final @Nullable String crs;
  private final @Nullable String encoding;
  private final CsvHeader header;
  private final @Nullable DecimalMark mark;
  private final @Nullable String firstGeometry;

  private CsvParts(InputFile head) throws IOException {
    Charset given = head.options().encoding();
    this.name = head.name();
    this.crs = head.options().crs();
    this.encoding = given == null ? null : given.name();
    this.header = CsvHeader.find(head);
    CsvInput table = CsvInput.ofGeometries(head, header, 0, null);
    this.mark = table.provenMark();
    this.firstGeometry = table.firstGeometry();
  }

  /**
   * @param head the file's first lines
   * @param name what the user called the file
   */
  public static CsvParts of(Path head, String name, ReadOptions options) throws IOException {
    return new CsvParts(new InputFile(head, name, false, options, note -> {}));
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
