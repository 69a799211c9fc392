package org.inlay.tools.partition.output;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Where a dataset is written. Closing it without a commit leaves it as it was. */
public interface Destination extends FileSink, Closeable {

  /** A local directory for temporary files. */
  Path scratchDirectory();

  /** Indexes the files, and makes them all visible at once. */
  void commit(BoxLog boxes, List<String> lookupColumns) throws IOException;

  /** Commits files that were not made by {@link #create}. */
  void commit(Delivery delivery, List<String> lookupColumns) throws IOException;
}
