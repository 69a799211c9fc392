package org.inlay.geoserver.map;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.geoserver.wms.GetMapCallbackAdapter;
import org.geoserver.wms.WMS;
import org.geoserver.wms.WMSMapContent;
import org.geoserver.wms.map.RenderedImageMapOutputFormat;
import org.geotools.api.data.Query;
import org.geotools.api.data.SimpleFeatureSource;
import org.geotools.api.feature.simple.SimpleFeatureType;
import org.geotools.api.referencing.FactoryException;
import org.geotools.api.referencing.operation.MathTransform;
import org.geotools.api.referencing.operation.TransformException;
import org.geotools.data.DataUtilities;
import org.geotools.map.FeatureLayer;
import org.geotools.map.Layer;
import org.geotools.referencing.CRS;
import org.geotools.util.factory.Hints;
import org.geotools.util.logging.Logging;
import org.inlay.core.map.Screen;
import org.inlay.datastore.Handoff;
import org.inlay.datastore.MapHint;
import org.inlay.geoserver.Hook;
import org.inlay.geoserver.InlayLayers;
import org.inlay.output.style.ActiveStyle;
import org.inlay.output.style.LabelSplit;
import org.inlay.output.style.ProjectedScreen;
import org.inlay.output.style.TileSymbology;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Lineal;
import org.locationtech.jts.geom.Puntal;

/**
 * Chooses how each Inlay layer of a GetMap is drawn: by the painter, by GeoServer's renderer from
 * the rows that its style needs, or by the renderer from every row. Other layers are left alone.
 */
public final class MapCallback extends GetMapCallbackAdapter {
  private static final Logger LOGGER = Logging.getLogger(MapCallback.class);

  /** The system property that turns the painter off when it is {@code false}. */
  private static final String PAINTER = "inlay.painter";

  /** The output format of GeoServer's vector tiles extension, which may not be installed. */
  private static final String VECTOR_TILES = "org.geoserver.wms.vector.VectorTileMapOutputFormat";

  /** The class of each output format met so far. GeoServer searches all its beans to find one. */
  private static final Map<String, Class<?>> FORMATS = new ConcurrentHashMap<>();

  private final Hook hook = new Hook("maps");

  @Override
  public WMSMapContent beforeRender(WMSMapContent content) {
    return hook.attempt(() -> arrange(content), () -> content);
  }

  private WMSMapContent arrange(WMSMapContent content) {
    List<Layer> layers = content.layers();
    // Going backwards, a layer of labels can be put in after its shapes.
    for (int i = layers.size() - 1; i >= 0; i--) {
      if (layers.get(i) instanceof FeatureLayer layer && InlayLayers.isInlay(layer)) {
        String title = layer.getTitle();
        String path;
        try {
          path = arrange(content, layer, i);
        } catch (IOException | RuntimeException e) {
          // The renderer will meet the same fault, and report it in GeoServer's usual way.
          path = fromEveryRow(e.toString());
        }
        LOGGER.fine(title + " is drawn by " + path);
      }
    }
    return content;
  }

  /** Returns the path that was chosen, and why. */
  private String arrange(WMSMapContent content, FeatureLayer layer, int position)
      throws IOException {
    Class<?> format =
        FORMATS.computeIfAbsent(
            content.getRequest().getFormat().toLowerCase(Locale.ROOT),
            name -> WMS.get().getMapOutputFormat(content.getRequest().getFormat()).getClass());
    boolean tiles = format.getName().equals(VECTOR_TILES);
    if (!tiles && !RenderedImageMapOutputFormat.class.isAssignableFrom(format)) {
      return fromEveryRow("the format is not an image");
    }
    SimpleFeatureSource source = DataUtilities.simple(layer.getFeatureSource());
    SimpleFeatureType type = source.getSchema();
    double scale = content.getScaleDenominator(true);
    LabelSplit split = LabelSplit.of(layer.getStyle(), type, scale);
    Query query = new Query(layer.getQuery());
    List<String> properties = new ArrayList<>(split.shapes().attributes());
    properties.add(type.getGeometryDescriptor().getLocalName());
    query.setPropertyNames(properties);
    Handoff handoff = Handoff.of(source, query);
    MapLayer shapes = new MapLayer(content, layer.getTitle(), split.shapes(), handoff);
    if (tiles) {
      if (handoff.refusal() != null) {
        return fromEveryRow(handoff.refusal());
      }
      hint(layer, new MapHint(TileSymbology.SIMPLIFIED, () -> screenOf(shapes)));
      return "the vector tiles extension, from simplified shapes";
    }
    String needsEveryRow = whyEveryRow(shapes);
    String refusal = needsEveryRow != null ? needsEveryRow : painterRefusal(layer, shapes);
    if (refusal == null) {
      return paint(layer, shapes, split, position);
    }
    ActiveStyle whole =
        split.labels() == null ? split.shapes() : ActiveStyle.of(layer.getStyle(), type, scale);
    // This hint only puts large features first, and holds unless a fuller one replaces it.
    hint(layer, new MapHint(whole, () -> null));
    String path =
        needsEveryRow == null
            ? hint(layer, whole, shapes) + ", and not by the painter, as " + refusal
            : fromEveryRow(needsEveryRow);
    if (drawsTinyPolygons(whole, type)) {
      content.layers().set(position, generalized(layer, !whole.needsTrueShapes()));
    }
    return path;
  }

  private static @Nullable String whyEveryRow(MapLayer layer) throws IOException {
    if (layer.handoff().refusal() != null) {
      return layer.handoff().refusal();
    }
    return layer.handoff().query().isSortedOrPaged()
        ? "the request sorts or pages its rows"
        : layer.style().refusal();
  }

  private static boolean drawsTinyPolygons(ActiveStyle style, SimpleFeatureType type) {
    Class<?> shapes = type.getGeometryDescriptor().getType().getBinding();
    return style.passes().stream().anyMatch(ActiveStyle.Pass::claims)
        && !Puntal.class.isAssignableFrom(shapes)
        && !Lineal.class.isAssignableFrom(shapes);
  }

  private static FeatureLayer generalized(FeatureLayer layer, boolean decimates) {
    var source = new GeneralizedSource(DataUtilities.simple(layer.getFeatureSource()), decimates);
    FeatureLayer copy = new FeatureLayer(source, layer.getStyle(), layer.getTitle());
    copy.setQuery(layer.getQuery());
    copy.getUserData().putAll(layer.getUserData());
    return copy;
  }

  private static @Nullable String painterRefusal(FeatureLayer layer, MapLayer shapes) {
    if (layer.getStyle().getBackground() != null) {
      return "the style has a background";
    }
    if ("false".equalsIgnoreCase(System.getProperty(PAINTER))) {
      return PAINTER + " is false";
    }
    if (shapes.content().getRequest().getFormatOptions().containsKey("layout")) {
      return "a decoration may make a legend from the layer";
    }
    return PaintedLayer.refusal(shapes);
  }

  /** Taking a layer out of the map disposes of it, so that comes last. */
  private String paint(FeatureLayer layer, MapLayer shapes, LabelSplit split, int position) {
    List<Layer> layers = shapes.content().layers();
    Layer painted = new PaintedLayer(shapes, hook);
    if (split.labels() == null) {
      layers.set(position, painted);
      return "the painter";
    }
    FeatureLayer labels =
        new FeatureLayer(layer.getFeatureSource(), split.labels(), layer.getTitle());
    labels.setQuery(layer.getQuery());
    SimpleFeatureType type = (SimpleFeatureType) layer.getFeatureSource().getSchema();
    ActiveStyle needs = split.activeLabels(type, shapes.content().getScaleDenominator(true));
    String labelPath = hint(labels, needs, shapes);
    layers.set(position, painted);
    // GeoServer finds the settings of a raster by its position, so no raster may move.
    int after = layers.size() - 1;
    while (after > position
        && (layers.get(after) instanceof FeatureLayer
            || layers.get(after) instanceof PaintedLayer)) {
      after--;
    }
    layers.add(after + 1, labels);
    return "the painter, and its labels by " + labelPath;
  }

  private static String hint(FeatureLayer layer, ActiveStyle style, MapLayer map) {
    if (style.refusal() != null) {
      return fromEveryRow(style.refusal());
    }
    hint(layer, new MapHint(style, () -> screenOf(map)));
    return "the renderer from the rows that its style needs";
  }

  private static void hint(FeatureLayer layer, MapHint hint) {
    Query query = new Query(layer.getQuery());
    Hints hints = new Hints(query.getHints());
    hints.put(MapHint.KEY, hint);
    query.setHints(hints);
    layer.setQuery(query);
  }

  private static String fromEveryRow(String reason) {
    return "the renderer from every row, as " + reason;
  }

  /** Null if the map's pixels cannot be placed in the data's CRS. */
  private static @Nullable Screen screenOf(MapLayer layer) {
    WMSMapContent content = layer.content();
    try {
      MathTransform toMap =
          CRS.findMathTransform(
              CRS.getHorizontalCRS(layer.dataCrs()),
              content.getViewport().getBounds().getCoordinateReferenceSystem(),
              true);
      return ProjectedScreen.of(
          toMap, content.getRenderingTransform(), content.getMapWidth(), content.getMapHeight());
    } catch (FactoryException | TransformException | IllegalArgumentException e) {
      LOGGER.log(Level.FINE, "No rows can be left out of " + layer.title(), e);
      return null;
    }
  }
}
