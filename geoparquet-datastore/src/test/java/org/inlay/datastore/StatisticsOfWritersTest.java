package org.inlay.datastore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.geotools.api.data.Query;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.filter.Filter;
import org.geotools.api.filter.FilterFactory;
import org.geotools.api.filter.expression.Expression;
import org.geotools.factory.CommonFactoryFinder;
import org.geotools.feature.visitor.Aggregate;
import org.geotools.feature.visitor.FeatureCalc;
import org.inlay.core.schema.AttributeType;
import org.inlay.datastore.OpenStores.View;
import org.inlay.testkit.AwkwardValues;
import org.inlay.testkit.Footers;
import org.inlay.testkit.Interpreter;
import org.inlay.testkit.Sql;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Each writer's file gives the same answers with its statistics as a copy without them. */
class StatisticsOfWritersTest {
  private static final FilterFactory FILTERS = CommonFactoryFinder.getFilterFactory();
  private static final int FILTERS_PER_COLUMN = Integer.getInteger("inlay.filters", 12);

  @RegisterExtension final OpenStores stores = new OpenStores();
  @TempDir Path folder;
  private final Random random = new Random(1);
  private Path source;
  private Path written;

  @BeforeEach
  void writeSource() throws Exception {
    source =
        Sql.write(folder.resolve("source.parquet"), AwkwardValues.query(), "ROW_GROUP_SIZE 2048");
    written = Files.createDirectory(folder.resolve("data")).resolve("written.parquet");
  }

  @Test
  void duckDb() throws Exception {
    Files.copy(source, written);
    check();
  }

  @Test
  void pyarrow() throws Exception {
    assumeTrue(Interpreter.PYARROW.isInstalled(), Interpreter.PYARROW.absence());
    Interpreter.PYARROW.run(
        """
        import sys, pyarrow.parquet as pq
        pq.write_table(pq.read_table(sys.argv[1]), sys.argv[2], row_group_size=1400,
            write_page_index=True, data_page_size=1, write_batch_size=200)
        """,
        source,
        written);
    check();
  }

  @Test
  void polars() throws Exception {
    assumeTrue(Interpreter.POLARS.isInstalled(), Interpreter.POLARS.absence());
    Interpreter.POLARS.run(
        """
        const pl = require('nodejs-polars');
        pl.scanParquet(process.argv[1])
          .withColumns(pl.col('c15').cast(pl.Categorical))
          .sinkParquet(process.argv[2], {rowGroupSize: 1400, dataPagesizeLimit: 1000, statistics: true})
          .collect();
        """,
        source,
        written);
    check();
  }

  @Test
  void parquetJava() throws Exception {
    var path = new org.apache.hadoop.fs.Path(source.toUri());
    try (var file = ParquetFileReader.open(new LocalInputFile(source));
        var reader = ParquetReader.builder(new GroupReadSupport(), path).build();
        var writer =
            ExampleParquetWriter.builder(new LocalOutputFile(written))
                .withConf(new Configuration(false))
                .withType(file.getFileMetaData().getSchema())
                .withRowGroupRowCountLimit(1400)
                .withPageRowCountLimit(200)
                .build()) {
      for (Group row = reader.read(); row != null; row = reader.read()) {
        writer.write(row);
      }
    }
    check();
  }

  private void check() throws Exception {
    View bare =
        stores.open(
            new Footers(written)
                .everyChunk(
                    chunk -> {
                      chunk.unsetColumn_index_length();
                      chunk.meta_data.unsetStatistics();
                      chunk.meta_data.unsetEncoding_stats();
                      chunk.meta_data.unsetBloom_filter_offset();
                    })
                .writeTo(folder.resolve("bare.parquet")));
    List<SimpleFeature> rows = Stores.read(bare.store(), Filter.INCLUDE);
    assertThat(rows).hasSize(AwkwardValues.ROWS);
    check(stores.open(written), bare, rows);
    Stores.index(written.getParent());
    check(stores.open(written.getParent()), bare, rows);
  }

  private void check(View layer, View bare, List<SimpleFeature> rows) throws IOException {
    for (String column : bare.names()) {
      List<Object> values = rows.stream().map(row -> row.getAttribute(column)).toList();
      for (int i = 0; i < FILTERS_PER_COLUMN; i++) {
        Filter filter = filter(column, values, i);
        assertThat(count(layer, filter)).as("%s", filter).isEqualTo(count(bare, filter));
      }
      for (int first = 0; first < values.size(); first += 1400) {
        checkExtremes(layer, column, values, first, Math.min(values.size(), first + 1400));
      }
      checkExtremes(layer, column, values, 4200, 4600);
    }
  }

  private Filter filter(String column, List<Object> values, int number) {
    Expression property = FILTERS.property(column);
    Object value = values.get(random.nextInt(values.size()));
    Expression literal = FILTERS.literal(value == null ? values.get(0) : value);
    return switch (number < 2 ? number : 2 + random.nextInt(5)) {
      case 0 -> FILTERS.isNull(property);
      case 1 -> FILTERS.not(FILTERS.isNull(property));
      case 2 -> FILTERS.less(property, literal);
      case 3 -> FILTERS.greaterOrEqual(property, literal);
      case 4 -> FILTERS.notEqual(property, literal);
      default -> FILTERS.equals(property, literal);
    };
  }

  private static int count(View layer, Filter filter) throws IOException {
    return Stores.layer(layer.store()).getCount(new Query(null, filter));
  }

  private static void checkExtremes(
      View layer, String column, List<Object> values, int first, int end) throws IOException {
    Filter ids =
        FILTERS.between(FILTERS.property("id"), FILTERS.literal(first), FILTERS.literal(end - 1));
    Comparator<Object> order = AttributeType::compare;
    for (Aggregate function : List.of(Aggregate.MIN, Aggregate.MAX)) {
      FeatureCalc visitor = function.create(FILTERS.property(column));
      Stores.layer(layer.store()).getFeatures(ids).accepts(visitor, null);
      Stream<Object> counted = values.subList(first, end).stream().filter(Objects::nonNull);
      assertThat(visitor.getResult().getValue())
          .as("%s of %s from row %d", function, column, first)
          .isEqualTo(
              counted.min(function == Aggregate.MIN ? order : order.reversed()).orElse(null));
    }
  }
}
