package org.inlay.core.write;

/**
 * Thrift's compact protocol, for the structures that every page has: its header and its lines in
 * the page indexes. With pages of 256 rows, parquet-java's generated writers and their compilation
 * take a twentieth of the time to prepare a dataset.
 *
 * <p>Each method but {@link #struct} writes the field whose id is one more than the last.
 */
record ThriftWriter(ByteBuilder out) {
  static final int BOOLEAN = 1;
  static final int I32 = 5;
  static final int I64 = 6;
  static final int BINARY = 8;
  static final int STRUCT = 12;
  private static final int LIST = 9;

  /** A shorter list has its size in the byte that gives its type. */
  private static final int LONG_LIST = 15;

  ThriftWriter i32(int value) {
    field(1, I32);
    out.writeSignedVarint(value);
    return this;
  }

  ThriftWriter i64(long value) {
    field(1, I64);
    out.writeSignedVarint(value);
    return this;
  }

  /** Starts a struct whose id is {@code idStep} more than the last field's. */
  ThriftWriter struct(int idStep) {
    field(idStep, STRUCT);
    return this;
  }

  ThriftWriter endStruct() {
    out.write(0);
    return this;
  }

  /** Starts a list. Its elements follow with no field headers. */
  ThriftWriter list(int elementType, int size) {
    field(1, LIST);
    out.write(Math.min(size, LONG_LIST) << 4 | elementType);
    if (size >= LONG_LIST) {
      out.writeVarint(size);
    }
    return this;
  }

  void element(boolean value) {
    out.write(value ? 1 : 2);
  }

  void element(long value) {
    out.writeSignedVarint(value);
  }

  void element(byte[] value) {
    out.writeVarint(value.length);
    out.write(value);
  }

  private void field(int idStep, int type) {
    out.write(idStep << 4 | type);
  }
}
