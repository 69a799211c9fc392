package org.inlay.benchmarks;

import static org.apache.parquet.filter2.predicate.FilterApi.and;
import static org.apache.parquet.filter2.predicate.FilterApi.binaryColumn;
import static org.apache.parquet.filter2.predicate.FilterApi.eq;
import static org.apache.parquet.filter2.predicate.FilterApi.floatColumn;
import static org.apache.parquet.filter2.predicate.FilterApi.gtEq;
import static org.apache.parquet.filter2.predicate.FilterApi.ltEq;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.feature.simple.SimpleFeatureBuilder;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBReader;

/**
 * parquet-java's own reader with a filter, which prunes row groups and pages. It is given the boxes
 * and sizes in {@code _index.json}, and keeps the footers that it has read.
 */
final class ParquetJavaReader implements RemoteSuite.Reader {
  private final String uri;
  private final JsonNode files;
  private final Map<String, ParquetMetadata> footers = new HashMap<>();
  private final WKBReader wkb = new WKBReader(Features.GEOMETRIES);
  private final Features features = new Features(Input.BUILDINGS);

  ParquetJavaReader(String uri) throws IOException {
    this.uri = uri;
    try (InputStream index = URI.create(uri + "/_index.json").toURL().openStream()) {
      files = new ObjectMapper().readTree(index).path("files");
    }
  }

  @Override
  public void tile(Envelope tile, boolean allAttributes, Tally tally) throws Exception {
    FilterPredicate meets =
        and(
            and(
                ltEq(floatColumn("bbox.xmin"), Math.nextUp((float) tile.getMaxX())),
                gtEq(floatColumn("bbox.xmax"), Math.nextDown((float) tile.getMinX()))),
            and(
                ltEq(floatColumn("bbox.ymin"), Math.nextUp((float) tile.getMaxY())),
                gtEq(floatColumn("bbox.ymax"), Math.nextDown((float) tile.getMinY()))));
    for (JsonNode file : files) {
      JsonNode box = file.path("bbox");
      if (tile.intersects(
          new Envelope(
              box.path("xmin").asDouble(),
              box.path("xmax").asDouble(),
              box.path("ymin").asDouble(),
              box.path("ymax").asDouble()))) {
        for (Group row :
            read(file, meets, allAttributes ? List.of() : List.of("geometry", "bbox"))) {
          tally.addDrawn(feature(row, allAttributes), tile);
        }
      }
    }
  }

  /** Reads the key column alone, and the others only in the file that has the key. */
  @Override
  public void key(String key, Tally tally) throws Exception {
    FilterPredicate hasKey = eq(binaryColumn("ref"), Binary.fromString(key));
    for (JsonNode file : files) {
      if (!read(file, hasKey, List.of("ref")).isEmpty()) {
        for (Group row : read(file, hasKey, List.of())) {
          tally.add(feature(row, true));
        }
      }
    }
  }

  /** No columns means all. */
  private List<Group> read(JsonNode entry, FilterPredicate predicate, List<String> columns)
      throws IOException {
    String name = entry.path("file").asText();
    HttpInputFile file =
        new HttpInputFile(URI.create(uri + "/" + name), entry.path("size").asLong());
    FilterCompat.Filter filter = FilterCompat.get(predicate);
    ParquetReadOptions options = ParquetReadOptions.builder().withRecordFilter(filter).build();
    if (!footers.containsKey(name)) {
      footers.put(name, ParquetFileReader.readFooter(file, options, file.newStream()));
    }
    List<Group> rows = new ArrayList<>();
    try (var reader = new ParquetFileReader(file, footers.get(name), options, file.newStream())) {
      MessageType whole = reader.getFileMetaData().getSchema();
      MessageType schema =
          columns.isEmpty()
              ? whole
              : new MessageType(
                  whole.getName(), columns.stream().map(c -> whole.getType(c)).toList());
      reader.setRequestedSchema(schema);
      for (PageReadStore pages; (pages = reader.readNextFilteredRowGroup()) != null; ) {
        RecordReader<Group> records =
            new ColumnIOFactory()
                .getColumnIO(schema, whole)
                .getRecordReader(pages, new GroupRecordConverter(schema), filter);
        for (long i = 0; i < pages.getRowCount(); i++) {
          Group row = records.read();
          if (row != null && !records.shouldSkipCurrentRecord()) {
            rows.add(row);
          }
        }
      }
    }
    return rows;
  }

  private SimpleFeature feature(Group row, boolean allAttributes) throws ParseException {
    SimpleFeatureBuilder feature = features.builder(allAttributes);
    feature.add(wkb.read(row.getBinary("geometry", 0).getBytes()));
    if (allAttributes) {
      feature.add(row.getString("ref", 0));
      feature.add(row.getString("class", 0));
      feature.add(row.getDouble("height", 0));
      feature.add(new Timestamp(TimeUnit.MICROSECONDS.toMillis(row.getLong("updated", 0))));
    }
    return feature.buildFeature(null);
  }
}
