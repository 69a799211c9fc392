package org.inlay.geoserver.catalog;

import static org.geoserver.catalog.ProjectionPolicy.REPROJECT_TO_DECLARED;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.geoserver.GeoServerConfigurationLock;
import org.geoserver.catalog.Catalog;
import org.geoserver.catalog.CatalogBuilder;
import org.geoserver.catalog.FeatureTypeInfo;
import org.geoserver.catalog.LayerGroupHelper;
import org.geoserver.catalog.LayerGroupInfo;
import org.geoserver.catalog.ResourcePool;
import org.geoserver.gwc.GWC;
import org.geoserver.gwc.layer.GeoServerTileLayer;
import org.geoserver.gwc.layer.GeoServerTileLayerInfo;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.geotools.geometry.jts.ReferencedEnvelope;
import org.geowebcache.config.XMLGridSubset;
import org.geowebcache.grid.BoundingBox;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * Moves the bounds of a layer, of its groups and of their tile grids with the data. GeoServer does
 * not record whether a box was typed, so one counts as computed, and is replaced, only if it equals
 * what GeoServer computes from the state before the change.
 */
final class ComputedBounds {
  /** Allows for a box's round trip through a form. */
  private static final double RELATIVE_ERROR = 1e-10;

  private final Catalog catalog;
  private final GeoServerConfigurationLock lock;

  /** GeoServer's REST API joins the members' native boxes, and its form their geographic ones. */
  private enum GroupMethod {
    NATIVE,
    GEOGRAPHIC
  }

  /** Changes a layer and saves it. */
  private interface Edit {
    void apply(FeatureTypeInfo layer) throws IOException;
  }

  ComputedBounds(Catalog catalog, GeoServerConfigurationLock lock) {
    this.catalog = catalog;
    this.lock = lock;
  }

  /**
   * @param previous what this method returned the last time; empty at first
   * @return the data's bounds or, while it has none, the last that it had
   */
  List<Double> update(FeatureTypeInfo info, Publications shown, List<Double> previous)
      throws Exception {
    ReferencedEnvelope measured = new CatalogBuilder(catalog).getNativeBounds(info);
    if (sides(measured).isEmpty()) {
      return previous;
    }
    if (isStale(info, previous, measured)) {
      edit(
          info,
          shown,
          latest -> {
            // An administrator may have saved the layer while the data was being measured.
            if (isStale(latest, previous, measured)) {
              saveBounds(latest, measured, hasTypedLatLonBounds(latest));
            }
          });
    }
    return sides(measured);
  }

  /**
   * Follows data into another CRS. A layer that reprojects goes on doing so, as must one whose new
   * system has no code. Any other declares the new one, in which its old bounds mean nothing.
   */
  void declare(FeatureTypeInfo info, Publications shown, CoordinateReferenceSystem crs)
      throws Exception {
    String code = ResourcePool.lookupIdentifier(crs, true);
    edit(
        info,
        shown,
        latest -> {
          latest.setNativeCRS(crs);
          if (code == null || latest.getProjectionPolicy() == REPROJECT_TO_DECLARED) {
            latest.setProjectionPolicy(REPROJECT_TO_DECLARED);
          } else if (!code.equals(latest.getSRS())) {
            latest.setSRS(code);
            catalog.save(latest);
            saveBounds(latest, new CatalogBuilder(catalog).getNativeBounds(latest), false);
          }
          catalog.save(latest);
        });
  }

  private void edit(FeatureTypeInfo info, Publications shown, Edit edit) throws Exception {
    lock.lock(GeoServerConfigurationLock.LockType.WRITE);
    try {
      FeatureTypeInfo latest = catalog.getFeatureType(info.getId());
      if (latest != null) {
        editWithDependants(latest, shown, edit);
      }
    } finally {
      lock.unlock();
    }
  }

  private static boolean isStale(
      FeatureTypeInfo info, List<Double> previous, ReferencedEnvelope measured) {
    ReferencedEnvelope saved = info.getNativeBoundingBox();
    return saved != null && same(sides(saved), previous) && !same(sides(saved), sides(measured));
  }

  /** Synchronized as the layers of one group may change at once, and the lock can be turned off. */
  private synchronized void editWithDependants(FeatureTypeInfo info, Publications shown, Edit edit)
      throws Exception {
    Map<String, GroupMethod> groups = new HashMap<>();
    for (LayerGroupInfo group : shown.groups()) {
      for (GroupMethod method : GroupMethod.values()) {
        if (isComputed(group, method)) {
          groups.putIfAbsent(group.getId(), method);
        }
      }
    }
    Map<String, Set<String>> grids = new HashMap<>();
    shown.tileLayers().forEach(layer -> grids.put(layer.getName(), computedGrids(layer)));

    edit.apply(info);
    for (Map.Entry<String, GroupMethod> group : groups.entrySet()) {
      catalog.save(computed(group.getKey(), group.getValue()));
    }
    for (GeoServerTileLayer layer : shown.tileLayers()) {
      GWC.get().save(withoutExtents(layer, grids.getOrDefault(layer.getName(), Set.of())));
    }
  }

  private boolean hasTypedLatLonBounds(FeatureTypeInfo info) throws IOException {
    ReferencedEnvelope box = info.getNativeBoundingBox();
    return !sides(box).isEmpty()
        && !same(
            sides(info.getLatLonBoundingBox()),
            sides(new CatalogBuilder(catalog).getLatLonBounds(box, info.getCRS())));
  }

  private void saveBounds(FeatureTypeInfo info, ReferencedEnvelope box, boolean keepsLatLon)
      throws IOException {
    if (!keepsLatLon) {
      info.setLatLonBoundingBox(new CatalogBuilder(catalog).getLatLonBounds(box, info.getCRS()));
    }
    info.setNativeBoundingBox(box);
    catalog.save(info);
  }

  private boolean isComputed(LayerGroupInfo group, GroupMethod method) {
    try {
      return group.getBounds() != null
          && same(sides(group.getBounds()), sides(computed(group.getId(), method).getBounds()));
    } catch (Exception cannotBeComputed) {
      return false;
    }
  }

  /** A copy of a group with computed bounds. The catalog's own is unchanged until this is saved. */
  private LayerGroupInfo computed(String groupId, GroupMethod method) throws Exception {
    LayerGroupInfo group = catalog.getLayerGroup(groupId);
    if (method == GroupMethod.NATIVE) {
      new LayerGroupHelper(group).calculateBounds();
    } else {
      new LayerGroupHelper(group).calculateBounds(group.getBounds().getCoordinateReferenceSystem());
    }
    return group;
  }

  /**
   * The tile cache fills in a grid's extent at its first use, and refuses tiles beyond it ever
   * after.
   */
  private static Set<String> computedGrids(GeoServerTileLayer layer) {
    GeoServerTileLayer fresh = withoutExtents(layer, layer.getGridSubsets());
    Set<String> names = new HashSet<>();
    for (XMLGridSubset grid : new ArrayList<>(layer.getInfo().getGridSubsets())) {
      var computed = fresh.getGridSubset(grid.getGridSetName());
      if (grid.getExtent() == null
          || (computed != null
              && same(sides(grid.getExtent()), sides(computed.getOriginalExtent())))) {
        names.add(grid.getGridSetName());
      }
    }
    return names;
  }

  @SuppressWarnings("NullAway") // A null extent follows the layer's bounds.
  private static GeoServerTileLayer withoutExtents(GeoServerTileLayer layer, Set<String> grids) {
    GeoServerTileLayerInfo settings = layer.getInfo().clone();
    for (XMLGridSubset grid : settings.getGridSubsets()) {
      if (grids.contains(grid.getGridSetName())) {
        grid.setExtent(null);
      }
    }
    return new GeoServerTileLayer(layer.getPublishedInfo(), GWC.get().getGridSetBroker(), settings);
  }

  private static List<Double> sides(@Nullable Envelope box) {
    return box == null || box.isNull()
        ? List.of()
        : List.of(box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY());
  }

  private static List<Double> sides(BoundingBox box) {
    return Arrays.stream(box.getCoords()).boxed().toList();
  }

  private static boolean same(List<Double> a, List<Double> b) {
    return a.size() == b.size()
        && IntStream.range(0, a.size())
            .allMatch(
                i ->
                    Math.abs(a.get(i) - b.get(i))
                        <= RELATIVE_ERROR * Math.max(1, Math.abs(a.get(i))));
  }
}
