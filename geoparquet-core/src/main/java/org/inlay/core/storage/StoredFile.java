package org.inlay.core.storage;

import java.io.IOException;
import org.inlay.core.DataException;
import org.inlay.core.StorageException;
import org.inlay.core.memory.MemoryBudget;
import org.jspecify.annotations.Nullable;

/** One version of one file. Its identity keys whatever is cached from the file. */
public final class StoredFile {
  /** A shorter read is not worth taking the budget's lock. */
  private static final int LARGE_READ = 1 << 20;

  private final Storage storage;
  private final FileInfo info;
  private final Owner owner;
  private final @Nullable RemoteBlockCache blocks;
  private volatile int tail;
  private volatile @Nullable DataException absence;

  /** The file's name and version in the storage, which differ once a commit has retired it. */
  private volatile FileInfo place;

  /** Whoever has a file in lasting use. */
  public interface Owner {
    Owner NONE = new Owner() {};

    /** Holds on to a block of the file's bytes for as long as there is room. */
    default void keep(StoredFile file, int number, Object block, int bytes) {}

    /** The storage no longer has this version of the file. */
    default void lost(StoredFile file) {}

    /** Where a lost local file is kept for the requests that still read it; null if nowhere. */
    default @Nullable FileInfo retained(StoredFile file) throws IOException {
      return null;
    }
  }

  public StoredFile(Storage storage, FileInfo info) {
    this(storage, info, Owner.NONE);
  }

  public StoredFile(Storage storage, FileInfo info, Owner owner) {
    this.storage = storage;
    this.info = info;
    this.owner = owner;
    this.place = info;
    this.blocks =
        storage instanceof RemoteStorage remote ? new RemoteBlockCache(this, remote, owner) : null;
  }

  /** A file that an index lists and the storage does not have. Every use of it fails. */
  public static StoredFile missing(Storage storage, FileInfo info) {
    StoredFile file = new StoredFile(storage, info);
    file.absence =
        file.fault(
            "the index lists this file, and it is missing; restore it, or run `inlay index` to accept the loss");
    return file;
  }

  public boolean isMissing() {
    return absence != null;
  }

  public void requirePresent() throws DataException {
    DataException fault = absence;
    if (fault != null) {
      throw fault.again();
    }
  }

  /** Whether reads are worth a {@link ReadPlan}. */
  public boolean isRemote() {
    return blocks != null;
  }

  @Nullable RemoteBlockCache blocks() {
    return blocks;
  }

  /** The bytes at the file's end that describe the rest, where an index has told; otherwise 0. */
  public int tail() {
    return tail;
  }

  public void expectTail(int bytes) {
    tail = bytes;
  }

  public Storage storage() {
    return storage;
  }

  public FileInfo info() {
    return info;
  }

  public long size() {
    return info.size();
  }

  public String location() {
    return storage.location(info.name());
  }

  /** Reads a range whose position came from the file itself, and so may be wrong. */
  public byte[] read(long offset, long length, IoCounters io) throws IOException {
    requirePresent();
    if (offset < 0 || length < 0 || length > size() - offset) {
      throw fault(length + " bytes at offset " + offset + " lie outside the file: it is damaged");
    }
    int count = checkAllocation(length, "a read");
    if (count < LARGE_READ) {
      return readRange(offset, count, io);
    }
    try (var reserved = MemoryBudget.shared().reserve(count, location(), "a read")) {
      return readRange(offset, count, io);
    }
  }

  private byte[] readRange(long offset, int count, IoCounters io) throws IOException {
    if (blocks != null) {
      return blocks.read(offset, count, io);
    }
    try {
      return storage.read(place, offset, count, io);
    } catch (StorageException e) {
      if (e.isGone() && !info.isOfAnyAge()) {
        owner.lost(this);
      }
      FileInfo retained = e.isGone() ? owner.retained(this) : null;
      if (retained == null) {
        throw e;
      }
      place = retained;
      return storage.read(retained, offset, count, io);
    }
  }

  /** A size that the budget could never grant is a fault of this file, not of a busy server. */
  public int checkAllocation(long bytes, String purpose) throws DataException {
    long limit = Math.min(Integer.MAX_VALUE - 8, MemoryBudget.shared().capacity());
    if (bytes < 0 || bytes > limit) {
      throw fault(purpose + " needs " + bytes + " bytes; the limit with this heap is " + limit);
    }
    return (int) bytes;
  }

  public DataException fault(String fault) {
    return new DataException(location(), fault);
  }

  public DataException fault(String fault, Throwable cause) {
    return new DataException(location(), fault, cause);
  }
}
