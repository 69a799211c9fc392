package org.inlay.tools.partition.sort;

/**
 * The positions of one row and its sort key in byte arrays. The view moves on to other rows, but
 * their bytes never change.
 */
public final class KeyedRow {
  public byte[] keys;
  public int keyStart;
  public int keyEnd;
  public byte[] rows;
  public int rowStart;
  public int rowEnd;

  public KeyedRow(byte[] key, byte[] row) {
    keys = key;
    keyEnd = key.length;
    rows = row;
    rowEnd = row.length;
  }
}
