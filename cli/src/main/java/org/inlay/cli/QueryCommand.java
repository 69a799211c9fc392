package org.inlay.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.geotools.factory.CommonFactoryFinder;
import org.inlay.cli.query.QueryOptions;
import org.inlay.cli.query.QueryRun;
import org.inlay.datastore.InlayDataStore;
import org.inlay.datastore.InlayDataStoreFactory;
import org.inlay.datastore.RequestScope;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code inlay query}: prints the matching rows or groups of a layer. */
@Command(
    name = "query",
    description = "Prints the rows of a dataset that match, or figures about them.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  inlay query places --bbox 13.2,52.4,13.6,52.6 --format geojson",
      "  inlay query places --where \"country = 'NZ' AND name LIKE 'Wai%%'\" --explain",
      "  inlay query buildings --select id,height --sort height:desc --limit 10",
      "  inlay query buildings --group-by class --agg 'count,avg(height)' --format csv",
      "  inlay query places --h3 831f1dfffffffff --count"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class QueryCommand implements Callable<Integer> {
  private static final String NEVER = "999999999";

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "DATASET", description = "A GeoParquet file, directory or address.")
  private String dataset;

  @Mixin private QueryOptions options;
  @Mixin private StoreOptions storeOptions;

  /** GeoTools' classes initialise each other, which two threads at once could deadlock. */
  static synchronized void loadGeoTools() {
    CommonFactoryFinder.getFilterFactory();
  }

  @Override
  public Integer call() throws IOException {
    loadGeoTools();
    // Every step of the query must see the same files.
    storeOptions.others.put("refresh_seconds", NEVER);
    // Starting JMX would take longer than most queries.
    System.setProperty("inlay.jmx", "false");
    InlayDataStore store =
        new InlayDataStoreFactory()
            .createDataStore(storeOptions.parameters(dataset), options.needsCrs());
    try (RequestScope scope = RequestScope.open()) {
      CommandLine console = spec.commandLine();
      new QueryRun(store, storeOptions.crs, options, console.getOut()).print(console.getErr());
    } finally {
      store.dispose();
    }
    return 0;
  }
}
