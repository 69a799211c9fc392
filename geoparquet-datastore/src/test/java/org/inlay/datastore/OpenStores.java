package org.inlay.datastore;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.geotools.api.data.Query;
import org.geotools.api.feature.simple.SimpleFeatureType;
import org.geotools.api.feature.type.AttributeDescriptor;
import org.geotools.api.filter.Filter;
import org.geotools.factory.CommonFactoryFinder;
import org.geotools.filter.text.cql2.CQLException;
import org.geotools.filter.text.ecql.ECQL;
import org.inlay.core.scan.Plan;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.locationtech.jts.geom.Envelope;

/** Opens stores for the length of one test, and keeps what they log. */
final class OpenStores implements BeforeEachCallback, AfterEachCallback {
  private static final Logger LOGGER = Logger.getLogger("org.inlay");

  private final List<InlayDataStore> stores = new ArrayList<>();
  private final List<String> log = new ArrayList<>();
  private final Handler recorder =
      new Handler() {
        @Override
        public void publish(LogRecord entry) {
          log.add(entry.getMessage());
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
      };

  /** The first layer of a store. */
  record View(InlayDataStore store) {
    SimpleFeatureType type() throws IOException {
      return Stores.layer(store).getSchema();
    }

    List<String> names() throws IOException {
      return type().getAttributeDescriptors().stream()
          .map(AttributeDescriptor::getLocalName)
          .toList();
    }

    Class<?> binding(String attribute) throws IOException {
      return type().getType(attribute).getBinding();
    }

    Map<String, Envelope> fileBounds() throws IOException {
      return store.fileBounds(store.getTypeNames()[0]);
    }

    Envelope bounds() throws IOException {
      return new Envelope(Stores.layer(store).getBounds());
    }

    List<Object> values(String attribute) throws IOException {
      return values(attribute, Filter.INCLUDE);
    }

    List<Object> values(String attribute, Filter filter) throws IOException {
      return Stores.read(store, filter).stream().map(row -> row.getAttribute(attribute)).toList();
    }

    /** The values of the column named id. */
    List<Object> ids(Filter filter) throws IOException {
      return values("id", filter);
    }

    Plan plan(Filter filter) throws IOException {
      Query query = Stores.query(store, filter);
      Stores.read(store, query);
      return Stores.plan(query);
    }
  }

  /** Like a restart, a new store shares no cached data with an earlier one. */
  View open(Path path, Object... parameters) throws IOException {
    InlayDataStore store = Stores.open(path, parameters);
    stores.add(store);
    return new View(store);
  }

  List<String> log() {
    return log;
  }

  static Filter box(double west, double south, double east, double north) {
    return CommonFactoryFinder.getFilterFactory().bbox("", west, south, east, north, null);
  }

  static Filter where(String ecql) throws CQLException {
    return ECQL.toFilter(ecql);
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    LOGGER.addHandler(recorder);
    LOGGER.setUseParentHandlers(false);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    stores.forEach(InlayDataStore::dispose);
    LOGGER.removeHandler(recorder);
    LOGGER.setUseParentHandlers(true);
  }
}
