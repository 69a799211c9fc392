package org.inlay.tools.query;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints rows under a header, as they come. */
interface RowPrinter {
  void print(List<@Nullable Object> row) throws IOException;

  void finish() throws IOException;
}
