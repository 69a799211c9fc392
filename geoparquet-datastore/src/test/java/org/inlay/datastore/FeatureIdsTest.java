package org.inlay.datastore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.inlay.datastore.RandomQueries.FILTERS;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.geotools.api.data.DataStore;
import org.geotools.api.data.Query;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.filter.Filter;
import org.inlay.datastore.SampleFiles.Style;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FeatureIdsTest {
  @TempDir Path temporary;

  @Test
  void idsSurviveARestartAndNewFiles() throws IOException {
    Path directory = OrderedRows.write(temporary.resolve("rows"), Style.DICTIONARIES, 2);
    Map<String, Object> unindexed = serialsById(directory);
    assertThat(unindexed).hasSize(400).containsEntry("rows.1", 0L).containsEntry("rows.400", 399L);
    Stores.index(directory, "ref");
    assertThat(serialsById(directory)).isEqualTo(unindexed);

    // By name, this file comes before the others.
    OrderedRows.writeFile(directory, Style.DICTIONARIES, -1);
    Map<String, Object> grown = serialsById(directory);
    assertThat(grown).hasSize(600).containsAllEntriesOf(unindexed).containsEntry("rows.401", -200L);
    Stores.index(directory);
    assertThat(serialsById(directory)).isEqualTo(grown);
  }

  @Test
  void aLookupAlsoFindsRowsOfFilesAddedSince() throws IOException {
    Path directory = OrderedRows.write(temporary.resolve("rows"), Style.DICTIONARIES, 2);
    Stores.index(directory, "ref");
    OrderedRows.writeFile(directory, Style.DICTIONARIES, 2);
    DataStore store = Stores.open(directory);
    Filter key = FILTERS.equals(FILTERS.property("ref"), FILTERS.literal(OrderedRows.ref(500)));
    assertThat(InMemory.ids(Stores.read(store, key))).containsExactly("rows.501");
    store.dispose();
  }

  @Test
  void anIdColumnGivesIdsThatGmlAllowsAndThatLeadBackToTheirRow() throws IOException {
    Path directory = temporary.resolve("rows");
    SampleFiles.write(
        directory.resolve("part.parquet"),
        Style.DICTIONARIES,
        SampleRows.generate(new Random(1), 150));
    Stores.index(directory, "ref");
    DataStore store = Stores.open(directory, "id_column", "ref");
    List<SimpleFeature> features = Stores.read(store, Filter.INCLUDE);
    assertThat(InMemory.ids(features))
        .startsWith("rows.k0", "rows.k_x002E_7919")
        .contains("rows._xrow50")
        .doesNotHaveDuplicates()
        .allMatch(id -> id.matches("rows\\.[\\w-]+"));
    for (SimpleFeature feature : features) {
      Query query = Stores.query(store, FILTERS.id(FILTERS.featureId(feature.getID())));
      query.setPropertyNames("serial");
      assertThat(Stores.read(store, query))
          .singleElement()
          .returns(feature.getID(), SimpleFeature::getID)
          .returns(feature.getAttribute("serial"), found -> found.getAttribute("serial"));
      assertThat(Stores.plan(query).pages().read()).isEqualTo(1);
    }
    store.dispose();
  }

  @Test
  void idsThatNoRowHasMatchNothing() throws IOException {
    Path directory = OrderedRows.write(temporary.resolve("rows"), Style.DICTIONARIES, 1);
    for (String column : List.of("", "serial")) {
      DataStore store = Stores.open(directory, "id_column", column);
      for (String id :
          List.of(
              "rows.201",
              "rows.01",
              "rows.-1",
              "rows.",
              "5",
              "x.5",
              "rows._xFFFFFF_",
              "rows._xrow5")) {
        assertThat(Stores.read(store, FILTERS.id(FILTERS.featureId(id)))).as(id).isEmpty();
      }
      assertThat(Stores.read(store, FILTERS.id(FILTERS.featureId("rows.5")))).hasSize(1);
      store.dispose();
    }
  }

  private static Map<String, Object> serialsById(Path directory) throws IOException {
    DataStore store = Stores.open(directory);
    Map<String, Object> serials = new HashMap<>();
    Stores.read(store, Filter.INCLUDE)
        .forEach(feature -> serials.put(feature.getID(), feature.getAttribute("serial")));
    store.dispose();
    return serials;
  }
}
