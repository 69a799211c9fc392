package org.inlay.datastore;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.filter.Filter;
import org.inlay.testkit.Sql;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.locationtech.jts.geom.Geometry;

/** Rows are decoded in batches, which a large value in any column cuts short. */
class LargeValuesTest {
  private static final int ROWS = 500;

  @RegisterExtension final OpenStores stores = new OpenStores();
  @TempDir Path folder;

  @Test
  void everyRowComesOnceAndWhole() throws Exception {
    Path file =
        Sql.write(
            folder.resolve("a.parquet"),
            """
            SELECT i::INT id, repeat('x', CASE WHEN i %% 7 = 3 THEN 70000 ELSE i END) AS text,
              ('LINESTRING(0 0' || repeat(', ' || i || ' 1', CASE WHEN i %% 90 = 50 THEN 5000 ELSE 1 END)
                || ')')::GEOMETRY AS shape
            FROM range(%d) t(i)"""
                .formatted(ROWS));

    List<SimpleFeature> features = Stores.read(stores.open(file).store(), Filter.INCLUDE);

    assertThat(features).hasSize(ROWS);
    for (int i = 0; i < ROWS; i++) {
      SimpleFeature feature = features.get(i);
      Geometry line = (Geometry) feature.getDefaultGeometry();
      assertThat(feature.getID()).isEqualTo("a." + (i + 1));
      assertThat(feature.getAttribute("id")).isEqualTo(i);
      assertThat((String) feature.getAttribute("text")).hasSize(i % 7 == 3 ? 70_000 : i);
      assertThat(line.getNumPoints()).isEqualTo(i % 90 == 50 ? 5001 : 2);
      assertThat(line.getEnvelopeInternal().getMaxX()).isEqualTo(i);
    }
  }
}
