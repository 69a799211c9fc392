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
  private final StoreCounters counters;
  private volatile @Nullable Version version;

  /** What one request works with from start to end. */
  record Version(Snapshot snapshot, FeatureMapping mapping, StoreCounters counters) {}

  Layer(String name, Dataset dataset, StoreSettings settings, StoreCounters counters) {
    this.name = name;
    this.dataset = dataset;
    this.settings = settings;
    this.counters = counters;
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
      known = new Version(snapshot, mapping, counters);
      version = known;
    }
    return known;
  }

  void close() {
    dataset.close();
  }
}
