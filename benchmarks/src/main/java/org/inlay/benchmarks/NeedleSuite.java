package org.inlay.benchmarks;

import static org.inlay.benchmarks.QueriesSuite.hasKey;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.geotools.api.data.Query;
import org.inlay.core.scan.Plan;
import org.inlay.datastore.InlayHints;

/** Finding one row by an unsorted key among twice the rows in many files. */
final class NeedleSuite extends ForkedSuite {
  private static final int FILES = 44;

  @Override
  List<Contender> contenders(Settings settings, Report report) {
    Entry entry =
        (data, stopwatch) -> {
          Store store = Store.open(data, BuildingData.LAYER);
          stopwatch.add(
              new Cell("One key in " + FILES + " files, ms", Report.INLAY, "Warm"),
              keys(settings).stream()
                  .<Request>map(key -> tally -> store.read(store.query(hasKey(key)), tally::add))
                  .toList());
        };
    return List.of(
        new Contender(
            Report.INLAY, () -> Store.inlay(settings.buildings().haystack(FILES)), entry));
  }

  /** Adds the cold figure. This JVM has read nothing yet, so its cache is empty. */
  @Override
  void report(List<Measurement> measurements, Settings settings, Report report) throws Exception {
    if (measurements.get(0).size() != 1) {
      throw new IOException("a key did not find exactly one row");
    }
    report.tables(measurements, Report.Answers.ROWS);
    Path dataset = settings.buildings().haystack(FILES);
    Store store = Store.open(Store.inlay(dataset), BuildingData.LAYER);
    Plan plan = new Plan();
    Query query = store.query(hasKey(keys(settings).get(0)));
    query.getHints().put(InlayHints.PLAN, plan);
    store.read(query, Tally.timing()::add);
    report.paragraph(
        "From cold, one key among %,d rows read %,d bytes in %,d requests, after the %,d bytes of"
            + " `_index.json`.",
        2L * settings.rows(),
        plan.bytesRead(),
        plan.requests(),
        Files.size(dataset.resolve("_index.json")));
  }

  private static List<String> keys(Settings settings) {
    return QueriesSuite.keys(2L * settings.rows());
  }
}
