package org.inlay.tools.partition.output;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/** Where a dataset is written. Closing it without a commit leaves it as it was. */
public interface Destination extends Closeable {
  /** Starts a data file, given its path in the dataset without generation or extension. */
  OutputStream create(String name) throws IOException;

  /** A local directory for temporary files. */
  Path scratchDirectory();

  /** Indexes the files, and makes them all visible at once. */
  void commit(List<String> lookupColumns) throws IOException;
}
