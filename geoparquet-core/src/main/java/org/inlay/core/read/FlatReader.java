package org.inlay.core.read;

import java.io.IOException;
import java.util.Arrays;
import org.inlay.core.parquet.ColumnChunk;
import org.inlay.core.parquet.ColumnPage;
import org.inlay.core.parquet.LeafCursor;
import org.inlay.core.parquet.PhysicalValues;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Scalar;
import org.jspecify.annotations.Nullable;

/** Reads a column that does not repeat, widening to the dataset's type. */
final class FlatReader implements ColumnReader {
  /** A larger dictionary repeats its values too rarely to pay for a table of them. */
  private static final int SHARED_TEXT_LIMIT = 4096;

  /** Making an object of each number in a larger dictionary costs more than going by the rows. */
  private static final int SMALL_DICTIONARY = 256;

  private final LeafCursor cursor;
  private final Scalar scalar;
  private final Scalar.Decoder decoder;
  private final boolean storesNumbers;

  private final boolean text;
  private @Nullable Object @Nullable [] sharedText;

  FlatReader(ColumnChunk chunk, Scalar scalar, AttributeType type) {
    cursor = new LeafCursor(chunk);
    decoder =
        scalar.type() == type
            ? scalar.decoder()
            : (values, index) -> type.widen(scalar.decoder().decode(values, index));
    storesNumbers = chunk.leaf().order().isSigned() && scalar.keepsOrder();
    this.scalar = scalar;
    text = type == AttributeType.STRING;
  }

  @Override
  public @Nullable Object get(int row) throws IOException {
    int index = cursor.indexOf(row);
    return index < 0 ? null : decode(cursor.values(), index, cursor.isDictionaryPage());
  }

  @Override
  public int fill(int[] rows, int count, @Nullable Object[][] table, int column)
      throws IOException {
    int i = 0;
    for (long bytes = 0; i < count && bytes < BATCH_BYTES; ) {
      ColumnPage page = cursor.pageOf(rows[i]);
      int firstRow = cursor.firstRow();
      PhysicalValues values = cursor.values();
      boolean coded = cursor.isDictionaryPage();
      for (int end = endOfPage(rows, i, count); i < end && bytes < BATCH_BYTES; i++) {
        int index = page.index(rows[i] - firstRow);
        if (index >= 0) {
          table[i][column] = decode(values, index, coded);
          bytes += text && !PhysicalValues.isNumeric(values.type()) ? values.length(index) : 0;
        }
      }
    }
    return i;
  }

  Object decode(PhysicalValues values, int index, boolean isDictionary) {
    if (!text || !isDictionary || values.size() > SHARED_TEXT_LIMIT) {
      return decoder.decode(values, index);
    }
    if (sharedText == null) {
      sharedText = new Object[values.size()];
    }
    Object value = sharedText[index];
    if (value == null) {
      value = decoder.decode(values, index);
      sharedText[index] = value;
    }
    return value;
  }

  Scalar scalar() {
    return scalar;
  }

  LeafCursor cursor() {
    return cursor;
  }

  ColumnChunk chunk() {
    return cursor.chunk();
  }

  @Override
  public boolean isNull(int row) throws IOException {
    return cursor.indexOf(row) < 0;
  }

  @Override
  public double getDouble(int row) throws IOException {
    if (!storesNumbers || scalar.unit() != 1) {
      return ColumnReader.super.getDouble(row);
    }
    int index = cursor.indexOf(row);
    return cursor.values().asDouble(index);
  }

  @Override
  public int code(int row) throws IOException {
    int index = cursor.indexOf(row);
    return index < 0 || cursor.isDictionaryPage() ? index + 1 : NO_CODE;
  }

  @Override
  public void codes(int[] rows, int count, int[] codes) throws IOException {
    for (int from = 0, to; from < count; from = to) {
      to = readIndexes(rows, from, count, codes);
      if (cursor.isDictionaryPage()) {
        for (int i = from; i < to; i++) {
          codes[i]++;
        }
      } else {
        for (int i = from; i < to; i++) {
          codes[i] = codes[i] < 0 ? 0 : NO_CODE;
        }
      }
    }
  }

  @Override
  public boolean storesNumbers() {
    return storesNumbers;
  }

  @Override
  public boolean prefersNumbers(int row) throws IOException {
    return storesNumbers
        && (cursor.pageOf(row).values() != null || cursor.values().size() > SMALL_DICTIONARY);
  }

  @Override
  public int scale() {
    return chunk().leaf().isDecimal() ? chunk().leaf().scale() : 0;
  }

  @Override
  public void doubles(int[] rows, int count, int[] present, double[] values) throws IOException {
    if (!storesNumbers) {
      ColumnReader.super.doubles(rows, count, present, values);
      return;
    }
    for (int from = 0, to; from < count; from = to) {
      to = readIndexes(rows, from, count, present);
      boolean nulls = cursor.pageOf(rows[from]).mayHoldNulls();
      cursor.values().doubles(present, nulls, from, to, scalar.unit(), values);
    }
    for (int i = 0; i < count; i++) {
      present[i] = ~present[i] >>> 31;
    }
  }

  /** Reads the indexes of the rows from a position to the end of their page, and returns that. */
  private int readIndexes(int[] rows, int from, int count, int[] indexes) throws IOException {
    ColumnPage page = cursor.pageOf(rows[from]);
    int to = endOfPage(rows, from, count);
    page.indexes(rows, from, to, cursor.firstRow(), indexes);
    return to;
  }

  /** The position of the first of some ascending rows that lies beyond the current page. */
  private int endOfPage(int[] rows, int from, int count) {
    if (rows[count - 1] < cursor.endRow()) {
      return count;
    }
    int found = Arrays.binarySearch(rows, from, count, cursor.endRow());
    return found >= 0 ? found : -found - 1;
  }
}
