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
import org.inlay.core.dataset.Dataset;
import org.inlay.core.dataset.Layers;
import org.inlay.core.dataset.Source;
import org.inlay.core.geometry.Box;
import org.inlay.core.read.DataFile;
import org.inlay.core.scan.Request;
import org.inlay.core.scan.Summaries;
import org.inlay.core.schema.Attribute;
import org.locationtech.jts.geom.Envelope;

/** GeoParquet datasets as read-only layers. One instance serves concurrent requests. */
public final class InlayDataStore extends ContentDataStore {
  private final Source root;
  private final StoreSettings settings;
  private final StoreCounters counters;
  private volatile Map<String, Layer> layers = Map.of();
  private long listedAt;
  private boolean disposed;

  private InlayDataStore(Source root, StoreSettings settings) {
    this.root = root;
    this.settings = settings;
    this.counters = new StoreCounters(settings.options().cache());
    setNamespaceURI(settings.namespace());
  }

  /** A store of one layer is checked now; of several, one bad dataset fails only its own layer. */
  static InlayDataStore open(Source root, StoreSettings settings) throws IOException {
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
    Layer.Version version = layer(typeName).current();
    Attribute geometry = version.snapshot().schema().geometry();
    Map<String, Envelope> bounds = new LinkedHashMap<>();
    for (DataFile file : version.snapshot().files()) {
      Box box = file.entry().extent().box();
      if (geometry != null && !box.isFinite() && !box.isEmpty()) {
        box = Summaries.bounds(new Request(version.snapshot()).within(file), geometry);
      }
      bounds.put(file.name(), box.toEnvelope());
    }
    return bounds;
  }

  /** Internal: the engine's view of a query, for Inlay's tools that need more than features. */
  public LayerQuery translate(Query query) throws IOException {
    return new LayerQuery(layer(query.getTypeName()).current(), query);
  }

  Layer layer(String typeName) throws IOException {
    Layer layer = layers.get(typeName);
    if (layer == null) {
      throw new IOException(
          root.location() + " has no layer " + typeName + ", but " + layers.keySet());
    }
    return layer;
  }

  @Override
  protected synchronized List<Name> createTypeNames() throws IOException {
    if (!disposed && System.nanoTime() - listedAt > settings.options().refresh().toNanos()) {
      findLayers();
    }
    return layers.keySet().stream().<Name>map(name -> new NameImpl(namespaceURI, name)).toList();
  }

  private synchronized void findLayers() throws IOException {
    Map<String, Source> sources = Layers.of(root, settings.layerDepth());
    Map<String, Layer> gone = new HashMap<>(layers);
    Map<String, Layer> found = new LinkedHashMap<>();
    XmlNames.of(sources.keySet())
        .forEach(
            (name, source) -> {
              Layer known = gone.remove(name);
              found.put(
                  name,
                  known != null ? known : newLayer(name, requireNonNull(sources.get(source))));
            });
    layers = found;
    listedAt = System.nanoTime();
    gone.values().forEach(Layer::close);
  }

  private Layer newLayer(String name, Source source) {
    return new Layer(name, new Dataset(source, settings.options()), settings, counters);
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
    layers.values().forEach(Layer::close);
    root.close();
    super.dispose();
  }
}
