package org.inlay.core.dataset;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.inlay.core.DataException;
import org.inlay.core.StorageException;
import org.inlay.core.parquet.ParquetFile;
import org.inlay.core.remote.RemoteStorages;
import org.inlay.core.remote.RemoteUri;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.IoThreads;
import org.inlay.core.storage.Storage;
import org.inlay.core.storage.StoredFile;

/**
 * Says which paths in a dataset's folder are data and which are Inlay's own. A name can show that a
 * file is Parquet, but only a record in the index can show that it is retired.
 */
public final class DatasetLayout {
  /** The empty file that commits and running requests lock. */
  public static final String LOCK = "_lock";

  /** The folder in which new files wait for their commit. */
  public static final String STAGING = "_staging";

  /** The folder with the record of retired files, and with those that requests still read. */
  public static final String RETIRED = "_retired";

  private static final String PARQUET = "(?i)\\.(parquet|geoparquet|parq|pq)";
  private static final String CODEC = "(\\.(gzip|gz|snappy|zstd|zst|lz4|lz4_raw|brotli|br|lzo))?$";
  private static final Pattern PLAIN_EXTENSION = Pattern.compile(PARQUET + "$");
  private static final Pattern EXTENSION = Pattern.compile(PARQUET + CODEC);
  private static final Pattern GENERATION = Pattern.compile("\\.g(\\d{1,9})\\.parquet$");

  /** Formats whose log says which rows of their Parquet files count, and a file that each has. */
  private enum TableFormat {
    DELTA("a Delta Lake", "_delta_log", "[^/]+"),
    HUDI("a Hudi", ".hoodie", "hoodie\\.properties"),
    ICEBERG("an Iceberg", "metadata", "(v\\d+|\\d+-[0-9a-f-]+)(\\.gz)?\\.metadata\\.json(\\.gz)?");

    private final String title;
    private final String folder;
    private final Pattern marker;

    TableFormat(String title, String folder, String file) {
      this.title = title;
      this.folder = folder;
      this.marker = Pattern.compile("(?:(.*)/)?" + Pattern.quote(folder) + "/" + file);
    }

    DataException refusal(String table) {
      return new DataException(
          table,
          "it is "
              + title
              + " table, whose files also hold deleted and superseded rows; export its current rows, as Spark does with spark.read.format(\""
              + name().toLowerCase(Locale.ROOT)
              + "\").load(TABLE).write.parquet(DIR), and use DIR");
    }
  }

  private DatasetLayout() {}

  /** Whether a name ends as Parquet's do, with or without a codec: {@code a.parquet.gzip}. */
  public static boolean hasParquetExtension(String name) {
    return name.endsWith(".parquet") || EXTENSION.matcher(name).find();
  }

  static String withoutExtension(String name) {
    return EXTENSION.matcher(name).replaceFirst("");
  }

  /** The files of a folder that may be Parquet, by name. A table with a log is refused. */
  public static List<FileInfo> candidates(Storage folder) throws IOException {
    List<FileInfo> files = folder.list("");
    refuseTables(folder, files);
    return files.stream()
        .filter(file -> mayBeParquet(file.name()))
        .sorted(Comparator.comparing(FileInfo::name))
        .toList();
  }

  /** Whether {@link #isParquet} may be true. Hive and Athena write files without an extension. */
  private static boolean mayBeParquet(String name) {
    return hasParquetExtension(name) || name.lastIndexOf('.') <= name.lastIndexOf('/');
  }

  /**
   * Whether a file is meant to be Parquet, sound or not. Its first bytes decide where its name does
   * not: {@code a.parquet.gz} may also be an archive.
   */
  public static boolean isParquet(StoredFile file, IoCounters io) throws IOException {
    String name = file.info().name();
    return name.endsWith(".parquet")
        || PLAIN_EXTENSION.matcher(name).find()
        || (mayBeParquet(name) && ParquetFile.startsLikeParquet(file, io));
  }

  /** The same for a local file, which must exist. */
  public static boolean isParquet(Path file) throws IOException {
    try (DatasetLocation single = DatasetLocation.local(file)) {
      FileInfo info = single.data().stat(String.valueOf(single.onlyFile()));
      return info != null && isParquet(new StoredFile(single.data(), info), new IoCounters());
    }
  }

  /** The generation only keeps the names of different commits apart. */
  public static String dataFileName(String stem, int generation) {
    return stem + (generation == 1 ? "" : ".g" + generation) + ".parquet";
  }

  /** The generation that {@link #dataFileName} would have been given for this name. */
  public static int generationOf(String name) {
    Matcher suffix = GENERATION.matcher(name);
    return suffix.find() ? Integer.parseInt(suffix.group(1)) : 1;
  }

  /** Refuses a listing that shows a Delta Lake, Hudi or Iceberg table, at any depth. */
  private static void refuseTables(Storage storage, List<FileInfo> files) throws DataException {
    for (TableFormat format : TableFormat.values()) {
      for (FileInfo file : files) {
        Matcher marker =
            file.name().contains(format.folder) ? format.marker.matcher(file.name()) : null;
        if (marker != null && marker.matches()) {
          throw format.refusal(storage.location(marker.group(1) == null ? "" : marker.group(1)));
        }
      }
    }
  }

  /** Refuses a folder that is such a table, given the names directly in it. */
  static void refuseTable(Storage folder, List<String> children) throws IOException {
    for (TableFormat format : TableFormat.values()) {
      if (children.contains(format.folder)) {
        refuseTables(folder, folder.list(format.folder));
      }
    }
  }

  /** Refuses a partition of such a table, and Iceberg's {@code data} folder. */
  static void refusePartOfTable(Path folder) throws DataException {
    Path parent = folder.getParent();
    String name = String.valueOf(folder.getFileName());
    if (parent == null || !mayBePartOfTable(name)) {
      return;
    }
    refuseTableAround(parent);
  }

  /** The same on a server. What the credentials or the allowed addresses hide cannot be checked. */
  static void refusePartOfTable(RemoteUri folder, Map<String, ?> parameters) throws IOException {
    RemoteUri part = folder;
    while (!part.isHttp() && !part.plainPath().isEmpty() && mayBePartOfTable(part.name())) {
      part = part.enclosingFolder();
      try (Storage table = RemoteStorages.folder(part, parameters)) {
        List<List<FileInfo>> logs =
            IoThreads.map(List.of(TableFormat.values()), format -> table.list(format.folder));
        refuseTables(table, logs.stream().flatMap(List::stream).toList());
      } catch (StorageException hidden) {
        return;
      }
    }
  }

  /** Refuses a local folder that is such a table or a part of one, as that of a file may be. */
  static void refuseTableAround(Path folder) throws DataException {
    for (TableFormat format : TableFormat.values()) {
      String[] files = folder.resolve(format.folder).toFile().list();
      for (String file : files == null ? new String[0] : files) {
        if (format.marker.matcher(format.folder + "/" + file).matches()) {
          throw format.refusal(folder.toString());
        }
      }
    }
    refusePartOfTable(folder);
  }

  private static boolean mayBePartOfTable(String folder) {
    return folder.contains("=") || folder.equals("data");
  }
}
