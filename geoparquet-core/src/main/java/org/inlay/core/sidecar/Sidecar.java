package org.inlay.core.sidecar;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.inlay.core.Log;
import org.inlay.core.StorageException;
import org.inlay.core.cache.DataCache;
import org.inlay.core.cache.DataCache.Kind;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.ReadPlan;
import org.inlay.core.storage.StoredFile;
import org.jspecify.annotations.Nullable;

/**
 * A file of checksummed entries under sorted keys. One that is missing or damaged is reported once
 * and from then on holds nothing, so that requests fall back on the data. One whose server fails is
 * tried again later. Thread-safe.
 *
 * <p>The entries come first. A directory follows, with the key, offset, length and CRC-32C of each,
 * and then the number of entries, the directory's CRC-32C and {@link #MAGIC}. All are big-endian.
 */
public final class Sidecar {
  public static final String FOLDER = "_inlay";

  /** "INL" and the format version. */
  static final int MAGIC = 0x494e4c01;

  static final int LINE_BYTES = 24;
  static final int TRAILER_BYTES = 12;

  /** Holds the directory of a lookup of ten million rows. */
  private static final int DIRECTORY_GUESS = 64 << 10;

  /** A second local read is cheap, and a world map reads the directories of thousands of files. */
  private static final int LOCAL_DIRECTORY_GUESS = 2 << 10;

  private static final Duration REST_AFTER_OUTAGE = Duration.ofSeconds(10);

  private final StoredFile file;
  private final DataCache cache;
  private final Log log;
  private volatile boolean unusable;
  private volatile @Nullable Instant restingUntil;

  /** Turns an entry's bytes into what is kept in the cache. */
  @FunctionalInterface
  public interface Decoder<T> {
    T decode(ByteBuffer entry) throws IOException;
  }

  private record Directory(long[] keys, ByteBuffer lines) implements DataCache.Weighed {
    @Override
    public long bytes() {
      return (8L + LINE_BYTES) * keys.length;
    }
  }

  public Sidecar(StoredFile file, DataCache cache, Log log) {
    this.file = file;
    this.cache = cache;
    this.log = log;
  }

  public StoredFile file() {
    return file;
  }

  /**
   * The keys in ascending order, or null if the sidecar cannot be used. Shared: not to be changed.
   */
  public long @Nullable [] keys(IoCounters io) {
    Directory directory = attempt(() -> directory(io));
    return directory == null ? null : directory.keys;
  }

  /** An entry's bytes, read afresh. */
  public @Nullable ByteBuffer read(long key, IoCounters io) {
    return attempt(
        () -> {
          Directory directory = directory(io);
          int line = Arrays.binarySearch(directory.keys, key);
          return line < 0 ? null : entry(directory, line, io);
        });
  }

  /** An entry in decoded form, through the cache. */
  public <T extends DataCache.Weighed> @Nullable T get(
      long key, Decoder<T> decoder, IoCounters io) {
    return attempt(
        () -> {
          Directory directory = directory(io);
          int line = Arrays.binarySearch(directory.keys, key);
          return line < 0
              ? null
              : cache.get(
                  new DataCache.Key(file, Kind.SIDECAR_ENTRY, 0, 0, line),
                  () -> decoder.decode(entry(directory, line, io)));
        });
  }

  /** Adds the directory to a plan, unless it is known. */
  public void planDirectory(ReadPlan plan) {
    if (isUsable() && !cache.has(directoryKey())) {
      long guess = Math.min(file.size(), DIRECTORY_GUESS);
      plan.add(file, file.size() - guess, guess);
    }
  }

  /** Adds an entry to a plan, unless it is cached; false if there is no such entry. */
  public boolean planEntry(long key, ReadPlan plan, IoCounters io) {
    Directory directory = attempt(() -> directory(io));
    int line = directory == null ? -1 : Arrays.binarySearch(directory.keys, key);
    if (directory == null || line < 0) {
      return false;
    }
    if (!cache.has(new DataCache.Key(file, Kind.SIDECAR_ENTRY, 0, 0, line))) {
      int at = line * LINE_BYTES;
      plan.add(file, directory.lines.getLong(at + 8), directory.lines.getInt(at + 16));
    }
    return true;
  }

  @FunctionalInterface
  private interface Attempt<T> {
    @Nullable T load() throws IOException;
  }

  private <T> @Nullable T attempt(Attempt<T> loader) {
    try {
      return isUsable() ? loader.load() : null;
    } catch (InterruptedIOException e) {
      return null;
    } catch (IOException e) {
      if (e instanceof StorageException fault && !fault.isGone()) {
        restingUntil = Instant.now().plus(REST_AFTER_OUTAGE);
        log.warnOnce("Doing without a sidecar for now: " + e.getMessage());
        return null;
      }
      unusable = true;
      log.warnOnce("Ignoring a sidecar, which `inlay index` rebuilds: " + e.getMessage());
      return null;
    }
  }

  private boolean isUsable() {
    Instant until = restingUntil;
    return !unusable && (until == null || Instant.now().isAfter(until));
  }

  private Directory directory(IoCounters io) throws IOException {
    return cache.get(directoryKey(), () -> readDirectory(io));
  }

  private DataCache.Key directoryKey() {
    return new DataCache.Key(file, Kind.SIDECAR_DIRECTORY, 0, 0, 0);
  }

  private Directory readDirectory(IoCounters io) throws IOException {
    long guess = Math.min(file.size(), file.isRemote() ? DIRECTORY_GUESS : LOCAL_DIRECTORY_GUESS);
    ByteBuffer tail = ByteBuffer.wrap(file.read(file.size() - guess, guess, io));
    int end = tail.limit() - TRAILER_BYTES;
    if (end < 0 || tail.getInt(end + 8) != MAGIC) {
      throw file.fault("not a sidecar of this version");
    }
    long length = LINE_BYTES * Integer.toUnsignedLong(tail.getInt(end));
    byte[] lines =
        length <= end
            ? Arrays.copyOfRange(tail.array(), end - (int) length, end)
            : file.read(file.size() - TRAILER_BYTES - length, length, io);
    ByteBuffer checked = verified(lines, tail.getInt(end + 4));
    long[] keys = new long[lines.length / LINE_BYTES];
    Arrays.setAll(keys, line -> checked.getLong(line * LINE_BYTES));
    return new Directory(keys, checked);
  }

  private ByteBuffer entry(Directory directory, int line, IoCounters io) throws IOException {
    ByteBuffer lines = directory.lines;
    int at = line * LINE_BYTES;
    byte[] bytes = file.read(lines.getLong(at + 8), lines.getInt(at + 16), io);
    return verified(bytes, lines.getInt(at + 20));
  }

  private ByteBuffer verified(byte[] bytes, int expected) throws IOException {
    if (checksum(bytes) != expected) {
      throw file.fault("a checksum does not match");
    }
    return ByteBuffer.wrap(bytes);
  }

  static int checksum(byte[] bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes);
    return (int) crc.getValue();
  }
}
