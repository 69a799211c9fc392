package org.inlay.core.storage;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One version of a file, as a listing reports it.
 *
 * @param name the path below the storage's root, with forward slashes
 * @param modified milliseconds since the epoch
 */
public record FileInfo(String name, long size, long modified, @Nullable String etag)
    implements Serializable {
  private static final long ANY_AGE = Long.MIN_VALUE;

  /** A file whose name and checksums identify its contents, so that a copy serves as well. */
  public static FileInfo ofAnyAge(String name, long size) {
    return new FileInfo(name, size, ANY_AGE, null);
  }

  /** Whether a file as listed now is this one, as far as a listing can tell. */
  public boolean matches(FileInfo listed) {
    return size == listed.size
        && (modified == ANY_AGE
            || (etag == null ? modified == listed.modified : etag.equals(listed.etag)));
  }

  boolean isOfAnyAge() {
    return modified == ANY_AGE;
  }

  public FileInfo renamed(String newName) {
    return new FileInfo(newName, size, modified, etag);
  }
}
