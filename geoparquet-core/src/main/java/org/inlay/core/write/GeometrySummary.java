package org.inlay.core.write;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.BoundingBox;
import org.apache.parquet.format.GeospatialStatistics;
import org.inlay.core.geometry.GeometryType;
import org.locationtech.jts.geom.Envelope;

/** The exact extent and the types of some geometries. */
final class GeometrySummary {
  private static final List<String> DIMENSIONS = List.of("", " Z", " M", " ZM");
  private static final int FIRST_MEASURED_CODE = 2000;

  final Envelope extent = new Envelope();
  private final BitSet typeCodes = new BitSet();

  void add(int isoTypeCode, Envelope box) {
    typeCodes.set(isoTypeCode);
    extent.expandToInclude(box);
  }

  void add(GeometrySummary other) {
    typeCodes.or(other.typeCodes);
    extent.expandToInclude(other.extent);
  }

  boolean hasMeasures() {
    return typeCodes.length() > FIRST_MEASURED_CODE;
  }

  /** GeoParquet's names. */
  List<String> typeNames() {
    return typeCodes.stream().mapToObj(GeometrySummary::typeName).toList();
  }

  private static String typeName(int code) {
    GeometryType type = Objects.requireNonNull(GeometryType.ofCode(code % 1000));
    return type.binding().getSimpleName() + DIMENSIONS.get(code / 1000);
  }

  /** Parquet's statistics. The box of the vertices does not hold curved edges. */
  GeospatialStatistics statistics(boolean planar) {
    GeospatialStatistics statistics = new GeospatialStatistics();
    statistics.setGeospatial_types(new ArrayList<>(typeCodes.stream().boxed().toList()));
    if (planar && !extent.isNull()) {
      statistics.setBbox(
          new BoundingBox(extent.getMinX(), extent.getMaxX(), extent.getMinY(), extent.getMaxY()));
    }
    return statistics;
  }
}
