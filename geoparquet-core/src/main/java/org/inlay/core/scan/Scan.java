package org.inlay.core.scan;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.inlay.core.filter.Condition;
import org.inlay.core.filter.Condition.RowTest;
import org.inlay.core.filter.Constant;
import org.inlay.core.geometry.Box;
import org.inlay.core.geometry.WkbReader;
import org.inlay.core.parquet.PageDirectory;
import org.inlay.core.read.BoxReader;
import org.inlay.core.read.ColumnReader;
import org.inlay.core.read.DataFile;
import org.inlay.core.read.GeometryReader;
import org.inlay.core.read.OpenFile;
import org.inlay.core.read.RowGroupReader;
import org.inlay.core.scan.Frontier.Pending;
import org.inlay.core.schema.Attribute;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/**
 * The one way that rows are found. It descends from files to row groups to pages, at each step
 * reducing the condition by the statistics, and tests rows for what remains. Columns are decoded
 * only when a value is asked for. For one thread.
 */
public final class Scan implements Rows {
  static final int BATCH_ROWS = 1024;

  private final Plan plan;
  private final List<Attribute> columns;
  private final Frontier frontier;
  private final Sieve sieve;
  private final @Nullable Attribute guide;
  private final boolean readsGeometry;
  private final LayoutAdvice advice;
  private final @Nullable ReadAhead ahead;
  private final @Nullable ColumnReader[] readers;

  private @Nullable RowGroupReader group;
  private @Nullable RowTest test;
  private int @Nullable [] candidates;
  private long groupFirstId;
  private int position;
  private int end;

  /** The matching rows among those last tested, of which {@link #taken} have been returned. */
  private int[] batch = {};

  private int selected;
  private int taken;
  private int row;

  /**
   * How a consumer steers the scan.
   *
   * @param guide the attribute whose page statistics the consumer uses
   * @param readsGeometry whether it will decode the geometry of most rows that it is given
   */
  record Steering(
      Frontier frontier, Sieve sieve, @Nullable Attribute guide, boolean readsGeometry) {
    Steering(Sieve sieve, @Nullable Attribute guide) {
      this(new Frontier.Natural(), sieve, guide, false);
    }
  }

  /** The matching rows, in the order of their ids. */
  public Scan(Request request, List<Attribute> columns) throws IOException {
    this(
        request,
        columns,
        new Steering(new Frontier.Natural(), Sieve.NONE, null, firstGeometry(columns) != null));
  }

  Scan(Request request, List<Attribute> columns, Steering steering) throws IOException {
    this.plan = request.plan();
    this.columns = columns;
    this.readers = new ColumnReader[columns.size()];
    this.frontier = steering.frontier;
    this.sieve = steering.sieve;
    this.guide = steering.guide;
    this.readsGeometry = steering.readsGeometry;
    this.advice = new LayoutAdvice(request);
    this.ahead = request.snapshot().isRemote() ? readAhead() : null;
    plan.start();
    Condition condition = request.snapshot().withLookups(request.condition(), plan.traffic());
    List<Region> files = new ArrayList<>();
    for (DataFile file : request.snapshot().filesFor(condition)) {
      files.add(new Region.File(file));
    }
    plan.files().considered += request.snapshot().files().size();
    frontier.add(files, condition);
  }

  private ReadAhead readAhead() {
    ReadAhead.Divider divider = (reader, condition) -> pagesOf(reader, condition, new Plan.Stage());
    boolean summarises = sieve != Sieve.NONE;
    return new ReadAhead(
        frontier,
        new ReadAhead.Demand(columns, guide, readsGeometry, divider, summarises, null),
        plan.traffic());
  }

  /** Tells a remote scan that its rows are for a map. */
  void expect(MapNeeds map) {
    if (ahead != null) {
      ahead.expect(map);
    }
  }

  @Override
  public boolean next() throws IOException {
    if (!hasNext()) {
      return false;
    }
    row = batch[taken++];
    return true;
  }

  /** Some of the matching rows to come, by position in their group; none at the end. */
  int[] peek(int most) throws IOException {
    hasNext();
    return Arrays.copyOfRange(batch, taken, Math.min(selected, taken + most));
  }

  private boolean hasNext() throws IOException {
    while (taken == selected && (position < end || advance(0) >= 0)) {
      select();
    }
    return taken < selected;
  }

  /** Moves on to more matching rows, all of one row group, and says how many; 0 at the end. */
  int nextBatch() throws IOException {
    taken = selected;
    int count = hasNext() ? selected : 0;
    taken = selected;
    return count;
  }

  /** The rows that {@link #nextBatch} has counted, by position in their group. */
  int[] batch() {
    return batch;
  }

  /** Makes one of the batch's rows the current one. */
  void moveInBatch(int index) {
    row = batch[index];
  }

  private void select() throws IOException {
    int count = Math.min(BATCH_ROWS, end - position);
    batch = batch.length < count ? new int[Math.min(BATCH_ROWS, 2 * count)] : batch;
    if (candidates == null) {
      for (int i = 0; i < count; i++) {
        batch[i] = position + i;
      }
    } else {
      System.arraycopy(candidates, position, batch, 0, count);
    }
    position += count;
    selected = test == null || count == 0 ? count : test.select(batch, count);
    taken = 0;
    plan.rows().read += selected;
  }

  /** Whatever is known to match throughout is passed over without being read. */
  @Override
  public long skip(long count) throws IOException {
    long left = count;
    while (left > 0) {
      long passed = 0;
      if (taken < selected) {
        passed = Math.min(left, (long) selected - taken);
        taken += (int) passed;
      } else if (position == end) {
        passed = advance(left);
      } else if (test == null) {
        passed = Math.min(left, (long) end - position);
        plan.rows().summarised += passed;
        position += (int) passed;
      } else {
        select();
      }
      if (passed < 0) {
        break;
      }
      left -= passed;
    }
    return count - left;
  }

  /**
   * Deals with one more region. Returns -1 if there is none, or else the rows passed over: all of
   * them if they all match and are no more than {@code skippable}.
   */
  private long advance(long skippable) throws IOException {
    Pending pending = frontier.poll();
    if (pending == null) {
      plan.finish();
      return -1;
    }
    Region region = pending.region();
    Condition remaining = region.rows() == 0 ? Constant.NEVER : pending.condition().reduce(region);
    if (remaining == Constant.NEVER) {
      return 0;
    }
    if (ahead != null) {
      ahead.sieving(region, remaining);
    }
    boolean passed = remaining == Constant.ALWAYS && region.rows() <= skippable;
    if (passed || sieve.absorbs(region, remaining)) {
      region.stage(plan).summarised++;
      return passed ? region.rows() : 0;
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("the request was interrupted");
    }
    if (ahead != null) {
      ahead.opening(region, remaining, skippable);
    }
    region.stage(plan).read++;
    if (region instanceof Region.File file) {
      frontier.add(rowGroupsOf(file.file()), remaining);
    } else if (region instanceof Region.RowGroup rowGroup) {
      frontier.add(pagesOf(rowGroup.reader(), remaining, plan.pages()), remaining);
    } else {
      enter((Region.Page) region, remaining);
    }
    return 0;
  }

  private List<Region> rowGroupsOf(DataFile file) throws IOException {
    OpenFile open = file.open(plan.traffic(), readsGeometry);
    plan.opened(file.name());
    plan.rowGroups().considered += open.rowGroups();
    List<Region> rowGroups = new ArrayList<>(open.rowGroups());
    for (int i = 0; i < open.rowGroups(); i++) {
      rowGroups.add(new Region.RowGroup(open.rowGroup(i)));
    }
    return rowGroups;
  }

  /** Divides a row group along the pages of the column whose statistics promise most. */
  private List<Region> pagesOf(RowGroupReader reader, Condition condition, Plan.Stage stage)
      throws IOException {
    List<Attribute> tested = condition.attributes();
    Attribute geometry = firstGeometry(tested);
    Attribute divider = geometry != null ? geometry : guide;
    PageDirectory pages = divider == null ? null : reader.describedPages(divider);
    for (int i = 0; pages == null && i < tested.size(); i++) {
      pages = reader.describedPages(tested.get(i));
    }
    stage.considered += pages == null ? 1 : pages.size();
    if (pages == null) {
      return List.of(new Region.Page(reader, 0, reader.rows()));
    }
    List<Box> windows = geometry == null ? null : condition.windows(geometry);
    BoxReader boxes = geometry == null ? null : reader.boxes(geometry);
    int[] hit = windows == null || boxes == null ? null : boxes.pagesIn(windows);
    List<Region> regions = new ArrayList<>();
    for (int i = 0; i < (hit == null ? pages.size() : hit.length); i++) {
      int page = hit == null ? i : hit[i];
      regions.add(new Region.Page(reader, pages.firstRow(page), pages.endRow(page)));
    }
    return regions;
  }

  private void enter(Region.Page page, Condition condition) throws IOException {
    RowGroupReader reader = page.reader();
    if (!reader.equals(group)) {
      group = reader;
      groupFirstId = reader.firstId();
      Arrays.fill(readers, null);
    }
    plan.rows().considered += page.rows();
    test = condition == Constant.ALWAYS ? null : condition.bind(reader);
    candidates = condition.candidates(reader, page.firstRow(), page.endRow());
    position = candidates == null ? page.firstRow() : 0;
    end = candidates == null ? page.endRow() : candidates.length;
    advice.searched(page.rows(), end - position);
  }

  private static @Nullable Attribute firstGeometry(List<Attribute> attributes) {
    for (Attribute attribute : attributes) {
      if (attribute.isGeometry()) {
        return attribute;
      }
    }
    return null;
  }

  @Override
  public long id() {
    return groupFirstId + row;
  }

  /** The current row's group. */
  public RowGroupReader group() {
    return requireNonNull(group);
  }

  /** The current row's position in its group. */
  public int row() {
    return row;
  }

  /** The current row group's reader for one of the attributes that were asked for. */
  public ColumnReader reader(int column) throws IOException {
    ColumnReader reader = readers[column];
    if (reader == null) {
      reader = group().column(columns.get(column));
      readers[column] = reader;
    }
    return reader;
  }

  @Override
  public @Nullable Object value(int column) throws IOException {
    return reader(column).get(row);
  }

  @Override
  public @Nullable Geometry geometry(int column, WkbReader decoder) throws IOException {
    return reader(column) instanceof GeometryReader geometries
        ? geometries.read(row, decoder)
        : null;
  }

  @Override
  public void close() {
    plan.finish();
    advice.give();
  }
}
