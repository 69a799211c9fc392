package org.inlay.datastore;

import java.io.IOException;
import java.util.Objects;
import java.util.regex.Pattern;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.inlay.core.StorageException;
import org.inlay.core.dataset.Dataset;
import org.inlay.core.dataset.Lease;
import org.inlay.core.dataset.Snapshot;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.Crs;
import org.inlay.core.schema.Schema;
import org.inlay.crs.CrsDecoder;
import org.inlay.output.filter.FeatureMapping;
import org.jspecify.annotations.Nullable;

/** A dataset under its layer's name, with a feature type that follows its schema. Thread-safe. */
final class DatasetLayer {
  private final String name;
  private final Dataset dataset;
  private final StoreSettings settings;
  private final StoreCounters counters;
  private volatile @Nullable Mapped mapped;

  /** What one request works with from start to end. */
  record Version(Lease lease, FeatureMapping mapping, StoreCounters counters) {
    Snapshot snapshot() {
      return lease.snapshot();
    }
  }

  private record Mapped(Schema schema, FeatureMapping mapping) {}

  /** Work that leaves no trace if it fails. */
  @FunctionalInterface
  interface Work<T> {
    T on(Version version) throws IOException;
  }

  DatasetLayer(String name, Dataset dataset, StoreSettings settings, StoreCounters counters) {
    this.name = name;
    this.dataset = dataset;
    this.settings = settings;
    this.counters = counters;
  }

  /** Only a {@link RequestScope} keeps this version's files from the next commit. */
  Version current() throws IOException {
    return answer(version -> version);
  }

  /** Does some work on the current version, and again on the next if it loses its files. */
  <T> T answer(Work<T> work) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try (Lease lease = RequestScope.lease(this)) {
        return work.on(new Version(lease, mappingOf(lease.snapshot()), counters));
      } catch (IOException e) {
        if (!(e instanceof StorageException fault && fault.isGone())
            || attempt == Dataset.ATTEMPTS) {
          counters.noteError(e);
          throw e;
        }
        RequestScope.forget(this);
        dataset.awaitRefresh();
      }
    }
  }

  /** A fault's message starts with the location of the dataset, or of a file in it. */
  void noteIfOwn(IOException fault, Snapshot snapshot) {
    String folder = snapshot.location().replaceFirst("/$", "");
    if (String.valueOf(fault.getMessage()).matches("(?s)" + Pattern.quote(folder) + "[:/\\\\].*")) {
      counters.noteError(fault);
    }
  }

  private FeatureMapping mappingOf(Snapshot snapshot) throws IOException {
    Mapped known = mapped;
    if (known == null || !Objects.equals(known.schema, snapshot.schema())) {
      if (settings.crs() == null) {
        DegreesWarning.check(snapshot);
      }
      known =
          new Mapped(
              snapshot.schema(),
              new FeatureMapping(
                  name,
                  snapshot,
                  settings.namespace(),
                  settings.idColumn(),
                  each -> crsOf(each, snapshot)));
      mapped = known;
    }
    return known.mapping;
  }

  private @Nullable CoordinateReferenceSystem crsOf(Attribute geometry, Snapshot snapshot)
      throws IOException {
    if (settings.crs() != null) {
      return settings.crs();
    }
    Crs crs = geometry.geometryInfo().crs();
    if (crs.equals(Crs.DEFAULT)) {
      snapshot.log().informOnce(snapshot.location() + " has the default CRS, EPSG:4326");
    } else if (crs.equals(Crs.UNKNOWN)) {
      snapshot.log().warnOnce(snapshot.location() + " says that its CRS is unknown; set crs");
    }
    // Whether edges follow the sphere depends on the system.
    return settings.decodesCrs() || geometry.geometryInfo().spherical()
        ? CrsDecoder.decode(crs, snapshot.location())
        : null;
  }

  Dataset dataset() {
    return dataset;
  }

  void close() {
    dataset.close();
  }
}
