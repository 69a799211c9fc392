package org.inlay.geoserver.catalog;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.geoserver.catalog.Catalog;
import org.geoserver.catalog.DimensionInfo;
import org.geoserver.catalog.FeatureTypeInfo;
import org.geoserver.catalog.ProjectionPolicy;
import org.geoserver.wms.WMS;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.inlay.core.dataset.Snapshot;
import org.inlay.core.geometry.Box;
import org.inlay.core.read.DataFile;
import org.inlay.core.storage.IoCounters;
import org.inlay.datastore.LayerVersion;
import org.inlay.output.filter.FeatureMapping;
import org.jspecify.annotations.Nullable;

/**
 * Brings one published layer's CRS, tiles and bounds up to its dataset's version. Any thread may
 * note a use, but only one at a time may catch up.
 */
final class FollowedLayer {
  private final Catalog catalog;
  private final TileInvalidator tiles;
  private final ComputedBounds bounds;
  private final Checkpoints checkpoints;
  private final AtomicReference<@Nullable FeatureMapping> mapping = new AtomicReference<>();

  /** Versions that tiles may have been drawn from. One can come and go between two looks. */
  private final Set<LayerVersion> served = ConcurrentHashMap.newKeySet();

  private @Nullable LayerVersion reached;
  private boolean prepared;
  private String reachedSettings = "";
  private @Nullable Checkpoint checkpoint;

  FollowedLayer(
      Catalog catalog, TileInvalidator tiles, ComputedBounds bounds, Checkpoints checkpoints) {
    this.catalog = catalog;
    this.tiles = tiles;
    this.bounds = bounds;
    this.checkpoints = checkpoints;
  }

  /** Returns whether the feature type may differ from that of the last use. */
  boolean noteServed(LayerVersion version) {
    served.add(version);
    FeatureMapping last = mapping.getAndSet(version.mapping());
    return last != null && !last.equals(version.mapping());
  }

  void noteFinished(LayerVersion version) {
    served.add(version);
  }

  void catchUp(FeatureTypeInfo info, LayerVersion version) throws Exception {
    List<LayerVersion> others = served.stream().filter(other -> !other.equals(version)).toList();
    if (version.equals(reached) && others.isEmpty() && settingsOf(info).equals(reachedSettings)) {
      return;
    }
    Checkpoint last = checkpoint != null ? checkpoint : checkpoints.read(info.getId());
    String defaults = dimensionDefaults(info);
    Checkpoint next = (last == null ? Checkpoint.NONE : last).movedTo(version, defaults);
    Set<Box> changes = new LinkedHashSet<>(last == null ? List.of() : next.changesSince(last));
    others.forEach(served::remove);
    for (LayerVersion other : others) {
      changes.addAll(next.changesSince((last == null ? next : last).movedTo(other, defaults)));
    }
    Publications shown = Publications.of(info, catalog);
    CoordinateReferenceSystem crs = version.mapping().whole().type().getCoordinateReferenceSystem();
    try {
      if (last != null && crs != null && !next.crs().equals(last.crs())) {
        bounds.declare(info, shown, crs);
      }
      boolean relabelled = info.getProjectionPolicy() == ProjectionPolicy.FORCE_DECLARED;
      tiles.empty(shown, new ArrayList<>(changes), relabelled ? info.getCRS() : crs);
    } catch (Exception e) {
      served.addAll(others);
      throw e;
    }
    checkpoint = next;
    String settings = settingsOf(info);
    String measured = next.files().hashCode() + " " + next.type().hashCode() + " " + settings;
    if (!measured.equals(next.measured())) {
      List<Double> computed = bounds.update(info, shown, next.bounds());
      next = new Checkpoint(next.type(), next.crs(), next.files(), measured, computed);
      checkpoint = next;
    }
    if (!next.equals(last)) {
      checkpoints.write(info.getId(), next);
    }
    prepared = isPrepared(version.snapshot());
    reached = version;
    reachedSettings = settings;
  }

  /** Whether the version that was reached was written by {@code inlay partition}. */
  boolean isPrepared() {
    return prepared;
  }

  /** The oldest file speaks for all, so that only one footer is read. */
  private static boolean isPrepared(Snapshot snapshot) throws IOException {
    DataFile first = snapshot.files().get(0);
    return !first.stored().isMissing()
        && first.open(new IoCounters(), false).layout().parquet().writtenByInlay();
  }

  /** A tile that names no time shows the latest, so one newer row changes tiles everywhere. */
  private static String dimensionDefaults(FeatureTypeInfo info) {
    Map<String, Object> defaults = new TreeMap<>();
    for (var entry : info.getMetadata().entrySet()) {
      if (entry.getValue() instanceof DimensionInfo dimension && dimension.isEnabled()) {
        String name = entry.getKey();
        var strategy = WMS.get().getDefaultValueStrategy(info, name, dimension);
        defaults.put(name, strategy.getDefaultValue(info, name, dimension, Object.class));
      }
    }
    return defaults.toString();
  }

  /** Those of a layer's settings that its computed bounds depend on. */
  private static String settingsOf(FeatureTypeInfo info) {
    return info.getSRS() + " " + info.getProjectionPolicy() + " " + info.getCqlFilter();
  }
}
