package org.inlay.core.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.inlay.core.cache.DataCache;
import org.inlay.core.memory.SpillFile;
import org.jspecify.annotations.Nullable;

/**
 * A page or dictionary that has been decoded into small slices in the {@link SpillFile}. Slices
 * hold whole rows, except that a row which spans data pages goes on in slices that start no row.
 * Once written, it is shared by all requests.
 */
final class SpilledPage implements DataCache.Weighed {
  private final List<Slice> slices = new ArrayList<>();
  private int rows;
  private long length;

  /** Rows count from the start of the page. */
  record Slice(long position, int length, int firstRow, int rows) {}

  void add(ColumnPage slice) throws IOException {
    PhysicalValues values = slice.values();
    int dataLength = values == null ? 0 : values.dataLength();
    byte[] layout = slice.encodeLayout();
    byte[] data = values == null ? new byte[0] : values.data();
    long position = SpillFile.shared().append(data, dataLength, layout);
    slices.add(new Slice(position, dataLength + layout.length, rows, slice.rows()));
    rows += slice.rows();
    length += dataLength + layout.length;
  }

  int rows() {
    return rows;
  }

  /** The bytes of all slices. */
  long length() {
    return length;
  }

  /** The number of the slice in which a row starts. */
  int sliceOf(int row) {
    int low = 0;
    for (int high = slices.size() - 1; low < high; ) {
      int middle = (low + high + 1) >>> 1;
      if (slices.get(middle).firstRow <= row) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  Slice slice(int number) {
    return slices.get(number);
  }

  /** Whether the slice's last row goes on in the next slice. */
  boolean continuesAfter(int number) {
    return number + 1 < slices.size() && slices.get(number + 1).rows == 0;
  }

  /** Returns null if the slice has been overwritten. */
  @Nullable ColumnPage read(Field leaf, int number) throws IOException {
    byte[] bytes = SpillFile.shared().read(slice(number).position, slice(number).length);
    return bytes == null ? null : ColumnPage.decode(leaf, bytes);
  }

  @Override
  public long bytes() {
    return 64 + 40L * slices.size();
  }
}
