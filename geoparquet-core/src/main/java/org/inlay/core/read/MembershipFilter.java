package org.inlay.core.read;

import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;
import org.inlay.core.parquet.ColumnChunk;
import org.inlay.core.parquet.PhysicalValues;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Scalar;
import org.jspecify.annotations.Nullable;

/** What a column chunk's dictionary and bloom filter prove about the values that are not null. */
public final class MembershipFilter {
  /** Testing a larger dictionary costs about as much as testing the rows. */
  private static final int DICTIONARY_LIMIT = 64 << 10;

  private final FlatReader reader;

  private final ColumnChunk chunk;

  MembershipFilter(FlatReader reader) {
    this.reader = reader;

    this.chunk = reader.chunk();
  }

  /**
   * False only on proof that no value passes.
   *
   * @param candidates the only values that can pass, where they can be listed
   */
  public boolean mayHold(Predicate<Object> test, Supplier<@Nullable List<Object>> candidates)
      throws IOException {
    if (readsDictionary(chunk)) {
      PhysicalValues dictionary = chunk.dictionary();
      for (int i = 0; i < dictionary.size(); i++) {
        if (test.test(reader.decode(dictionary, i, true))) {
          return true;
        }
      }
      return false;
    }
    List<Object> values = chunk.hasBloomFilter() ? candidates.get() : null;
    if (values == null) {
      return true;
    }
    BloomFilter bloom = chunk.bloomFilter();
    return values.stream().anyMatch(value -> mayHold(bloom, value));
  }

  static boolean readsDictionary(ColumnChunk chunk) throws IOException {
    return chunk.isAllDictionary() && chunk.dictionaryLength() <= DICTIONARY_LIMIT;
  }

  private boolean mayHold(BloomFilter bloom, Object value) {
    // The filter hashes through a buffer of its own, and requests share it.
    synchronized (bloom) {
      Scalar scalar = reader.scalar();
      if (value instanceof String text && scalar.keepsOrder()) {
        return bloom.findHash(bloom.hash(Binary.fromString(text)));
      }
      boolean integral =
          scalar.type() == AttributeType.INTEGER || scalar.type() == AttributeType.LONG;
      if (integral && (value instanceof Integer || value instanceof Long)) {
        long number = ((Number) value).longValue();
        return bloom.findHash(
            chunk.leaf().type() == Type.INT32 ? bloom.hash((int) number) : bloom.hash(number));
      }
      return true;
    }
  }
}
