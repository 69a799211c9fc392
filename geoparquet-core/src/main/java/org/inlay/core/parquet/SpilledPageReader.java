package org.inlay.core.parquet;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.inlay.core.cache.DataCache.Kind;
import org.inlay.core.memory.SpillFile;
import org.inlay.core.memory.WorkingSet;
import org.jspecify.annotations.Nullable;

/**
 * Serves a cursor a few rows at a time from pages that its request cannot hold. Where the
 * dictionary is too large to hold as well, those rows carry their own values. For one thread.
 */
final class SpilledPageReader {
  /** The page number under which a chunk's dictionary is spilled. */
  static final int DICTIONARY = -1;

  /** Holding a dictionary of this size costs little, and saves a read for every value. */
  private static final int SMALL_DICTIONARY = 16 << 10;

  /** A reader that has lost a page to the ring this often would never finish. */
  private static final int MOST_LOSSES = 3;

  private final ColumnChunk chunk;
  private final Field leaf;
  private final WorkingSet.Pin pin;
  private final Position data = new Position();
  private final Position dictionary = new Position();

  /** Some whole rows, of which the first is this one of the row group. */
  record Rows(ColumnPage page, int firstRow) {}

  SpilledPageReader(ColumnChunk chunk, WorkingSet.Pin pin) {
    this.chunk = chunk;
    this.leaf = chunk.leaf();
    this.pin = pin;
  }

  boolean isOn(int page) {
    return data.spilled != null && data.page == page;
  }

  Rows holding(int page, int row) throws IOException {
    int pageStart = chunk.pages().firstRow(page);
    SpilledPage spilled = data.open(page);
    int number = spilled.sliceOf(row - pageStart);
    ColumnPage slice = data.read(number);
    int firstRow = pageStart + spilled.slice(number).firstRow();
    if (!spilled.continuesAfter(number) && (slice.values() != null || holdsDictionary(slice))) {
      return new Rows(slice, firstRow);
    }
    int at = row - firstRow;
    List<ColumnPage> parts = new ArrayList<>();
    parts.add(withValues(slice.slice(leaf, slice.firstSlot(at), slice.firstSlot(at + 1))));
    while (at == slice.rows() - 1 && spilled.continuesAfter(number)) {
      parts.add(withValues(data.read(++number)));
    }
    return new Rows(parts.size() == 1 ? parts.get(0) : ColumnPage.concat(leaf, parts, null), row);
  }

  private boolean holdsDictionary(ColumnPage slice) throws IOException {
    SpilledPage entries = dictionary.open(DICTIONARY);
    if (entries.length() > SMALL_DICTIONARY) {
      return false;
    }
    chunk.checkDictionaryIndexes(slice, entries.rows());
    dictionary.bytes = entries.length();
    pin.resize(data.bytes + dictionary.bytes, "a dictionary");
    return true;
  }

  private ColumnPage withValues(ColumnPage slots) throws IOException {
    if (slots.values() != null) {
      return slots;
    }
    SpilledPage entries = dictionary.open(DICTIONARY);
    chunk.checkDictionaryIndexes(slots, entries.rows());
    List<PhysicalValues> values = new ArrayList<>();
    for (int slot = 0; slot < slots.slots(); slot++) {
      int id = slots.index(slot);

      if (id >= 0) {
        int number = entries.sliceOf(id);
        int index = id - entries.slice(number).firstRow();
        PhysicalValues found = requireNonNull(dictionary.read(number).values());
        values.add(slots.slots() == 1 ? found.view(index) : found.range(index, index + 1));
      }
    }
    return slots.withValues(
        leaf, values.size() == 1 ? values.get(0) : PhysicalValues.concat(leaf.type(), values));
  }

  /** The slice last read of a page or of the dictionary. */
  private final class Position {
    private @Nullable SpilledPage spilled;
    private @Nullable ColumnPage slice;
    private int page;
    private int number;
    private int losses;
    private long bytes;

    SpilledPage open(int wanted) throws IOException {
      if (spilled == null || page != wanted) {
        spilled = chunk.cached(Kind.SPILLED_PAGE, wanted, () -> chunk.spill(wanted));
        slice = null;
        losses = page == wanted ? losses : 0;
        page = wanted;
      }
      return spilled;
    }

    ColumnPage read(int wanted) throws IOException {
      while (slice == null || number != wanted) {
        SpilledPage source = open(page);
        slice = null;
        number = wanted;
        bytes = source.slice(wanted).length();
        pin.resizeForCopies(data.bytes + dictionary.bytes, "a row's value");
        slice = source.read(leaf, wanted);
        if (slice == null) {
          chunk.cache().forget(chunk.key(Kind.SPILLED_PAGE, page), source);
          spilled = null;
          if (++losses > MOST_LOSSES) {
            throw SpillFile.shared().tooSmall(chunk.parquet().file().location());
          }
        }
      }
      return slice;
    }
  }
}
