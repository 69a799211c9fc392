package org.inlay.geoserver.mvt;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.geoserver.platform.ServiceException;
import org.geoserver.wms.WMSMapContent;
import org.geotools.api.data.Query;
import org.geotools.api.data.SimpleFeatureSource;
import org.geotools.api.feature.simple.SimpleFeatureType;
import org.geotools.api.filter.Filter;
import org.geotools.api.filter.FilterFactory;
import org.geotools.api.style.Rule;
import org.geotools.data.DataUtilities;
import org.geotools.factory.CommonFactoryFinder;
import org.geotools.map.FeatureLayer;
import org.geotools.map.Layer;
import org.inlay.datastore.TileLayers;
import org.inlay.output.mvt.TileLayer;
import org.inlay.output.mvt.VectorTile;
import org.inlay.output.style.ActiveStyle;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the vector tile that a GetMap asks for, with the rows, properties and name that the
 * request gives each layer.
 */
final class GetMapTileEncoder {
  private static final FilterFactory FILTERS = CommonFactoryFinder.getFilterFactory();

  private final WMSMapContent content;
  private final double scale;

  /** From {@code propertyName}: no list, one for all layers, or one for each. */
  private final List<List<String>> properties = new ArrayList<>();

  GetMapTileEncoder(WMSMapContent content) {
    this.content = content;
    scale = content.getScaleDenominator(true);
    var parameters = content.getRequest().getRawKvp();
    String lists = parameters == null ? null : parameters.get("PROPERTYNAME");
    if (lists != null && !lists.isBlank()) {
      for (String list : lists.strip().replaceAll("^\\(|\\)$", "").split("\\)\\s*\\(", -1)) {
        properties.add(
            Arrays.stream(list.split(",")).map(String::strip).filter(n -> !n.isEmpty()).toList());
      }
      checkProperties();
    }
  }

  private void checkProperties() {
    List<Layer> layers = content.layers();
    if (properties.size() > 1 && properties.size() != layers.size()) {
      throw badProperties("has %d lists for %d layers".formatted(properties.size(), layers.size()));
    }
    for (int i = 0; i < properties.size(); i++) {
      Set<String> unknown = new LinkedHashSet<>(properties.get(i));
      for (Layer layer : properties.size() == 1 ? layers : layers.subList(i, i + 1)) {
        SimpleFeatureType type = typeOf(layer);
        unknown.removeIf(name -> type != null && type.getDescriptor(name) != null);
      }
      if (!unknown.isEmpty()) {
        throw badProperties("names " + String.join(", ", unknown) + ", which the layer lacks");
      }
    }
  }

  private static ServiceException badProperties(String fault) {
    return new ServiceException("propertyName " + fault, "InvalidParameterValue");
  }

  /**
   * Encodes some of the map's layers. One without simple features, such as a raster, is left out.
   */
  byte[] encode(List<Layer> chosen) throws IOException {
    long asked = (long) content.getBuffer() * VectorTile.EXTENT / content.getMapWidth();
    int buffer = (int) Math.max(VectorTile.BUFFER, Math.min(VectorTile.EXTENT, asked));
    TileLayers tile = new TileLayers(content.getRenderingArea(), buffer);
    Set<String> names = new HashSet<>();
    for (Layer layer : content.layers()) {
      SimpleFeatureType type = chosen.contains(layer) ? null : typeOf(layer);
      if (type != null) {
        names.add(type.getTypeName());
      }
    }
    List<TileLayer> layers = new ArrayList<>();
    for (Layer layer : chosen) {
      SimpleFeatureType type = typeOf(layer);
      if (type == null || type.getGeometryDescriptor() == null) {
        continue;
      }
      // The specification forbids two layers of one name.
      String name = type.getTypeName();
      for (int copy = 2; !names.add(name); copy++) {
        name = type.getTypeName() + "_" + copy;
      }
      Query query = queryOf((FeatureLayer) layer, type);
      if (query != null) {
        SimpleFeatureSource source =
            DataUtilities.simple(((FeatureLayer) layer).getFeatureSource());
        layers.add(tile.of(name, source, query));
      }
    }
    return VectorTile.encode(layers, scale);
  }

  private static @Nullable SimpleFeatureType typeOf(Layer layer) {
    return layer instanceof FeatureLayer features
            && features.getFeatureSource().getSchema() instanceof SimpleFeatureType type
        ? type
        : null;
  }

  /** Null if the style draws nothing at this scale. */
  private @Nullable Query queryOf(FeatureLayer layer, SimpleFeatureType type) {
    List<Filter> drawn =
        ActiveStyle.of(layer.getStyle(), type, scale).passes().stream()
            .flatMap(pass -> pass.rules().stream())
            .map(Rule::getFilter)
            .toList();
    if (drawn.isEmpty()) {
      return null;
    }
    Query query = new Query(layer.getQuery());
    if (!drawn.contains(Filter.INCLUDE)) {
      query.setFilter(FILTERS.and(query.getFilter(), FILTERS.or(drawn)));
    }
    if (!properties.isEmpty()) {
      int list = properties.size() == 1 ? 0 : content.layers().indexOf(layer);
      List<String> names = new ArrayList<>(TileLayers.keysOf(type));
      names.retainAll(properties.get(list));
      names.add(type.getGeometryDescriptor().getLocalName());
      query.setPropertyNames(names);
    }
    return query;
  }
}
