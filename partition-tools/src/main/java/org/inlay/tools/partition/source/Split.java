package org.inlay.tools.partition.source;

import java.io.IOException;

/** Rows of one row group of the input: the unit that threads share out. */
public interface Split {
  RowReader open() throws IOException;
}
