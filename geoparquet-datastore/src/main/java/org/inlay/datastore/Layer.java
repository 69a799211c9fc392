package org.inlay.datastore;

import java.io.IOException;
import org.inlay.core.dataset.Dataset;
import org.inlay.core.dataset.Snapshot;
import org.jspecify.annotations.Nullable;

/** A dataset under its layer's name, with a feature type that follows its schema. Thread-safe. */
final class Layer {
  private final String name;
  private final Dataset dataset;
  private final StoreSettings settings;
  private volatile @Nullable Version version;

  /** What one request works with from start to end. */
  record Version(Snapshot snapshot, FeatureMapping mapping) {}

  Layer(String name, Dataset dataset, StoreSettings settings) {
    this.name = name;
    this.dataset = dataset;
    this.settings = settings;
  }

  Version current() throws IOException {
    Snapshot snapshot = dataset.snapshot();
    Version known = version;
    if (known == null || !known.snapshot.equals(snapshot)) {
      boolean sameSchema = known != null && known.snapshot.schema().equals(snapshot.schema());
      FeatureMapping mapping =
          known != null && sameSchema
              ? known.mapping
              : new FeatureMapping(name, snapshot, settings);
      known = new Version(snapshot, mapping);
      version = known;
    }
    return known;
  }

  void close() {
    dataset.close();
  }
}
