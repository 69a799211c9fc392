package org.inlay.core.prune;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.inlay.core.filter.Condition;
import org.inlay.core.geometry.Box;
import org.inlay.core.memory.WorkingSet;
import org.inlay.core.parquet.PageDirectory;
import org.inlay.core.read.BoxReader;
import org.inlay.core.read.DataFile;
import org.inlay.core.read.OpenFile;
import org.inlay.core.read.RowGroupReader;
import org.inlay.core.schema.Attribute;
import org.inlay.core.storage.IoCounters;
import org.jspecify.annotations.Nullable;

/** Divides files into row groups and row groups into pages, for one scan's {@link Candidate}s. */
public final class Pruner {
  private final IoCounters io;
  private final WorkingSet memory;
  private final WorkingSet.Pin footer;
  private final boolean readsGeometry;
  private final @Nullable Attribute pagedBy;

  /** The candidates that are left of this many row groups or pages. */
  record Division(int considered, List<Candidate> candidates) {}

  /**
   * @param readsGeometry whether the scan will decode the geometry of most rows that it finds
   * @param pagedBy the attribute along whose pages to divide, unless the condition is spatial
   */
  public Pruner(
      IoCounters io, WorkingSet memory, boolean readsGeometry, @Nullable Attribute pagedBy) {
    this.io = io;
    this.memory = memory;
    this.footer = memory.pin();
    this.readsGeometry = readsGeometry;
    this.pagedBy = pagedBy;
  }

  /** A file, or one of its row groups, at which a scan starts. */
  public record Root(DataFile file, int rowGroup, Condition condition) {
    public static final int WHOLE_FILE = -1;
  }

  public List<Candidate> candidates(List<Root> roots) throws IOException {
    List<Candidate> candidates = new ArrayList<>(roots.size());
    for (Root root : roots) {
      RowRange range =
          root.rowGroup == Root.WHOLE_FILE
              ? new RowRange.File(root.file)
              : new RowRange.RowGroup(open(root.file).rowGroup(root.rowGroup), true);
      candidates.add(new Candidate(this, range, root.condition));
    }
    return candidates;
  }

  /** A footer that is too large to stay in the cache is paid for by the request. */
  OpenFile open(DataFile file) throws IOException {
    OpenFile open = file.open(io, memory, readsGeometry);
    long bytes = open.layout().bytes();
    footer.resize(bytes > memory.budget().capacity() / 8 ? bytes : 0, "a footer");
    return open;
  }

  Division rowGroupsOf(OpenFile file, Condition condition) {
    List<Candidate> rowGroups = new ArrayList<>(file.rowGroups());
    for (int i = 0; i < file.rowGroups(); i++) {
      rowGroups.add(new Candidate(this, new RowRange.RowGroup(file.rowGroup(i), true), condition));
    }
    return new Division(rowGroups.size(), rowGroups);
  }

  /** Divides a row group along the pages of the column whose statistics promise most. */
  Division pagesOf(RowGroupReader reader, Condition condition) throws IOException {
    List<Attribute> tested = condition.attributes();
    Attribute geometry = Attribute.firstGeometry(tested);
    Attribute divider = geometry != null ? geometry : pagedBy;
    PageDirectory pages = divider == null ? null : reader.describedPages(divider);
    for (int i = 0; pages == null && i < tested.size(); i++) {
      pages = reader.describedPages(tested.get(i));
    }
    if (pages == null) {
      return new Division(
          1, List.of(new Candidate(this, new RowRange.Page(reader, 0, reader.rows()), condition)));
    }
    List<Box> windows = geometry == null ? null : condition.windows(geometry);
    BoxReader boxes = geometry == null ? null : reader.boxes(geometry);
    int[] hit = windows == null || boxes == null ? null : boxes.pagesIn(windows);
    List<Candidate> candidates = new ArrayList<>();
    for (int i = 0; i < (hit == null ? pages.size() : hit.length); i++) {
      int page = hit == null ? i : hit[i];
      RowRange rows = new RowRange.Page(reader, pages.firstRow(page), pages.endRow(page));
      candidates.add(new Candidate(this, rows, condition));
    }
    return new Division(pages.size(), candidates);
  }
}
