package org.inlay.tools.partition.sort;

/** Whole records in {@code bytes}, up to {@code size}. */
final class Block {
  final byte[] bytes;
  int size;

  Block(byte[] bytes, int size) {
    this.bytes = bytes;
    this.size = size;
  }
}
