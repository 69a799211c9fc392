package org.inlay.datastore;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.geotools.api.data.Query;
import org.geotools.api.feature.type.Name;
import org.geotools.data.store.ContentDataStore;
import org.geotools.data.store.ContentEntry;
import org.geotools.data.store.ContentFeatureSource;
import org.geotools.feature.NameImpl;
import org.inlay.core.StorageException;
import org.inlay.core.aggregate.StatisticsAggregates;
import org.inlay.core.dataset.Dataset;
import org.inlay.core.dataset.DatasetLocation;
import org.inlay.core.dataset.LayerDiscovery;
import org.inlay.core.geometry.Box;
import org.inlay.core.index.Index;
import org.inlay.core.read.DataFile;
import org.inlay.core.scan.ScanRequest;
import org.inlay.core.schema.Attribute;
import org.inlay.output.filter.XmlNames;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/** GeoParquet datasets as read-only layers. One instance serves concurrent requests. */
public final class InlayDataStore extends ContentDataStore {
  private final DatasetLocation root;
  private final StoreSettings settings;
  private final StoreCounters counters;
  private volatile Map<String, DatasetLayer> layers = Map.of();

  /** Whether the root itself is the one layer. */
  private volatile boolean single;

  /** That layer's name, if it is not the root's. */
  private @Nullable String keptName;

  private long listedAt;
  private boolean disposed;

  private InlayDataStore(DatasetLocation root, StoreSettings settings) {
    this.root = root;
    this.settings = settings;
    this.counters = new StoreCounters(settings.options().cache());
    setNamespaceURI(settings.namespace());
  }

  /** A store of one layer is checked now; of several, one bad dataset fails only its own layer. */
  static InlayDataStore open(DatasetLocation root, StoreSettings settings) throws IOException {
    InlayDataStore store = new InlayDataStore(root, settings);
    try {
      store.findLayers();
      if (store.layers.size() == 1) {
        store.layers.values().iterator().next().current();
      }
      store.counters.register(root.location());
      return store;
    } catch (IOException | RuntimeException e) {
      store.dispose();
      throw e;
    }
  }

  /** The box of each of a layer's files, by name. A file without geometries has an empty one. */
  public Map<String, Envelope> fileBounds(String typeName) throws IOException {
    DatasetLayer.Version version = layer(typeName).current();
    Attribute geometry = version.snapshot().schema().geometry();
    Map<String, Envelope> bounds = new LinkedHashMap<>();
    for (DataFile file : version.snapshot().files()) {
      Box box = file.entry().extent().box();
      if (geometry != null && !box.isFinite() && !box.isEmpty()) {
        box =
            StatisticsAggregates.bounds(new ScanRequest(version.snapshot()).within(file), geometry);
      }
      bounds.put(file.name(), box.toEnvelope());
    }
    return bounds;
  }

  /** Internal: the core's view of a query, for Inlay's tools that need more than features. */
  public LayerQuery translate(Query query) throws IOException {
    return new LayerQuery(layer(query.getTypeName()).current(), query);
  }

  /** Internal: the version of a layer that this thread's request reads. */
  public LayerVersion version(String typeName) throws IOException {
    if (!layers.containsKey(typeName)) {
      createTypeNames();
    }
    DatasetLayer.Version version = layer(typeName).current();
    return new LayerVersion(version.snapshot(), version.mapping());
  }

  /** Internal: whether the store is one dataset, and serves that under another name than this. */
  public boolean isOneLayerOtherThan(String typeName) {
    return single && !layers.containsKey(typeName);
  }

  /** Internal: serves a store of one dataset under the name that it had before it was moved. */
  public synchronized void keepName(String typeName) {
    if (isOneLayerOtherThan(typeName)) {
      keptName = typeName;
      Dataset only = layers.values().iterator().next().dataset();
      layers = Map.of(typeName, new DatasetLayer(typeName, only, settings, counters));
    }
  }

  /** Internal: the index of a layer's dataset. */
  public Index index(String typeName) throws IOException {
    return layer(typeName).dataset().index();
  }

  /** Internal: what the store has done since it was opened. */
  public StoreCountersMXBean counters() {
    return counters;
  }

  DatasetLayer layer(String typeName) throws IOException {
    DatasetLayer layer = layers.get(typeName);
    if (layer == null) {
      throw new IOException(
          root.location() + " has no layer " + typeName + ", but " + layers.keySet());
    }
    return layer;
  }

  @Override
  protected synchronized List<Name> createTypeNames() throws IOException {
    if (!disposed && System.nanoTime() - listedAt > settings.options().refresh().toNanos()) {
      try {
        findLayers();
      } catch (StorageException e) {
        // The requests waiting behind this one go on with the known layers, and do not each try.
        listedAt = System.nanoTime();
        throw e;
      }
    }
    return layers.keySet().stream().<Name>map(name -> new NameImpl(namespaceURI, name)).toList();
  }

  private synchronized void findLayers() throws IOException {
    Map<String, DatasetLocation> sources = LayerDiscovery.of(root, settings.layerDepth());
    single = sources.containsValue(root);
    if (single && keptName != null) {
      sources = Map.of(keptName, root);
    }
    Map<String, DatasetLayer> gone = new HashMap<>(layers);
    Map<String, DatasetLayer> found = new LinkedHashMap<>();
    for (Map.Entry<String, String> names : XmlNames.of(sources.keySet()).entrySet()) {
      DatasetLayer layer = gone.remove(names.getKey());
      if (layer == null) {
        Dataset dataset =
            new Dataset(requireNonNull(sources.get(names.getValue())), settings.options());
        if (single && settings.layerDepth() == null) {
          dataset.refuseUnrelatedFiles();
        }
        layer = new DatasetLayer(names.getKey(), dataset, settings, counters);
      }
      found.put(names.getKey(), layer);
    }
    layers = found;
    listedAt = System.nanoTime();
    gone.values().forEach(DatasetLayer::close);
  }

  @Override
  protected ContentFeatureSource createFeatureSource(ContentEntry entry) throws IOException {
    InlayFeatureSource source = new InlayFeatureSource(entry, null);
    // The base class would turn a fault in the data into a RuntimeException.
    source.version();
    return source;
  }

  @Override
  public synchronized void dispose() {
    disposed = true;
    counters.unregister();
    layers.values().forEach(DatasetLayer::close);
    root.close();
    super.dispose();
  }
}
