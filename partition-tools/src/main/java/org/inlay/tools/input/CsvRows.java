package org.inlay.tools.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.FieldModifiers;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Iterator;
import java.util.List;
import org.inlay.core.DataException;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the rows of a delimited file that hold more than blanks and dashes. Fields come
 * stripped.
 */
final class CsvRows implements Closeable {
  /** Holds the WKT of five million vertices. */
  private static final int MAX_ROW_CHARACTERS = 256 << 20;

  private final InputFile file;
  private final CsvReader<CsvRecord> reader;
  private final Iterator<CsvRecord> records;
  private final long linesBefore;
  private long line;

  CsvRows(InputFile file, char delimiter, long linesBefore) throws IOException {
    Charset encoding = file.options().encoding();
    this.file = file;
    this.linesBefore = linesBefore;
    this.reader =
        CsvReader.builder()
            .fieldSeparator(delimiter)
            .detectBomHeader(true)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .allowUnclosedQuote(false)
            .trimWhitespacesAroundQuotes(true)
            .maxBufferSize(MAX_ROW_CHARACTERS)
            .build(
                CsvRecordHandler.builder()
                    .maxFields(ConvertedTableWriter.MAX_COLUMNS)
                    .maxFieldSize(MAX_ROW_CHARACTERS)
                    .maxRecordSize(MAX_ROW_CHARACTERS)
                    .fieldModifier(FieldModifiers.STRIP)
                    .build(),
                file.open(),
                encoding == null ? UTF_8 : encoding);
    this.records = reader.iterator();
  }

  /** Null at the end. */
  @Nullable List<String> next() throws IOException {
    try {
      while (records.hasNext()) {
        CsvRecord record = records.next();
        line = linesBefore + record.getStartingLineNumber();
        if (holdsText(record.getFields())) {
          return record.getFields();
        }
      }
      return null;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (CsvParseException e) {
      throw file.fault(
          e.getMessage() + (e.getCause() == null ? "" : ": " + e.getCause().getMessage()), e);
    }
  }

  private boolean holdsText(List<String> fields) throws DataException {
    boolean any = false;
    for (String field : fields) {
      any |= !field.isEmpty() && !field.equals("-");
      // The parser puts this in place of bytes that it cannot decode.
      if (file.options().encoding() == null && field.indexOf('\uFFFD') >= 0) {
        throw fault(file.options().encodingAdvice());
      }
    }
    return any;
  }

  /** Where the last row started. */
  long line() {
    return line;
  }

  DataException fault(String cause) {
    return file.fault("line " + line + ": " + cause);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
