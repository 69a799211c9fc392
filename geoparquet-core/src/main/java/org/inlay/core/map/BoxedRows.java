package org.inlay.core.map;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.inlay.core.filter.Condition;
import org.inlay.core.filter.Constant;
import org.inlay.core.filter.IdMatch;
import org.inlay.core.filter.Statistics;
import org.inlay.core.geometry.Box;
import org.inlay.core.map.DrawingOrder.Run;
import org.inlay.core.overview.ThinnedLevels;
import org.inlay.core.prune.RowRange;
import org.inlay.core.read.BoxReader;
import org.inlay.core.read.ColumnReader;
import org.inlay.core.read.DataFile;
import org.inlay.core.read.GeometryReader;
import org.inlay.core.read.OpenFile;
import org.inlay.core.read.RowGroupReader;
import org.inlay.core.scan.Plan;
import org.inlay.core.scan.Scan;
import org.inlay.core.scan.ScanOptions;
import org.inlay.core.scan.ScanRequest;
import org.inlay.core.scan.StatisticsShortcut;
import org.inlay.core.schema.Attribute;
import org.jspecify.annotations.Nullable;

/**
 * The matching rows in batches, each row with its box. They come from a scan or, for a file that
 * has one that suits the map, from a thinned level, and then the file is opened only on demand. For
 * one thread.
 */
final class BoxedRows implements Closeable {
  private final Attribute geometry;
  private final Plan plan;
  private final StatisticsShortcut unneeded;
  private final StatisticsShortcut covered;
  private final ScanRequest request;
  private final List<Attribute> columns;
  private final MapPrefetch substitutes;
  private final Iterator<Run> runs;

  /** Those of one file. The scan waits for them, or a wide map would hold every file's at once. */
  private final Queue<Thinned> thinnedBlocks = new ArrayDeque<>();

  private final Map<Attribute, ColumnReader> readers = new HashMap<>();
  private Run run = Run.ALL;
  private Scan scan;

  private @Nullable Thinned thinned;
  private @Nullable OpenFile thinnedFile;
  private @Nullable RowGroupReader group;
  private @Nullable GeometryReader geometries;
  private float[] scannedBoxes = {};

  private record Thinned(
      DataFile file, Condition condition, List<Box> windows, ThinnedLevels.Block block) {}

  /**
   * @param substitutes what the map will read, which says whether thinned levels may serve
   * @param unneeded true for a file, row group or page that the map can do without
   * @param covered the same, but costlier, and so asked only where no thinned level serves
   */
  BoxedRows(
      ScanRequest request,
      List<Attribute> columns,
      MapPrefetch substitutes,
      StatisticsShortcut unneeded,
      StatisticsShortcut covered)
      throws IOException {
    this.geometry = substitutes.geometry();
    this.plan = request.plan();
    this.unneeded = unneeded;
    this.covered = covered;
    this.request = request;
    this.columns = columns;
    this.substitutes = substitutes;
    runs = DrawingOrder.of(request, geometry).iterator();
    scan = scanNextRun();
  }

  /** The condition names whole files, so that their thinned levels can still serve. */
  private Scan scanNextRun() throws IOException {
    run = runs.next();
    Condition files = IdMatch.between(run.filesFirstId(), run.filesEndId());
    return new Scan(
        run.equals(Run.ALL)
            ? request
            : request.where(Condition.and(List.of(files, request.condition()))),
        columns,
        ScanOptions.of(this::absorbs, geometry).forMap(substitutes));
  }

  private boolean absorbs(Statistics region, Condition remaining) throws IOException {
    return region.firstId() >= run.endId()
        || region.firstId() + region.rows() <= run.firstId()
        || unneeded.absorbs(region, remaining)
        || (region instanceof RowRange.File file && addThinned(file.file(), remaining))
        || covered.absorbs(region, remaining);
  }

  /** Null where the condition asks more of a row than to meet a box. */
  static @Nullable List<Box> windowsOf(Condition condition, Attribute geometry) {
    return condition == Constant.ALWAYS ? List.of(Box.EVERYWHERE) : condition.asBoxes(geometry);
  }

  private boolean addThinned(DataFile file, Condition condition) {
    List<Box> windows = windowsOf(condition, geometry);
    ThinnedLevels levels = substitutes.thinned();
    List<ThinnedLevels.Block> blocks =
        levels == null || windows == null ? null : levels.read(file, windows);
    if (windows == null || blocks == null) {
      return false;
    }
    for (ThinnedLevels.Block block : blocks) {
      if (block.rows().length > 0) {
        thinnedBlocks.add(new Thinned(file, condition, windows, block));
        scan.pause();
      }
    }
    return true;
  }

  /** Moves to the next batch and returns its size, which is 0 at the end. */
  int nextBatch() throws IOException {
    int count = thinnedBlocks.isEmpty() ? scan.nextBatch() : 0;
    while (count == 0 && thinnedBlocks.isEmpty() && runs.hasNext()) {
      scan.close();
      thinnedFile = null;
      group = null;
      scan = scanNextRun();
      count = scan.nextBatch();
    }
    thinned = thinnedBlocks.poll();
    if (thinned != null) {
      return thinned.block.rows().length;
    }

    if (count > 0) {
      enter(scan.group());
      copyBoxes(count);
    }
    return count;
  }

  private void copyBoxes(int count) throws IOException {
    if (scannedBoxes.length < 4 * count) {
      scannedBoxes = new float[4 * Math.min(Scan.BATCH_ROWS, 2 * count)];
    }
    BoxReader boxes = scan.group().boxes(geometry);
    int[] rows = scan.batch();
    for (int first = 0, end = 1; first < count; first = end++) {
      if (boxes == null) {
        Box.EMPTY.store(scannedBoxes, first);
        continue;
      }
      while (end < count && rows[end] == rows[end - 1] + 1) {
        end++;
      }
      boxes.copy(rows[first], rows[end - 1] + 1, scannedBoxes, first);
    }
  }

  boolean isThinned() {
    return thinned != null;
  }

  /** Four floats for each row of the batch. Callers must not change them. */
  float[] boxes() {
    return thinned == null ? scannedBoxes : thinned.block.boxes();
  }

  /**
   * Whether a row passes the condition. A thinned block holds rows outside the windows too, and a
   * tiny one is judged by its box alone.
   */
  boolean matches(int index, boolean tiny) throws IOException {
    if (thinned == null) {
      return true;
    }
    if (id(index) < run.firstId() || id(index) >= run.endId()) {
      return false;
    }
    Box box = Box.load(thinned.block.boxes(), index);
    for (Box window : thinned.windows) {
      if (box.intersects(window)) {
        return tiny || thinned.condition.bind(group(index)).test(row(index));
      }
    }
    return false;
  }

  long id(int index) {
    return thinned == null
        ? scan.group().firstId() + scan.batch()[index]
        : thinned.file.entry().firstId() + thinned.block.firstRow() + thinned.block.rows()[index];
  }

  /** The row's position in its group. */
  int row(int index) throws IOException {
    return thinned == null ? scan.batch()[index] : (int) (id(index) - group(index).firstId());
  }

  RowGroupReader group(int index) throws IOException {
    if (thinned != null) {
      long id = id(index);
      if (group == null || id < group.firstId() || id >= group.firstId() + group.rows()) {
        enter(groupOf(thinned.file, id));
      }
    }
    return requireNonNull(group);
  }

  private RowGroupReader groupOf(DataFile file, long id) throws IOException {
    if (thinnedFile == null || !thinnedFile.file().equals(file)) {
      thinnedFile = file.open(plan.io(), scan.memory(), false);
      plan.opened(file.name());
    }
    int number = 0;
    while (thinnedFile.layout().parquet().firstRow(number + 1) <= id - file.entry().firstId()) {
      number++;
    }
    scan.memory().unpinAll();
    return thinnedFile.rowGroup(number);
  }

  private void enter(RowGroupReader entered) {
    if (!entered.equals(group)) {
      group = entered;
      geometries = null;
      readers.clear();
    }
  }

  ColumnReader reader(Attribute attribute, int index) throws IOException {
    RowGroupReader rows = group(index);
    ColumnReader reader = readers.get(attribute);
    if (reader == null) {
      reader = rows.column(attribute);
      readers.put(attribute, reader);
    }
    return reader;
  }

  /** Only for a row whose box is not empty. */
  GeometryReader geometries(int index) throws IOException {
    RowGroupReader rows = group(index);
    if (geometries == null) {
      geometries = requireNonNull(rows.geometries(geometry));
    }
    return geometries;
  }

  @Override
  public void close() {
    scan.close();
  }
}
