package org.inlay.datastore;

import static java.time.temporal.ChronoUnit.MICROS;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.inlay.core.geometry.Box;
import org.inlay.core.schema.Days;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.WKBWriter;

/** Writes rows with parquet-java's own writer, in row groups of 50 rows and pages of 10. */
final class SampleFiles {
  static final int GROUP_ROWS = 50;
  static final int PAGE_ROWS = 10;

  private static final String COLUMNS =
      """
      optional binary geometry;
      optional binary ref (STRING);
      required int64 serial;
      optional int32 small;
      optional int64 big;
      optional float single;
      optional double real;
      optional int64 price (DECIMAL(12,2));
      optional binary name (STRING);
      optional binary code (STRING);
      optional boolean flag;
      optional int32 day (DATE);
      optional int64 time (TIMESTAMP(MICROS,true));
      optional group address { optional binary city (STRING); optional int32 floor; }
      """;
  private static final String BOX_COLUMN =
      """
      optional group bbox {
        required float xmin; required float ymin; required float xmax; required float ymax;
      }
      """;
  private static final String GEO =
      """
      {"version": "1.1.0", "primary_column": "geometry",
       "columns": {"geometry": {"encoding": "WKB", "geometry_types": []%s}}}
      """;
  private static final String COVERING =
      """
      , "covering": {"bbox": {"xmin": ["bbox", "xmin"], "ymin": ["bbox", "ymin"],
                              "xmax": ["bbox", "xmax"], "ymax": ["bbox", "ymax"]}}
      """;

  /** What a file offers a reader besides its values. */
  enum Style {
    DICTIONARIES(true, writer -> writer),
    BLOOM_FILTERS(
        true,
        writer ->
            writer
                .withDictionaryEncoding(false)
                .withBloomFilterEnabled(true)
                .withMaxBloomFilterBytes(1024)),
    TRUNCATED_STATISTICS(
        true,
        writer ->
            writer
                .withDictionaryEncoding(false)
                .withStatisticsTruncateLength(4)
                .withColumnIndexTruncateLength(3)),
    UNEVEN_PAGES(true, writer -> writer.withPageSize(64).withDictionaryPageSize(64)),
    NO_COVERING(false, writer -> writer),
    NO_STATISTICS(false, writer -> writer.withStatisticsEnabled(false));

    private final boolean covered;

    @SuppressWarnings("ImmutableEnumChecker") // None of the lambdas has state.
    private final UnaryOperator<ExampleParquetWriter.Builder> options;

    Style(boolean covered, UnaryOperator<ExampleParquetWriter.Builder> options) {
      this.covered = covered;
      this.options = options;
    }
  }

  private SampleFiles() {}

  /** Keys that are not columns, such as hive keys, are left out. */
  static void write(Path file, Style style, List<Map<String, Object>> rows) throws IOException {
    Files.createDirectories(file.getParent());
    MessageType schema =
        MessageTypeParser.parseMessageType(
            "message sample {" + COLUMNS + (style.covered ? BOX_COLUMN : "") + "}");
    ExampleParquetWriter.Builder builder =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withConf(new PlainParquetConfiguration())
            .withType(schema)
            .withExtraMetaData(Map.of("geo", GEO.formatted(style.covered ? COVERING : "")))
            .withRowGroupRowCountLimit(GROUP_ROWS)
            .withPageRowCountLimit(PAGE_ROWS)
            .withMinRowCountForPageSizeCheck(1);
    try (ParquetWriter<Group> writer = style.options.apply(builder).build()) {
      for (Map<String, Object> row : rows) {
        Group record = new SimpleGroup(schema);
        row.forEach((attribute, value) -> add(record, attribute, value));
        if (style.covered && row.get("geometry") instanceof Geometry shape && !shape.isEmpty()) {
          Envelope box = shape.getEnvelopeInternal();
          record
              .addGroup("bbox")
              .append("xmin", Box.floatBelow(box.getMinX()))
              .append("ymin", Box.floatBelow(box.getMinY()))
              .append("xmax", Box.floatAbove(box.getMaxX()))
              .append("ymax", Box.floatAbove(box.getMaxY()));
        }
        writer.write(record);
      }
    }
  }

  private static void add(Group record, String attribute, Object value) {
    String[] path = attribute.split("\\.", 2);
    if (path.length > 1) {
      boolean begun = record.getFieldRepetitionCount(path[0]) > 0;
      add(begun ? record.getGroup(path[0], 0) : record.addGroup(path[0]), path[1], value);
    } else if (record.getType().containsField(attribute)) {
      addValue(record, attribute, value);
    }
  }

  private static void addValue(Group record, String column, Object value) {
    if (value instanceof Geometry shape) {
      record.add(column, Binary.fromConstantByteArray(new WKBWriter().write(shape)));
    } else if (value instanceof BigDecimal number) {
      record.add(column, number.unscaledValue().longValueExact());
    } else if (value instanceof Date day) {
      record.add(column, (int) Days.toEpochDay(day));
    } else if (value instanceof Timestamp time) {
      record.add(column, MICROS.between(Instant.EPOCH, time.toInstant()));
    } else if (value instanceof Integer number) {
      record.add(column, number);
    } else if (value instanceof Long number) {
      record.add(column, number);
    } else if (value instanceof Float number) {
      record.add(column, number);
    } else if (value instanceof Double number) {
      record.add(column, number);
    } else if (value instanceof Boolean flag) {
      record.add(column, flag);
    } else {
      record.add(column, (String) value);
    }
  }
}
