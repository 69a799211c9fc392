package org.inlay.core.storage;

import java.io.IOException;
import org.inlay.core.DataException;

/** One version of one file. Its identity keys whatever is cached from the file. */
public final class StoredFile {
  private final Storage storage;
  private final FileInfo info;

  public StoredFile(Storage storage, FileInfo info) {
    this.storage = storage;
    this.info = info;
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
  public byte[] read(long offset, long length, Traffic traffic) throws IOException {
    if (offset < 0 || length < 0 || length > size() - offset) {
      throw fault(length + " bytes at offset " + offset + " lie outside the file: it is damaged");
    }
    return storage.read(info, offset, checkAllocation(length, "a read"), traffic);
  }

  /** Refuses a buffer that could exhaust the heap by itself. */
  public int checkAllocation(long bytes, String purpose) throws DataException {
    long limit = Math.min(Integer.MAX_VALUE - 8, Runtime.getRuntime().maxMemory() / 3);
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
