package org.inlay.core.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.inlay.core.prune.RowRange;
import org.inlay.core.storage.IoCounters;

/**
 * Counts the files, row groups, pages and rows that a request considered, skipped and read, as it
 * runs. For one thread.
 */
public final class Plan {
  private final Stage files = new Stage();
  private final Stage rowGroups = new Stage();
  private final Stage pages = new Stage();
  private final Stage rows = new Stage();
  private final IoCounters io;
  private final List<String> filesRead = new ArrayList<>();
  private long started;
  private long finished;

  public Plan() {
    this(new IoCounters());
  }

  Plan(IoCounters io) {
    this.io = io;
  }

  /** One level of the search. */
  public static final class Stage {
    long considered;
    long summarised;
    long read;

    public long considered() {
      return considered;
    }

    /** Those that matched but that statistics or an overview answered for. */
    public long summarised() {
      return summarised;
    }

    /** Those that were opened or, of rows, that matched. */
    public long read() {
      return read;
    }

    public long skipped() {
      return considered - summarised - read;
    }

    private void add(Stage other) {
      considered += other.considered;
      summarised += other.summarised;
      read += other.read;
    }

    private String describe(String name, String verb) {
      return String.format(
          Locale.ROOT,
          "%s: %,d considered, %,d skipped, %s%,d %s",
          name,
          considered,
          skipped(),
          summarised == 0 ? "" : String.format(Locale.ROOT, "%,d from metadata, ", summarised),
          read,
          verb);
    }
  }

  public Stage files() {
    return files;
  }

  /** Of the files that were read. */
  public Stage rowGroups() {
    return rowGroups;
  }

  /** Of the row groups that were read, in the column that guided the search. */
  public Stage pages() {
    return pages;
  }

  /** Of the pages that were read. */
  public Stage rows() {
    return rows;
  }

  Stage stageOf(RowRange range) {
    return range instanceof RowRange.File
        ? files
        : range instanceof RowRange.Page ? pages : rowGroups;
  }

  /** Records that a file or a row group was divided into this many row groups or pages. */
  void divided(RowRange range, int children) {
    if (range instanceof RowRange.File file) {
      opened(file.file().name());
    }
    (range instanceof RowRange.File ? rowGroups : pages).considered += children;
  }

  /** Adds what another thread did for this request. The two share their counters of I/O. */
  void add(Plan other) {
    files.add(other.files);
    rowGroups.add(other.rowGroups);
    pages.add(other.pages);
    rows.add(other.rows);
    filesRead.addAll(other.filesRead);
    finish();
  }

  public List<String> filesRead() {
    return List.copyOf(filesRead);
  }

  public IoCounters io() {
    return io;
  }

  /** Bytes from storage: what the cache held is not counted. */
  public long bytesRead() {
    return io.bytes();
  }

  public long requests() {
    return io.requests();
  }

  void start() {
    finished = System.nanoTime();
    started = started == 0 ? finished : started;
  }

  void finish() {
    finished = System.nanoTime();
  }

  public void opened(String file) {
    filesRead.add(file);
  }

  /** The plan as a tree. Its time includes the caller's own work between rows. */
  @Override
  public String toString() {
    return String.join(
        "\n",
        files.describe("files", "read"),
        "`- " + rowGroups.describe("row groups", "read"),
        "   `- " + pages.describe("pages", "read"),
        "      `- " + rows.describe("rows", "matched"),
        String.format(
            Locale.ROOT,
            "%,d requests, %,d bytes, %.1f ms",
            requests(),
            bytesRead(),
            (finished - started) / 1e6));
  }
}
