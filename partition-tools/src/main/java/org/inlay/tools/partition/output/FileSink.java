package org.inlay.tools.partition.output;

import java.io.IOException;
import java.io.OutputStream;

/** Takes a dataset's new files. */
public interface FileSink {
  /** Starts a data file, given its path in the dataset without generation or extension. */
  OutputStream create(String name) throws IOException;
}
