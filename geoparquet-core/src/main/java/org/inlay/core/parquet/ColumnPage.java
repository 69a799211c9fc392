package org.inlay.core.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.inlay.core.cache.DataCache;
import org.jspecify.annotations.Nullable;

/**
 * Whole rows of one leaf column, decoded. A slot is one entry of the levels: a value, a null or an
 * empty list. The arrays are shared and must not be changed.
 */
public final class ColumnPage implements DataCache.Weighed {
  private final int slots;
  private final int maxDefinition;
  private final byte @Nullable [] repetitions;
  private final byte @Nullable [] definitions;
  private final int @Nullable [] indexes;
  private final @Nullable PhysicalValues values;
  private final int @Nullable [] rowStarts;
  private @Nullable BitSlices slices;
  private int slotsTested;

  /**
   * @param repetitions null for a column that does not repeat
   * @param definitions null when every slot holds a value
   * @param indexes each slot's place among the values, or -1; null when that is the slot itself
   * @param values null when the indexes point into the column chunk's dictionary
   */
  ColumnPage(
      Field leaf,
      int slots,
      byte @Nullable [] repetitions,
      byte @Nullable [] definitions,
      int @Nullable [] indexes,
      @Nullable PhysicalValues values) {
    this.slots = slots;
    this.maxDefinition = leaf.definition();
    this.repetitions = repetitions;
    this.definitions = definitions;
    this.indexes = indexes;
    this.values = values;
    this.rowStarts = repetitions == null ? null : rowStarts(repetitions, slots);
  }

  private static int[] rowStarts(byte[] repetitions, int slots) {
    int[] starts = new int[slots + 1];
    int rows = 0;
    for (int slot = 0; slot < slots; slot++) {
      starts[rows] = slot;
      rows += repetitions[slot] == 0 ? 1 : 0;
    }
    starts[rows] = slots;
    return rows == slots ? starts : Arrays.copyOf(starts, rows + 1);
  }

  /** Joins the pages of a repeated column, whose rows may run from one page into the next. */
  static ColumnPage concat(
      Field leaf, List<ColumnPage> pages, @Nullable PhysicalValues dictionary) {
    int slots = pages.stream().mapToInt(page -> page.slots).sum();
    byte[] repetitions = new byte[slots];
    byte[] definitions = new byte[slots];
    int[] indexes = new int[slots];
    Arrays.fill(indexes, -1);
    List<PhysicalValues> parts =
        new ArrayList<>(dictionary == null ? List.of() : List.of(dictionary));
    int valueCount = dictionary == null ? 0 : dictionary.size();
    int at = 0;
    for (ColumnPage page : pages) {
      int shift = page.values == null ? 0 : valueCount;
      for (int slot = 0; slot < page.slots; slot++, at++) {
        repetitions[at] = (byte) page.repetition(slot);
        definitions[at] = (byte) page.definition(slot);
        if (page.index(slot) >= 0) {
          indexes[at] = page.index(slot) + shift;
        }
      }
      if (page.values != null) {
        parts.add(page.values);
        valueCount += page.values.size();
      }
    }
    PhysicalValues values = PhysicalValues.concat(leaf.type(), parts);
    return new ColumnPage(leaf, slots, repetitions, definitions, indexes, values);
  }

  /** A copy of some consecutive slots, which shares no memory with this page. */
  ColumnPage slice(Field leaf, int from, int to) {
    int[] ids = indexes == null ? null : Arrays.copyOfRange(indexes, from, to);
    ColumnPage slice =
        new ColumnPage(
            leaf, to - from, range(repetitions, from, to), range(definitions, from, to), ids, null);
    if (values == null) {
      return slice;
    }
    int first = ids == null ? from : values.size();
    int end = ids == null ? to : 0;
    for (int i = 0; ids != null && i < ids.length; i++) {
      first = ids[i] < 0 ? first : Math.min(first, ids[i]);
      end = Math.max(end, ids[i] + 1);
    }
    return slice.withValues(leaf, values.range(Math.min(first, end), end));
  }

  /** The same slots with values of their own, one for each slot that is not null and in order. */
  ColumnPage withValues(Field leaf, PhysicalValues own) {
    int[] places = own.size() == slots ? null : new int[slots];
    for (int slot = 0, count = 0; places != null && slot < slots; slot++) {
      places[slot] = index(slot) < 0 ? -1 : count++;
    }
    return new ColumnPage(leaf, slots, repetitions, definitions, places, own);
  }

  static byte @Nullable [] range(byte @Nullable [] levels, int from, int to) {
    return levels == null ? null : Arrays.copyOfRange(levels, from, to);
  }

  /** Everything but the bytes of binary values, which {@link #decode} expects in front of this. */
  byte[] encodeLayout() {
    int count = values == null ? -1 : values.size();
    int perSlot =
        (repetitions == null ? 0 : 1) + (definitions == null ? 0 : 1) + (indexes == null ? 0 : 4);
    ByteBuffer out =
        ByteBuffer.allocate(15 + perSlot * slots + 8 * Math.max(0, count))
            .order(ByteOrder.nativeOrder());
    out.putInt(slots).putInt(count);
    for (byte[] levels : Arrays.asList(repetitions, definitions)) {
      out.put((byte) (levels == null ? 0 : 1)).put(levels == null ? new byte[0] : levels);
    }
    out.put((byte) (indexes == null ? 0 : 1));
    if (values != null) {
      out.asLongBuffer().put(values.numbers());
      out.asIntBuffer().put(values.starts()).put(values.ends());
      out.position(out.position() + 8 * count);
    }
    if (indexes != null) {
      out.asIntBuffer().put(indexes);
    }
    return out.putInt(out.capacity() - 4, out.capacity()).array();
  }

  /** Reads a spilled slice. Binary values stay where they are in the array. */
  static ColumnPage decode(Field leaf, byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    in.position(bytes.length - in.getInt(bytes.length - 4));
    int slots = in.getInt();
    int count = in.getInt();
    byte[] repetitions = readLevels(in, slots);
    byte[] definitions = readLevels(in, slots);
    int[] indexes = in.get() == 0 ? null : new int[slots];
    PhysicalValues values = null;
    if (count >= 0 && PhysicalValues.isNumeric(leaf.type())) {
      values = PhysicalValues.ofNumbers(leaf.type(), new long[count]);
      in.asLongBuffer().get(values.numbers());
    } else if (count >= 0) {
      values = PhysicalValues.ofBytes(leaf.type(), bytes, new int[count], new int[count]);
      in.asIntBuffer().get(values.starts()).get(values.ends());
    }
    if (indexes != null) {
      in.position(in.position() + 8 * Math.max(0, count)).asIntBuffer().get(indexes);
    }
    return new ColumnPage(leaf, slots, repetitions, definitions, indexes, values);
  }

  private static byte @Nullable [] readLevels(ByteBuffer in, int slots) {
    byte[] levels = in.get() == 0 ? null : new byte[slots];
    if (levels != null) {
      in.get(levels);
    }
    return levels;
  }

  public int slots() {
    return slots;
  }

  public int rows() {
    return rowStarts == null ? slots : rowStarts.length - 1;
  }

  /** The first slot of a row of this page; for {@link #rows()}, the end of the last row. */
  public int firstSlot(int row) {
    return rowStarts == null ? row : rowStarts[row];
  }

  public int repetition(int slot) {
    return repetitions == null ? 0 : repetitions[slot] & 0xff;
  }

  public int definition(int slot) {
    return definitions == null ? maxDefinition : definitions[slot] & 0xff;
  }

  /** The slot's place in {@link #values()} or the dictionary; -1 when it holds no value. */
  public int index(int slot) {
    return indexes == null ? slot : indexes[slot];
  }

  /** Sets a range of an array to the {@link #index} of the ascending rows at the same positions. */
  public void indexes(int[] rows, int from, int to, int firstRow, int[] found) {
    int[] own = indexes;
    if (own == null) {
      for (int i = from; i < to; i++) {
        found[i] = rows[i] - firstRow;
      }
    } else if (rows[to - 1] - rows[from] == to - 1 - from) {
      System.arraycopy(own, rows[from] - firstRow, found, from, to - from);
    } else {
      for (int i = from; i < to; i++) {
        found[i] = own[rows[i] - firstRow];
      }
    }
  }

  /**
   * The codes of a page that uses a dictionary, or null the first time that its slots are gone
   * through: slicing pays only for a page that stays in the cache. Threads that race here do no
   * harm.
   */
  public @Nullable BitSlices slices(int dictionarySize, int slotsWanted) {
    BitSlices known = slices;
    if (known == null && indexes != null && (slotsTested += slotsWanted) > slots) {
      known = new BitSlices(indexes, dictionarySize);
      slices = known;
    }
    return known;
  }

  public boolean mayHoldNulls() {
    return definitions != null;
  }

  /** Null when the page is dictionary-encoded. */
  public @Nullable PhysicalValues values() {
    return values;
  }

  @Override
  public long bytes() {
    int perSlot =
        (repetitions == null ? 0 : 5) + (definitions == null ? 0 : 1) + (indexes == null ? 0 : 4);
    // The slices of a page without values take up to a byte for each slot.
    return 96 + (long) perSlot * slots + (values == null ? slots : values.bytes());
  }
}
