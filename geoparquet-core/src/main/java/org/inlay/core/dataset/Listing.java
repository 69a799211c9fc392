package org.inlay.core.dataset;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.inlay.core.DataException;
import org.inlay.core.index.Index;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.Storage;
import org.jspecify.annotations.Nullable;

/**
 * One look at a dataset's storage. Two equal listings mean that nothing has changed.
 *
 * @param files those that may be Parquet, by name: they are not empty, and have one of its
 *     extensions or, as Hive and Athena write them, none
 */
record Listing(List<FileInfo> files, @Nullable FileInfo index) {
  /** Left by {@code inlay partition} while it moves files into place. */
  private static final String JOURNAL = "_staging/journal";

  static Listing of(Source source) throws IOException {
    Storage sidecars = source.sidecars();
    FileInfo index = sidecars == null ? null : sidecars.stat(Index.FILE_NAME);
    if (source.onlyFile() != null) {
      FileInfo file = source.data().stat(source.onlyFile());
      if (file == null) {
        throw new DataException(source.location(), "no such file");
      }
      return new Listing(List.of(file), index);
    }
    List<FileInfo> files = new ArrayList<>(source.data().list(""));
    if (index == null && source.data().stat(JOURNAL) != null) {
      throw new DataException(
          source.location(), "`inlay partition` has not finished here; wait, or run it again");
    }
    files.removeIf(
        file -> file.size() == 0 || !(hasParquetExtension(file) || hasNoExtension(file)));
    files.sort(Comparator.comparing(FileInfo::name));
    return new Listing(files, index);
  }

  static boolean hasParquetExtension(FileInfo file) {
    return file.name().endsWith(".parquet") || Source.PARQUET_EXTENSION.matcher(file.name()).find();
  }

  private static boolean hasNoExtension(FileInfo file) {
    return file.name().lastIndexOf('.') <= file.name().lastIndexOf('/');
  }
}
