package org.inlay.tools.partition.sort;

/** Where a row and its key are. The view moves on to other rows, but their bytes never change. */
public final class KeyedRow {
  byte[] keys;
  int keyStart;
  int keyEnd;
  byte[] rows;
  int rowStart;
  int rowEnd;

  public KeyedRow(byte[] key, byte[] row) {
    keys = key;
    keyEnd = key.length;
    rows = row;
    rowEnd = row.length;
  }

  public byte[] keys() {
    return keys;
  }

  public int keyStart() {
    return keyStart;
  }

  public int keyEnd() {
    return keyEnd;
  }

  public byte[] rows() {
    return rows;
  }

  public int rowStart() {
    return rowStart;
  }

  public int rowEnd() {
    return rowEnd;
  }
}
