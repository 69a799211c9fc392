package org.inlay.core.dataset;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.LongStream;
import org.inlay.core.DataException;
import org.inlay.core.index.FileIdentity;
import org.inlay.core.index.Index;
import org.inlay.core.storage.FetchedBytes;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.Storage;

/**
 * The record of the data files that commits have replaced or removed, which keeps them out of the
 * dataset even in a mirror that never deletes. The index names the latest. All are archived in
 * {@link #ARCHIVE}, as sorted 8-byte digests, which is read only when a folder has a file that its
 * index does not list.
 */
public final class RetiredFiles {
  /** Format version 1 named the files of an unfinished commit here, with a NUL between them. */
  public static final String JOURNAL = DatasetLayout.STAGING + "/journal";

  private static final String ARCHIVE = DatasetLayout.RETIRED + "/digests";

  private final Set<FileIdentity> latest;
  private final Set<FileInfo> latestByName = new HashSet<>();
  private final long[] archived;

  private RetiredFiles(Set<FileIdentity> latest, long[] archived) {
    this.latest = latest;
    this.archived = archived;
    latest.forEach(file -> latestByName.add(FileInfo.ofAnyAge(file.name(), file.size())));
  }

  /** In a folder without an index every Parquet file is data, whatever the archive says. */
  static RetiredFiles read(DatasetLocation source, Listing listing, IoCounters io)
      throws IOException {
    if (source.onlyFile() != null || source.isListedByIndex()) {
      return new RetiredFiles(Set.of(), new long[0]);
    }
    Storage data = source.data();
    Index index = listing.own().index();
    Set<FileIdentity> latest = new HashSet<>(index.history().retired());
    FetchedBytes journal = data.readIfChanged(JOURNAL, null, io);
    if (journal != null) {
      Set<String> names =
          new HashSet<>(Arrays.asList(new String(journal.bytes(), UTF_8).split("\0")));
      if (index.schema() == null
          && names.stream().anyMatch(name -> DatasetLayout.generationOf(name) > 1)) {
        throw new DataException(
            data.location(""),
            "a commit was cut short and the index is unusable, so it is unknown which files are current; delete the unwanted generation and "
                + JOURNAL);
      }
      index.files().forEach(file -> names.remove(file.name()));
      listing.files().stream()
          .filter(file -> names.contains(file.name()))
          .forEach(file -> latest.add(new FileIdentity(file.name(), file.size(), "")));
    }
    boolean indexed = listing.own().file() != null || index.schema() != null;
    return new RetiredFiles(latest, indexed ? archived(data, io) : new long[0]);
  }

  private static long[] archived(Storage data, IoCounters io) throws IOException {
    FetchedBytes file = data.readIfChanged(ARCHIVE, null, io);
    long[] digests = new long[file == null ? 0 : file.bytes().length / Long.BYTES];
    if (file != null) {
      ByteBuffer.wrap(file.bytes()).asLongBuffer().get(digests);
      Arrays.sort(digests);
    }
    return digests;
  }

  /** Adds files to the archive. No commit may still be able to list them. */
  public static void archive(Storage data, Collection<FileIdentity> files) throws IOException {
    long[] known = files.isEmpty() ? new long[0] : archived(data, new IoCounters());
    LongStream added =
        files.stream()
            .mapToLong(FileIdentity::digest)
            .filter(digest -> Arrays.binarySearch(known, digest) < 0);
    long[] all = LongStream.concat(Arrays.stream(known), added).sorted().toArray();
    if (all.length > known.length) {
      ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * all.length);
      bytes.asLongBuffer().put(all);
      data.write(ARCHIVE, out -> out.write(bytes.array()));
    }
  }

  boolean isEmpty() {
    return latest.isEmpty() && archived.length == 0;
  }

  /** Those that may not be in the archive yet. */
  Set<FileIdentity> latest() {
    return latest;
  }

  /** Whether one of the latest has this name and size. */
  boolean mayBeLatest(FileInfo file) {
    return latestByName.contains(FileInfo.ofAnyAge(file.name(), file.size()));
  }

  boolean contains(FileIdentity file) {
    return names(file) || names(new FileIdentity(file.name(), file.size(), ""));
  }

  private boolean names(FileIdentity file) {
    return latest.contains(file)
        || (archived.length > 0 && Arrays.binarySearch(archived, file.digest()) >= 0);
  }
}
