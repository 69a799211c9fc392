package org.inlay.core.dataset;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** Has other processes read the files that an {@link Indexer} lists. */
public interface Surveyor {
  /**
   * @param name the file's in the index
   * @param storedName the one that it has now
   */
  record Task(String name, String storedName) implements Serializable {}

  /** What {@link Indexer#describe} returns for each task, in order. */
  List<byte[]> describe(List<Task> tasks) throws IOException;
}
