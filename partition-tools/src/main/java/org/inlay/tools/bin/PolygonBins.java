package org.inlay.tools.bin;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.inlay.core.DataException;
import org.inlay.core.dataset.Snapshot;
import org.inlay.core.geometry.Box;
import org.inlay.core.scan.Scan;
import org.inlay.core.scan.ScanRequest;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Crs;
import org.inlay.core.write.TableWriter;
import org.inlay.core.write.ValueType;
import org.inlay.tools.areas.PolygonGrid;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.InteriorPoint;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Dimension;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.util.PolygonExtracter;

/**
 * The polygons of a boundary file. A point counts for the first that holds it, inside or on its
 * border. Rows with the same id are one bin.
 */
public final class PolygonBins implements Bins {
  private static final long serialVersionUID = 1;

  private final Crs crs;
  private final TableWriter.Column idColumn;
  private final List<Bin> bins = new ArrayList<>();
  private final int[] binOfArea;
  private final PolygonGrid grid;

  private record Bin(int number, @Nullable Object id, List<Geometry> polygons)
      implements Serializable {}

  /**
   * @param name the file as the user gave it
   */
  public PolygonBins(Snapshot boundaries, String name, String idName) throws IOException {
    Attribute geometry = Binner.geometryOf(boundaries, name);
    Attribute id = findId(boundaries, name, idName);
    crs = geometry.geometryInfo().crs();
    idColumn = new TableWriter.Column(id.name(), typeOf(id));
    List<Geometry> areas = new ArrayList<>();
    List<Bin> owners = new ArrayList<>();
    Map<@Nullable Object, Bin> byId = new HashMap<>();
    try (Scan rows = new Scan(new ScanRequest(boundaries), List.of(id, geometry))) {
      while (rows.next()) {
        Bin bin = byId.computeIfAbsent(rows.value(0), this::newBin);
        if (rows.value(1) instanceof Geometry area && area.getDimension() == Dimension.A) {
          PolygonExtracter.getPolygons(area, bin.polygons);
          areas.add(area);
          owners.add(bin);
        }
      }
    }
    if (areas.isEmpty()) {
      throw new DataException(name, "it has no polygons to count in");
    }
    binOfArea = owners.stream().mapToInt(Bin::number).toArray();
    try {
      grid = new PolygonGrid(areas);
    } catch (IllegalArgumentException e) {
      throw new DataException(name, String.valueOf(e.getMessage()), e);
    }
  }

  private Bin newBin(@Nullable Object id) {
    boolean isText = idColumn.type() == ValueType.STRING;
    Bin bin =
        new Bin(
            bins.size(), isText && id != null ? AttributeType.format(id) : id, new ArrayList<>());
    bins.add(bin);
    return bin;
  }

  private static Attribute findId(Snapshot boundaries, String name, String idName)
      throws DataException {
    Attribute id = boundaries.schema().match(idName);
    if (id == null || id.isGeometry()) {
      Stream<Attribute> usable =
          boundaries.schema().attributes().stream().filter(column -> !column.isGeometry());
      throw new DataException(
          name,
          "--id %s is not one of its columns, %s"
              .formatted(idName, usable.map(Attribute::name).toList()));
    }
    return id;
  }

  private static ValueType typeOf(Attribute id) {
    return switch (id.type()) {
      case INTEGER -> ValueType.INT;
      case LONG -> ValueType.LONG;
      case DOUBLE -> ValueType.DOUBLE;
      default -> ValueType.STRING;
    };
  }

  @Override
  public Crs crs() {
    return crs;
  }

  @Override
  public long binOf(double x, double y) {
    return binOf(grid.areaOf(x, y));
  }

  private long binOf(int area) {
    return area == PolygonGrid.NONE ? OUTSIDE : binOfArea[area];
  }

  @Override
  public @Nullable Long binOfAll(Box box) {
    Integer area = grid.areaOfAll(box);
    return area == null ? null : binOf(area);
  }

  /** As for {@code partition --regions}: unlike a centroid, this point lies on the feature. */
  @Override
  public @Nullable Coordinate pointOf(Geometry geometry) {
    return InteriorPoint.getInteriorPoint(geometry);
  }

  @Override
  public List<Long> listed(Counts counts) {
    return LongStream.range(0, bins.size()).boxed().toList();
  }

  @Override
  public TableWriter.Column idColumn() {
    return idColumn;
  }

  @Override
  public @Nullable Object id(long bin) {
    return bins.get((int) bin).id;
  }

  @Override
  public Geometry outline(long bin) {
    List<Geometry> polygons = bins.get((int) bin).polygons;
    return new GeometryFactory().createMultiPolygon(GeometryFactory.toPolygonArray(polygons));
  }
}
