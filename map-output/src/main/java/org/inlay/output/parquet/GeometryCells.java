package org.inlay.output.parquet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.io.IOException;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.geotools.geometry.jts.LiteCoordinateSequence;
import org.geotools.geometry.jts.LiteCoordinateSequenceFactory;
import org.geotools.referencing.CRS;
import org.inlay.core.geometry.WkbReader;
import org.inlay.core.read.GeometryReader;
import org.inlay.core.write.ByteBuilder;
import org.inlay.core.write.PackedGeometry;
import org.inlay.crs.ProjJsonEncoder;
import org.inlay.output.features.GeometryTransform;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.impl.PackedCoordinateSequence;

/**
 * Writes one column's geometries as WKB for a GeoParquet export, east first as the format requires
 * whatever the axis order of their coordinate system. For one thread.
 */
final class GeometryCells {
  private final @Nullable CoordinateReferenceSystem crs;
  private final GeometryTransform transform;
  private final boolean northFirst;
  private final boolean keepsStoredBytes;
  private final WkbEncoder encoder = new WkbEncoder();
  private final WkbReader decoder =
      new WkbReader(
          new GeometryFactory(new LiteCoordinateSequenceFactory()),
          (ordinates, dimension, measures) ->
              measures == 0 && ordinates.length > 0
                  ? new LiteCoordinateSequence(ordinates, dimension)
                  : new PackedCoordinateSequence.Double(ordinates, dimension, measures),
          false);

  /** The transform takes stored coordinates to {@code crs}. */
  GeometryCells(@Nullable CoordinateReferenceSystem crs, GeometryTransform transform) {
    this.crs = crs;
    this.transform = transform;
    northFirst = CRS.getAxisOrder(crs) == CRS.AxisOrder.NORTH_EAST;
    keepsStoredBytes = northFirst ? transform.isAxisSwap() : transform.isNone();
  }

  boolean keepsStoredBytes() {
    return keepsStoredBytes;
  }

  /** PROJJSON, or a JSON null for a system that is unknown or is not tied to the earth. */
  JsonNode describeCrs() {
    try {
      return crs == null ? NullNode.getInstance() : ProjJsonEncoder.of(crs);
    } catch (IllegalArgumentException neitherGeographicNorProjected) {
      return NullNode.getInstance();
    }
  }

  /** The reader is null where a file lacks the column. */
  void pack(@Nullable GeometryReader stored, int row, ByteBuilder out) throws IOException {
    if (stored != null && keepsStoredBytes) {
      stored.measure(row); // This checks the WKB while its file can still be named.
      PackedGeometry.pack(stored.wkb(row), out);
    } else {
      Geometry geometry = stored == null ? null : stored.read(row, decoder);
      pack(geometry == null ? null : transform.applyInPlace(geometry), out);
    }
  }

  /** The geometry is in the column's coordinate system, and is left unchanged. */
  void pack(@Nullable Geometry geometry, ByteBuilder out) {
    if (geometry == null) {
      PackedGeometry.pack(null, out);
    } else {
      PackedGeometry.pack(encoder.encode(geometry, northFirst), out);
    }
  }
}
