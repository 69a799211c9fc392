package org.inlay.remote;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.geotools.api.data.DataStore;
import org.geotools.api.data.Query;
import org.geotools.api.data.Transaction;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.filter.text.cql2.CQLException;
import org.geotools.filter.text.ecql.ECQL;
import org.inlay.datastore.InlayDataStoreFactory;
import org.locationtech.jts.geom.Geometry;

/** A store's first layer, opened and read as a program would. */
record Layer(DataStore store) implements AutoCloseable {
  static Layer at(Path dataset) throws IOException {
    return open(Map.of("dataset_url", dataset.toString()));
  }

  /** The other parameters are given as {@code key=value}. */
  static Layer at(String uri, String... others) throws IOException {
    Map<String, String> parameters = new HashMap<>(Map.of("remote_uri", uri));
    for (String other : others) {
      parameters.put(other.split("=", 2)[0], other.split("=", 2)[1]);
    }
    return open(parameters);
  }

  private static Layer open(Map<String, String> given) throws IOException {
    Map<String, String> parameters = new HashMap<>(given);
    parameters.put("dbtype", "inlay");
    return new Layer(new InlayDataStoreFactory().createDataStore(parameters));
  }

  /** What the local files give. */
  static List<String> expected(Path dataset, String filter) throws IOException {
    try (Layer local = at(dataset)) {
      return local.rows(filter);
    }
  }

  Query query(String filter) throws IOException {
    try {
      return new Query(store.getTypeNames()[0], ECQL.toFilter(filter));
    } catch (CQLException e) {
      throw new IllegalArgumentException(e);
    }
  }

  List<String> rows(String filter) throws IOException {
    return rows(query(filter));
  }

  /** Each row's number and values, in order. */
  List<String> rows(Query query) throws IOException {
    List<String> rows = new ArrayList<>();
    try (var reader = store.getFeatureReader(query, Transaction.AUTO_COMMIT)) {
      while (reader.hasNext()) {
        SimpleFeature feature = reader.next();
        StringBuilder row =
            new StringBuilder(feature.getID().substring(feature.getID().lastIndexOf('.')));
        for (Object value : feature.getAttributes()) {
          row.append(' ').append(value instanceof Geometry shape ? shape.getCoordinate() : value);
        }
        rows.add(row.toString());
      }
    }
    return rows;
  }

  int count(String filter) throws IOException {
    return store.getFeatureSource(store.getTypeNames()[0]).getCount(query(filter));
  }

  @Override
  public void close() {
    store.dispose();
  }
}
