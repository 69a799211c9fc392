package org.inlay.core.read;

import java.io.IOException;
import java.util.List;
import org.inlay.core.parquet.ColumnChunk;
import org.inlay.core.parquet.ColumnPage;
import org.inlay.core.parquet.Field;
import org.inlay.core.parquet.LeafCursor;
import org.inlay.core.parquet.PhysicalValues;
import org.inlay.core.schema.Scalar;
import org.inlay.core.storage.StoredFile;
import org.jspecify.annotations.Nullable;

/**
 * Steps through one row of a nested column, keeping a position in each of its leaves. A field's
 * first leaf speaks for all of them about what is null and what repeats.
 */
final class NestedRow {
  private final int firstColumn;
  private final LeafCursor[] cursors;
  private final ColumnPage[] pages;
  private final int[] slots;
  private final int[] ends;
  private final List<Scalar> scalars;

  NestedRow(ColumnChunk.Source source, int rowGroup, Field top) throws IOException {
    List<Field> leaves = top.leaves();
    firstColumn = top.column();
    cursors = new LeafCursor[leaves.size()];
    pages = new ColumnPage[leaves.size()];
    slots = new int[leaves.size()];
    ends = new int[leaves.size()];
    scalars = leaves.stream().map(Scalar::of).toList();
    for (int leaf = 0; leaf < cursors.length; leaf++) {
      cursors[leaf] = new LeafCursor(new ColumnChunk(source, rowGroup, leaves.get(leaf)));
    }
  }

  StoredFile file() {
    return cursors[0].chunk().parquet().file();
  }

  void moveTo(int row) throws IOException {
    for (int leaf = 0; leaf < cursors.length; leaf++) {
      pages[leaf] = cursors[leaf].pageOf(row);
      int rowInPage = row - cursors[leaf].firstRow();
      slots[leaf] = pages[leaf].firstSlot(rowInPage);
      ends[leaf] = pages[leaf].firstSlot(rowInPage + 1);
    }
  }

  /** Whether the field is null here or, for a repeated one, what holds it is. */
  boolean isNull(Field field) {
    int first = field.column() - firstColumn;
    return pages[first].definition(slots[first])
        < field.definition() - (field.isRepeated() ? 1 : 0);
  }

  /** Moves past the field if it is null here or, for a repeated one, has no elements. */
  boolean skipIfAbsent(Field field) {
    int first = field.column() - firstColumn;
    if (pages[first].definition(slots[first]) >= field.definition()) {
      return false;
    }
    for (int leaf = first; leaf < first + field.leaves().size(); leaf++) {
      slots[leaf]++;
    }
    return true;
  }

  /** After an element of a repeated field: whether another follows. */
  boolean continues(Field repeated) {
    int first = repeated.column() - firstColumn;
    return slots[first] < ends[first]
        && pages[first].repetition(slots[first]) == repeated.repetition();
  }

  /** Moves past a leaf's value, giving its place in {@link #values}, or -1 for null. */
  int take(Field leaf) {
    int at = leaf.column() - firstColumn;
    return pages[at].index(slots[at]++);
  }

  /** Moves past a leaf's value, giving it as an attribute would. */
  @Nullable Object takeValue(Field leaf) {
    int index = take(leaf);
    return index < 0
        ? null
        : scalars.get(leaf.column() - firstColumn).decoder().decode(values(leaf), index);
  }

  PhysicalValues values(Field leaf) {
    return cursors[leaf.column() - firstColumn].values();
  }
}
