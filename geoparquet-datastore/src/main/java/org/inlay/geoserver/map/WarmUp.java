package org.inlay.geoserver.map;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.geoserver.catalog.Catalog;
import org.geoserver.catalog.DataStoreInfo;
import org.geoserver.catalog.FeatureTypeInfo;
import org.geoserver.catalog.LayerInfo;
import org.geotools.api.data.Query;
import org.geotools.api.data.SimpleFeatureSource;
import org.geotools.api.referencing.FactoryException;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.geotools.api.referencing.operation.TransformException;
import org.geotools.api.style.Style;
import org.geotools.data.DataUtilities;
import org.geotools.geometry.jts.ReferencedEnvelope;
import org.geotools.referencing.CRS;
import org.geotools.util.logging.Logging;
import org.inlay.datastore.Handoff;
import org.inlay.datastore.InlayDataStore;
import org.inlay.datastore.InlayDataStoreFactory;
import org.inlay.datastore.RequestScope;
import org.inlay.geoserver.Hook;
import org.inlay.output.paint.Painter;
import org.inlay.output.paint.Units;
import org.inlay.output.png.PngWriter;
import org.inlay.output.screen.Viewport;
import org.inlay.output.style.ActiveStyle;
import org.inlay.output.style.LabelSplit;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.springframework.beans.factory.SmartInitializingSingleton;

/**
 * Paints a few tiles of each published layer once GeoServer has started, and discards them. A
 * client's first map then finds GeoServer's caches of the layer filled and the painter compiled.
 * Only local, indexed datasets are painted: any other might be read whole, or charged for.
 */
public final class WarmUp implements SmartInitializingSingleton {
  private static final Logger LOGGER = Logging.getLogger(WarmUp.class);

  /** The JIT compiler takes up a method after about 200 calls. */
  private static final int MAPS = 400;

  private static final Duration TIME_LIMIT = Duration.ofSeconds(20);
  private static final List<Integer> ZOOMS = List.of(16, 14, 12, 10, 8);
  private static final int PIXELS = 256;
  private static final double WORLD_METRES = 40_075_016.686;

  /** OGC's standard pixel. */
  private static final double PIXEL_METRES = 0.00028;

  private final Catalog catalog;
  private final Hook hook = new Hook("warming up");
  private volatile Instant deadline = Instant.MAX;

  public WarmUp(Catalog catalog) {
    this.catalog = catalog;
  }

  @Override
  public void afterSingletonsInstantiated() {
    deadline = Instant.now().plus(TIME_LIMIT);
    Thread thread = new Thread(this::paintAll, "inlay-warm-up");
    thread.setDaemon(true);
    thread.start();
  }

  /** Spring calls this when GeoServer stops. */
  public void stop() {
    deadline = Instant.MIN;
  }

  private boolean isOver() {
    return Instant.now().isAfter(deadline);
  }

  private void paintAll() {
    List<LayerInfo> layers = localLayers();
    int maps = 0;
    while (maps < MAPS && !layers.isEmpty() && !isOver()) {
      layers.removeIf(layer -> !tryToPaint(layer));
      maps += layers.size() * ZOOMS.size();
    }
    LOGGER.fine("Warmed up with " + maps + " tiles of " + layers.size() + " layers");
  }

  private List<LayerInfo> localLayers() {
    List<LayerInfo> layers = new ArrayList<>();
    for (DataStoreInfo store : catalog.getDataStores()) {
      var parameters = store.getConnectionParameters();
      if (store.isEnabled()
          && new InlayDataStoreFactory().canProcess(parameters)
          && Objects.toString(parameters.get(InlayDataStoreFactory.REMOTE_URI.key), "").isBlank()) {
        catalog.getFeatureTypesByDataStore(store).stream()
            .filter(FeatureTypeInfo::isEnabled)
            .forEach(type -> layers.addAll(catalog.getLayers(type)));
      }
    }
    return layers;
  }

  private boolean tryToPaint(LayerInfo layer) {
    try (RequestScope unused = RequestScope.open()) {
      return !isOver() && hook.attempt(() -> paint(layer), () -> false);
    } catch (Exception e) {
      // The first request will meet the same fault, and report it.
      LOGGER.log(Level.FINE, "Cannot warm up " + layer.prefixedName(), e);
      return false;
    }
  }

  /** Paints the tiles around a layer's first row, or returns false. */
  private boolean paint(LayerInfo layer) throws IOException, FactoryException, TransformException {
    FeatureTypeInfo type = (FeatureTypeInfo) layer.getResource();
    SimpleFeatureSource source = DataUtilities.simple(type.getFeatureSource(null, null));
    Style style = layer.getDefaultStyle().getStyle();
    var store = (InlayDataStore) catalog.getResourcePool().getDataStore(type.getStore());
    Query first = new Query();
    first.setMaxFeatures(1);
    Handoff row = Handoff.of(source, first);
    if (row.refusal() != null || store.index(type.getNativeName()).schema() == null) {
      return false;
    }
    CoordinateReferenceSystem data = row.schema().getCoordinateReferenceSystem();
    CoordinateReferenceSystem mercator = CRS.decode("EPSG:3857");
    Coordinate centre =
        new ReferencedEnvelope(row.bounds(), data).transform(mercator, true).centre();
    for (int zoom : ZOOMS) {
      Envelope tile = new Envelope(centre);
      tile.expandBy(WORLD_METRES / (2 << zoom));
      paint(source, style, new ReferencedEnvelope(tile, mercator));
    }
    return true;
  }

  private void paint(SimpleFeatureSource source, Style style, ReferencedEnvelope tile)
      throws IOException, FactoryException, TransformException {
    double scale = tile.getWidth() / PIXELS / PIXEL_METRES;
    ActiveStyle shapes = LabelSplit.of(style, source.getSchema(), scale).shapes();
    if (shapes.refusal() != null || Painter.refusal(shapes) != null) {
      return;
    }
    Handoff rows = Handoff.of(source, new Query());
    Painter painter = new Painter(shapes, new Units(Units.STANDARD_DPI, scale), 0);
    CoordinateReferenceSystem data = rows.schema().getCoordinateReferenceSystem();
    Viewport viewport =
        new Viewport(tile, PIXELS, PIXELS, data, painter.margin(), true, rows.projectedExtent());
    BufferedImage image = new BufferedImage(PIXELS, PIXELS, BufferedImage.TYPE_4BYTE_ABGR);
    painter.paint(
        source.getName().getLocalPart(),
        () -> rows.mapRows(viewport.boxes(), shapes.drawnRows(), shapes, viewport),
        viewport,
        image.createGraphics(),
        this::isOver);
    PngWriter.write(image, OutputStream.nullOutputStream());
  }
}
