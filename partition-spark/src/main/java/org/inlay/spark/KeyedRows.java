package org.inlay.spark;

import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import org.inlay.tools.partition.Group;
import org.inlay.tools.partition.Groups;
import org.inlay.tools.partition.Survey;
import org.inlay.tools.partition.key.RowKey;
import org.inlay.tools.partition.source.RowReader;
import org.inlay.tools.partition.source.Split;
import org.inlay.tools.write.Bytes;
import org.jspecify.annotations.Nullable;

/** Reads splits as packed rows with their keys. */
final class KeyedRows {
  final Groups groups;
  private final Iterator<Split> splits;
  private final Bytes row = new Bytes();
  private final Bytes key = new Bytes();
  private @Nullable RowReader reader;

  KeyedRows(Recipe recipe, Survey survey, Iterator<Integer> splits) throws IOException {
    this.groups = recipe.steps().keys(survey);
    this.splits = recipe.splits(splits).iterator();
  }

  /** The length of the prefix that a key shares with the rows that belong in the same file. */
  static int stretchLength(byte[] key) {
    int length = RowKey.rangeLength(key, key.length);
    return length == 0 ? key.length : length;
  }

  boolean next() throws IOException {
    while (reader == null || reader.remaining() == 0) {
      if (!splits.hasNext()) {
        return false;
      }
      reader = splits.next().open();
    }
    long rowNumber = reader.rowNumber();
    row.clear();
    key.clear();
    reader.pack(row);
    groups.writeKey(row.array(), 0, row.size(), rowNumber, key);
    return true;
  }

  byte[] key() {
    return Arrays.copyOf(key.array(), key.size());
  }

  byte[] row() {
    return Arrays.copyOf(row.array(), row.size());
  }

  int weight() {
    return Group.weigh(0, row.size());
  }
}
