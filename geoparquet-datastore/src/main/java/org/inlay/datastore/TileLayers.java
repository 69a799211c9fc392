package org.inlay.datastore;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.geotools.api.data.Query;
import org.geotools.api.data.SimpleFeatureSource;
import org.geotools.api.feature.simple.SimpleFeatureType;
import org.geotools.api.feature.type.AttributeDescriptor;
import org.geotools.api.feature.type.GeometryDescriptor;
import org.geotools.api.filter.Filter;
import org.geotools.api.filter.FilterFactory;
import org.geotools.api.referencing.FactoryException;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.geotools.api.referencing.operation.MathTransform;
import org.geotools.api.referencing.operation.TransformException;
import org.geotools.factory.CommonFactoryFinder;
import org.geotools.geometry.jts.ReferencedEnvelope;
import org.geotools.referencing.CRS;
import org.geotools.util.logging.Logging;
import org.inlay.core.geometry.Box;
import org.inlay.core.schema.Attribute;
import org.inlay.output.mvt.FeatureRows;
import org.inlay.output.mvt.StoredRows;
import org.inlay.output.mvt.TileLayer;
import org.inlay.output.mvt.VectorTile;
import org.inlay.output.screen.Viewport;
import org.inlay.output.style.TileSymbology;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * Internal: makes the layers of one vector tile from feature sources. Rows come straight from the
 * columns where a {@link Handoff} allows, and otherwise from the source's features.
 */
public final class TileLayers {
  private static final Logger LOGGER = Logging.getLogger(TileLayers.class);
  private static final FilterFactory FILTERS = CommonFactoryFinder.getFilterFactory();

  private final ReferencedEnvelope area;
  private final int buffer;

  /** The buffer is in the tile's units. */
  public TileLayers(ReferencedEnvelope area, int buffer) {
    this.area = area;
    this.buffer = buffer;
  }

  /** The query's properties must include the source's geometry. */
  public TileLayer of(String name, SimpleFeatureSource source, Query query) throws IOException {
    try {
      Handoff handoff = Handoff.isInlay(source) ? Handoff.of(source, query) : null;
      String refusal = handoff == null ? "it is of another store" : refusal(handoff);
      if (handoff != null && refusal == null) {
        return fromColumns(name, handoff);
      }
      LOGGER.fine(() -> "The tile of " + name + " is made from features, as " + refusal);
      return fromFeatures(name, source, query);
    } catch (FactoryException | TransformException e) {
      throw new IOException(name + " cannot be projected to the tile: " + e.getMessage(), e);
    }
  }

  private @Nullable String refusal(Handoff handoff) throws IOException {
    if (handoff.refusal() != null) {
      return handoff.refusal();
    }
    if (handoff.query().isSortedOrPaged()) {
      return "the request sorts or pages its rows";
    }
    if (handoff.schema().getGeometryDescriptor() == null) {
      return "its geometry is hidden";
    }
    return Viewport.supports(area, handoff.schema().getCoordinateReferenceSystem())
        ? null
        : "the tile is in neither the layer's own CRS, EPSG:4326 nor EPSG:3857";
  }

  private TileLayer fromColumns(String name, Handoff handoff)
      throws IOException, FactoryException, TransformException {
    Viewport viewport =
        viewport(handoff.schema().getCoordinateReferenceSystem(), handoff.projectedExtent());
    LayerQuery query = handoff.query();
    List<String> keys = keysOf(query.type());
    List<Attribute> columns = new ArrayList<>(keys.stream().map(query::attribute).toList());
    Attribute id = query.mapping().ids().column();
    if (id != null) {
      columns.add(id);
    }
    TileLayer.Source rows =
        (screen, thinned) -> {
          TileSymbology symbology = thinned ? TileSymbology.THINNED : TileSymbology.SIMPLIFIED;
          return new StoredRows(
              handoff.mapRows(viewport.boxes(), Filter.INCLUDE, symbology, screen, columns),
              id == null ? -1 : keys.size());
        };
    return new TileLayer(name, keys, viewport, buffer, rows);
  }

  private TileLayer fromFeatures(String name, SimpleFeatureSource source, Query query)
      throws IOException, FactoryException, TransformException {
    GeometryDescriptor geometry = source.getSchema().getGeometryDescriptor();
    ReferencedEnvelope tile = Viewport.eastFirst(area);
    CoordinateReferenceSystem stored = geometry.getCoordinateReferenceSystem();
    CoordinateReferenceSystem data =
        stored == null
            ? tile.getCoordinateReferenceSystem()
            : requireNonNull(CRS.getHorizontalCRS(stored));
    boolean projects = Viewport.supports(area, data);
    Viewport viewport =
        viewport(projects ? data : tile.getCoordinateReferenceSystem(), Box.EVERYWHERE);
    MathTransform toTile =
        projects ? null : CRS.findMathTransform(data, tile.getCoordinateReferenceSystem(), true);
    List<Filter> boxes = new ArrayList<>();
    for (Envelope box : viewport.boxes()) {
      var window =
          new ReferencedEnvelope(box, projects ? data : tile.getCoordinateReferenceSystem());
      boxes.add(
          FILTERS.bbox(
              FILTERS.property(geometry.getLocalName()), window.transform(data, true, 20)));
    }
    Query inTile = new Query(query);
    inTile.setFilter(
        boxes.isEmpty() ? Filter.EXCLUDE : FILTERS.and(query.getFilter(), FILTERS.or(boxes)));
    var features = source.getFeatures(inTile);
    List<String> keys = keysOf(features.getSchema());
    return new TileLayer(
        name,
        keys,
        viewport,
        buffer,
        (screen, thinned) -> new FeatureRows(features.features(), keys, toTile));
  }

  private Viewport viewport(CoordinateReferenceSystem data, Box extent)
      throws FactoryException, TransformException {
    return new Viewport(area, VectorTile.EXTENT, VectorTile.EXTENT, data, buffer, false, extent);
  }

  /** The properties that a tile can hold: all but the geometries. */
  public static List<String> keysOf(SimpleFeatureType type) {
    return type.getAttributeDescriptors().stream()
        .filter(attribute -> !(attribute instanceof GeometryDescriptor))
        .map(AttributeDescriptor::getLocalName)
        .toList();
  }
}
