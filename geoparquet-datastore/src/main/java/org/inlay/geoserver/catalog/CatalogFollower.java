package org.inlay.geoserver.catalog;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.geoserver.GeoServerConfigurationLock;
import org.geoserver.catalog.Catalog;
import org.geoserver.catalog.DataStoreInfo;
import org.geoserver.catalog.FeatureTypeInfo;
import org.geotools.util.logging.Logging;
import org.geowebcache.storage.StorageBroker;
import org.inlay.core.cache.DataCache;
import org.inlay.datastore.InlayDataStore;
import org.inlay.datastore.InlayDataStoreFactory;
import org.inlay.datastore.LayerVersion;
import org.inlay.datastore.RequestScope;
import org.inlay.geoserver.Hook;

/**
 * Asks every published Inlay layer for its version once a second, since a request that the tile
 * cache answers never reaches the store. The store lists its files only as often as its {@code
 * refresh_seconds} allows. Thread-safe.
 */
public final class CatalogFollower {
  private static final Logger LOGGER = Logging.getLogger(CatalogFollower.class);

  private final Catalog catalog;
  private final TileInvalidator tiles;
  private final ComputedBounds bounds;
  private final Checkpoints checkpoints;
  private final Hook hook = new Hook("following changes");
  private final Map<String, FollowedLayer> layers = new ConcurrentHashMap<>();
  private final Map<String, PollStatus> statuses = new ConcurrentHashMap<>();
  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(CatalogFollower::daemon);

  /** A store has at most one of these threads, so one that does not answer holds up no other. */
  private final ExecutorService workers = Executors.newFixedThreadPool(8, CatalogFollower::daemon);

  private final Set<String> busy = ConcurrentHashMap.newKeySet();

  public CatalogFollower(
      FeatureTypeHook uses,
      Catalog catalog,
      GeoServerConfigurationLock lock,
      StorageBroker storage) {
    this.catalog = catalog;
    this.tiles = new TileInvalidator(storage);
    this.bounds = new ComputedBounds(catalog, lock);
    this.checkpoints = new Checkpoints(catalog.getResourceLoader().getBaseDirectory().toPath());
    uses.reportTo(this);
  }

  /** Spring calls this when GeoServer starts. */
  public void start() {
    Set<String> published = new HashSet<>();
    for (DataStoreInfo store : stores()) {
      catalog.getFeatureTypesByDataStore(store).forEach(layer -> published.add(layer.getId()));
    }
    checkpoints.keepOnly(published);
    var unused = clock.scheduleWithFixedDelay(this::visitStores, 1, 1, TimeUnit.SECONDS);
  }

  /** Spring calls this when GeoServer stops. */
  public void stop() {
    clock.shutdownNow();
    workers.shutdown();
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "inlay-follower");
    thread.setDaemon(true);
    return thread;
  }

  private List<DataStoreInfo> stores() {
    InlayDataStoreFactory factory = new InlayDataStoreFactory();
    return catalog.getDataStores().stream()
        .filter(store -> factory.canProcess(store.getConnectionParameters()))
        .toList();
  }

  /** Makes GeoServer's schema of a layer fit the version that the calling request reads. */
  LayerVersion noteUse(FeatureTypeInfo info, InlayDataStore store) throws IOException {
    String name = info.getNativeName();
    // Layers of different names came from a folder of datasets, so this one is not all of them.
    if (store.isOneLayerOtherThan(name)
        && catalog.getFeatureTypesByDataStore(info.getStore()).stream()
            .allMatch(other -> other.getNativeName().equals(name))) {
      store.keepName(name);
    }
    LayerVersion version = store.version(name);
    boolean isNew = !layers.containsKey(info.getId());
    FollowedLayer layer = followed(info);
    if (layer.noteServed(version)) {
      catalog.getResourcePool().clear(info);
    }
    // A request that outlasts its version may cache a tile after the others have been emptied.
    RequestScope.whenClosed(() -> layer.noteFinished(version));
    if (isNew && !clock.isShutdown()) {
      // Computed bounds can only be recognised while the data is still what they were computed of.
      clock.execute(this::visitStores);
    }
    return version;
  }

  private FollowedLayer followed(FeatureTypeInfo info) {
    return layers.computeIfAbsent(
        info.getId(), id -> new FollowedLayer(catalog, tiles, bounds, checkpoints));
  }

  private void visitStores() {
    try {
      layers.keySet().removeIf(id -> catalog.getFeatureType(id) == null);
      Set<String> ids = new HashSet<>(layers.keySet());
      for (DataStoreInfo store : stores()) {
        ids.add(store.getId());
        if (store.isEnabled() && busy.add(store.getId())) {
          workers.execute(() -> visit(store));
        }
      }
      statuses.keySet().retainAll(ids);
    } catch (RuntimeException e) {
      // An exception would end the schedule, and one is possible while the catalog is reloaded.
      LOGGER.log(Level.FINE, "Cannot list the stores", e);
    }
  }

  private void visit(DataStoreInfo store) {
    try {
      List<FeatureTypeInfo> published =
          catalog.getFeatureTypesByDataStore(store).stream()
              .filter(FeatureTypeInfo::isEnabled)
              .toList();
      if (!published.isEmpty()) {
        attempt(store.getId(), nameOf(store), store, () -> follow(store, published));
      }
    } finally {
      busy.remove(store.getId());
    }
  }

  private String follow(DataStoreInfo info, List<FeatureTypeInfo> published) throws IOException {
    InlayDataStore store = (InlayDataStore) catalog.getResourcePool().getDataStore(info);
    for (FeatureTypeInfo layer : published) {
      followed(layer);
      attempt(layer.getId(), layer.prefixedName(), info, () -> follow(layer, store));
    }
    return PollStatus.describe(store.counters());
  }

  private String follow(FeatureTypeInfo info, InlayDataStore store) throws Exception {
    try (RequestScope unused = RequestScope.open()) {
      LayerVersion version = noteUse(info, store);
      FollowedLayer layer = followed(info);
      layer.catchUp(info, version);
      return PollStatus.describe(
          version.snapshot(), store.index(info.getNativeName()), layer.isPrepared());
    }
  }

  /** Runs one step, which returns the state of its store or layer, and records how it went. */
  private void attempt(
      String id, String name, DataStoreInfo store, Hook.Action<String, Exception> step) {
    PollStatus state = statuses.computeIfAbsent(id, unused -> new PollStatus());
    int settings = store.getConnectionParameters().hashCode();
    if (state.isDue(settings)) {
      try {
        state.succeeded(hook.attempt(step, () -> "not followed; see GeoServer's log"));
      } catch (Exception e) {
        if (state.failed(e, settings)) {
          LOGGER.log(
              Level.WARNING, name + ": " + e.getMessage(), e instanceof IOException ? null : e);
        }
      }
    }
  }

  /**
   * The health of each store and its layers, as last seen. It reads no data. Its window is narrow,
   * and does not wrap lines.
   */
  public String report() {
    List<String> lines = new ArrayList<>();
    lines.add("Cache, shared by all stores: %d MB".formatted(DataCache.shared().size() >> 20));
    for (DataStoreInfo store : stores()) {
      List<FeatureTypeInfo> published = catalog.getFeatureTypesByDataStore(store);
      String state = published.isEmpty() ? "no layers" : stateOf(store.getId(), store.isEnabled());
      lines.add("\nStore " + nameOf(store) + ": " + state);
      for (FeatureTypeInfo layer : published) {
        lines.add(
            "Layer " + layer.prefixedName() + ": " + stateOf(layer.getId(), layer.isEnabled()));
      }
    }
    return String.join("\n", lines);
  }

  private String stateOf(String id, boolean enabled) {
    return enabled ? statuses.getOrDefault(id, new PollStatus()).toString() : "disabled";
  }

  private static String nameOf(DataStoreInfo store) {
    return store.getWorkspace().getName() + ":" + store.getName();
  }
}
