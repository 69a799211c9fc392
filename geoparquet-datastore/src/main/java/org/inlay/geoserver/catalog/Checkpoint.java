package org.inlay.geoserver.catalog;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.geotools.referencing.CRS;
import org.inlay.core.aggregate.StatisticsAggregates;
import org.inlay.core.dataset.Snapshot;
import org.inlay.core.geometry.Box;
import org.inlay.core.read.DataFile;
import org.inlay.core.read.Extent;
import org.inlay.core.read.FileEntry;
import org.inlay.core.scan.ScanRequest;
import org.inlay.core.schema.Attribute;
import org.inlay.datastore.LayerVersion;
import org.jspecify.annotations.Nullable;

/**
 * The version of a layer that GeoServer's tiles and bounds have caught up with. Boxes are lists of
 * west, south, east and north.
 *
 * @param type whatever describes all rows: the columns, the CRS, the source of the ids and the
 *     defaults of the dimensions
 * @param crs the code of the data's CRS, or else its WKT; empty if it has none
 * @param files the box of each file, by a key that changes whenever its features do
 * @param measured identifies the files and settings that the bounds were last computed from
 * @param bounds the result of that; empty if there never were any
 */
record Checkpoint(
    String type,
    String crs,
    Map<String, List<Double>> files,
    String measured,
    List<Double> bounds) {

  static final Checkpoint NONE = new Checkpoint("", "", Map.of(), "", List.of());

  /** Another version's files, with this one's boxes for those that it has too, and its bounds. */
  Checkpoint movedTo(LayerVersion version, String dimensionDefaults) {
    List<Attribute> columns = version.snapshot().schema().attributes();

    Map<String, List<Double>> boxes = new LinkedHashMap<>();
    for (DataFile file : version.snapshot().files()) {
      FileEntry entry = file.entry();

      String key =
          "%s %d %d %s %d"
              .formatted(
                  entry.name(),
                  entry.info().size(),
                  entry.info().modified(),
                  entry.fingerprint(),
                  entry.firstId());
      List<Double> known = files.get(key);
      boxes.put(key, known != null ? known : boxOf(file, version.snapshot()));
    }
    List<String> parts = new ArrayList<>();
    columns.forEach(column -> parts.add(column.name() + " " + column.type()));
    Attribute id = version.mapping().ids().column();
    parts.add(id == null ? "" : id.name());
    String system = nameOf(version.mapping().whole().type().getCoordinateReferenceSystem());
    parts.add(system);
    parts.add(dimensionDefaults);
    return new Checkpoint(String.join("\n", parts), system, boxes, measured, bounds);
  }

  /** A code outlasts an upgrade of the EPSG database, which its WKT may not. */
  private static String nameOf(@Nullable CoordinateReferenceSystem crs) {
    if (crs == null) {
      return "";
    }
    return crs.getIdentifiers().isEmpty() ? crs.toString() : CRS.toSRS(crs);
  }

  /** The box around all of a file's geometry columns, since a style may draw any. */
  private static List<Double> boxOf(DataFile file, Snapshot snapshot) {
    Box box = Box.EMPTY;
    for (Attribute column : snapshot.schema().attributes()) {
      if (column.isGeometry()) {
        box = box.union(boxOf(file, column, snapshot));
      }
    }
    return List.of(box.minX(), box.minY(), box.maxX(), box.maxY());
  }

  private static Box boxOf(DataFile file, Attribute column, Snapshot snapshot) {
    Extent extent = file.extent(column);
    try {
      return extent.isKnown()
          ? extent.box()
          : StatisticsAggregates.bounds(new ScanRequest(snapshot).within(file), column);
    } catch (IOException goneOrDamaged) {
      return Box.EVERYWHERE;
    }
  }

  /** Boxes that hold every row that differs between the two versions. */
  List<Box> changesSince(Checkpoint earlier) {
    if (!type.equals(earlier.type)) {
      return List.of(Box.EVERYWHERE);
    }
    List<Box> boxes = earlier.filesNotIn(this);
    boxes.addAll(filesNotIn(earlier));
    boxes.removeIf(Box::isEmpty);
    return boxes;
  }

  private List<Box> filesNotIn(Checkpoint other) {
    List<Box> boxes = new ArrayList<>();
    files.forEach(
        (key, box) -> {
          if (!other.files.containsKey(key)) {
            boxes.add(new Box(box.get(0), box.get(1), box.get(2), box.get(3)));
          }
        });
    return boxes;
  }
}
