package org.inlay.tools.inspect;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.inlay.core.DataException;
import org.inlay.core.aggregate.StatisticsAggregates;
import org.inlay.core.dataset.Snapshot;
import org.inlay.core.geometry.Box;
import org.inlay.core.read.DataFile;
import org.inlay.core.read.ValueRange;
import org.inlay.core.scan.ScanRequest;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Crs;
import org.inlay.core.schema.GeometryInfo;
import org.inlay.core.storage.IoThreads;
import org.inlay.tools.partition.source.Reprojection;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

/** Works out the {@link Report} of one dataset. */
public final class Inspector {
  private static final Box GLOBE = new Box(-360, -90.001, 360, 90.001);
  private static final int SAMPLED_ROWS = 20_000;

  private final Snapshot snapshot;
  private final Attribute geometry;
  private final @Nullable Attribute ranged;
  private final List<Report.Place> places;
  private @Nullable Box bounds;

  /**
   * @param rangeColumn the column to list each file's range of; null for one that orders the files
   */
  public Inspector(Snapshot snapshot, @Nullable String rangeColumn) throws IOException {
    Attribute primary = snapshot.schema().geometry();
    if (primary == null) {
      throw new DataException(snapshot.location(), "it has no geometry column");
    }
    this.snapshot = snapshot;
    this.geometry = primary;
    this.ranged =
        rangeColumn != null
            ? snapshot.schema().find(rangeColumn)
            : snapshot.schema().attributes().stream().filter(this::orders).findFirst().orElse(null);
    if (rangeColumn != null && ranged == null) {
      throw new DataException(snapshot.location(), "it has no column " + rangeColumn);
    }
    this.places = TileSample.placesIn(snapshot, geometry);
  }

  /**
   * The places of this dataset's tiles when it is inspected among others. Those that cover the same
   * area in the same CRS pool their places, so that all are measured on the same tiles.
   */
  public List<Report.Place> placesAmong(List<Inspector> all) throws IOException {
    List<Report.Place> pooled = new ArrayList<>();
    for (Inspector other : all) {
      if (other.equals(this) || (covers(other) && other.covers(this))) {
        pooled.addAll(other.places);
      }
    }
    return pooled;
  }

  private boolean covers(Inspector other) throws IOException {
    Box own = bounds();
    double slack = Math.max(own.maxX() - own.minX(), own.maxY() - own.minY()) / 20;
    return crsLabel().equals(other.crsLabel())
        && own.isFinite()
        && own.grownBy(slack).contains(other.bounds());
  }

  private String crsLabel() {
    return geometry.geometryInfo().crs().label();
  }

  private Box bounds() throws IOException {
    if (bounds == null) {
      bounds = StatisticsAggregates.bounds(new ScanRequest(snapshot), geometry);
    }
    return bounds;
  }

  /**
   * @param withSample whether to sample each file's rows for a map, which reads most geometries
   */
  public Report report(
      String name, boolean indexed, List<Report.Place> tilePlaces, boolean withSample)
      throws IOException {
    Crs crs = geometry.geometryInfo().crs();
    boolean known = !crs.equals(Crs.UNKNOWN);
    boolean inDegrees = known ? Reprojection.isGeographic(crs) : GLOBE.contains(bounds());
    TileSample tiles = new TileSample(tilePlaces, inDegrees);
    long rows = snapshot.files().stream().mapToLong(file -> file.entry().rows()).sum();
    long stride = withSample ? 1 + rows / SAMPLED_ROWS : 0;
    LongAdder crossings = new LongAdder();
    List<Report.File> files =
        IoThreads.map(
            snapshot.files(),
            Runtime.getRuntime().availableProcessors(),
            file -> {
              PageBoxWalk walk = new PageBoxWalk(file, geometry, tiles, known && inDegrees, stride);
              crossings.add(walk.crossings());
              return describe(file, walk);
            });
    List<Box> boxes = files.stream().flatMap(file -> Stream.ofNullable(file.bounds())).toList();
    return new Report(
        name,
        rows,
        files.stream().mapToLong(Report.File::bytes).sum(),
        indexed,
        known ? crs.label() : null,
        boxes.stream().reduce(Box::union).orElse(null),
        snapshot.schema().attributes().stream().map(Inspector::column).toList(),
        sizes(files),
        overlap(boxes),
        ranged == null ? null : ranged.name(),
        ranged != null && orders(ranged),
        crossings.sum(),
        tilePlaces,
        tiles.medians(),
        files);
  }

  private Report.File describe(DataFile file, PageBoxWalk walk) {
    ValueRange range = ranged == null ? ValueRange.UNKNOWN : file.range(ranged);
    return new Report.File(
        file.name(),
        file.entry().rows(),
        file.stored().size(),
        walk.rowGroups(),
        walk.bounds().isFinite() ? walk.bounds() : null,
        range.min() == null ? null : AttributeType.format(range.min()),
        range.max() == null ? null : AttributeType.format(range.max()),
        walk.sample());
  }

  private static Report.Column column(Attribute attribute) {
    GeometryInfo info = attribute.geometry();
    String type =
        info == null || info.types().isEmpty() || info.types().equals(GeometryInfo.ANY_TYPE)
            ? attribute.type().name().toLowerCase(Locale.ROOT)
            : info.types().stream()
                .sorted()
                .map(each -> each.binding().getSimpleName())
                .collect(joining(", "));
    return new Report.Column(attribute.name(), type);
  }

  /** Whether, in each folder, the files hold ranges of this column that follow one another. */
  private boolean orders(Attribute column) {
    boolean advances = false;
    for (List<DataFile> folder :
        snapshot.files().stream().collect(groupingBy(Inspector::folderOf)).values()) {
      Object reached = null;
      for (DataFile file : folder) {
        ValueRange range = file.range(column);
        if (!range.values()) {
          continue;
        }
        if (range.min() == null || range.max() == null) {
          return false;
        }
        if (reached != null && AttributeType.compare(reached, range.min()) > 0) {
          return false;
        }
        advances |= reached != null && !reached.equals(range.max());
        reached = range.max();
      }
    }
    return advances;
  }

  private static String folderOf(DataFile file) {
    return file.name().substring(0, file.name().lastIndexOf('/') + 1);
  }

  private static Report.Sizes sizes(List<Report.File> files) {
    long[] sizes = files.stream().mapToLong(Report.File::bytes).sorted().toArray();
    long median = sizes[sizes.length / 2];
    long max = sizes[sizes.length - 1];
    List<Report.Bar> bars = new ArrayList<>();
    for (long from = 0, to = 1000; from <= max; from = to, to = nextRound(to)) {
      int count = countBelow(sizes, to) - countBelow(sizes, from);
      if (count > 0 || !bars.isEmpty()) {
        bars.add(new Report.Bar(from, to, count));
      }
    }
    return new Report.Sizes(sizes[0], median, max, (double) max / median, bars);
  }

  /** 1, 2, 5, 10, 20... */
  private static long nextRound(long round) {
    return Long.toString(round).startsWith("2") ? round / 2 * 5 : round * 2;
  }

  private static int countBelow(long[] sizes, long limit) {
    return (int) Arrays.stream(sizes).filter(size -> size < limit).count();
  }

  private static double overlap(List<Box> boxes) {
    GeometryFactory factory = new GeometryFactory();
    List<Geometry> areas =
        boxes.stream()
            .map(box -> factory.toGeometry(box.toEnvelope()))
            .filter(area -> area.getArea() > 0)
            .toList();
    if (areas.isEmpty()) {
      return 1;
    }
    double sum = areas.stream().mapToDouble(Geometry::getArea).sum();
    return Math.round(100 * sum / OverlayNGRobust.union(areas).getArea()) / 100.0;
  }
}
