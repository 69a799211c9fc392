package org.inlay.spark;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.rdd.ShuffledRDD;
import org.apache.spark.serializer.KryoSerializer;
import org.inlay.tools.partition.GroupCounter;
import org.inlay.tools.partition.GroupSize;
import org.inlay.tools.partition.key.RowKey;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.reflect.ClassTag;

/**
 * Sorts keyed rows through Spark's shuffle, and defines the records that are sent. A writer must
 * know its groups' sizes before its first row, so each reader also sends it tallies, whose key is
 * the writer's number and sorts before every row's.
 */
final class Shuffle {
  private Shuffle() {}

  static boolean isTally(byte[] key) {
    return key.length == Integer.BYTES;
  }

  static JavaPairRDD<byte[], byte[]> sort(JavaPairRDD<byte[], byte[]> records, KeyRanges ranges) {
    ClassTag<byte[]> bytes = scala.reflect.ClassTag$.MODULE$.apply(byte[].class);
    var sorted =
        new ShuffledRDD<byte[], byte[], byte[]>(records.rdd(), ranges, bytes, bytes, bytes)
            .setSerializer(
                new KryoSerializer(
                    new SparkConf(false).set("spark.kryo.referenceTracking", "false")))
            .setKeyOrdering(scala.math.Ordering$.MODULE$.comparatorToOrdering(new KeyOrder()));
    return JavaPairRDD.fromRDD(sorted, bytes, bytes);
  }

  private record KeyOrder() implements Comparator<byte[]>, Serializable {
    @Override
    public int compare(byte[] left, byte[] right) {
      return isTally(left) || isTally(right)
          ? Integer.compare(left.length, right.length)
          : Arrays.compareUnsigned(left, right);
    }
  }

  /** A reader's rows, and then its tallies. */
  static final class Sent implements Iterator<Tuple2<byte[], byte[]>> {
    private final KeyedRows rows;
    private final KeyRanges ranges;
    private final Map<Cut, GroupSize> tallies = new HashMap<>();
    private @Nullable Iterator<Map.Entry<Cut, GroupSize>> talliesLeft;

    private record Cut(int task, ByteBuffer group) {}

    Sent(KeyedRows rows, KeyRanges ranges) {
      this.rows = rows;
      this.ranges = ranges;
      advance();
    }

    private void advance() {
      try {
        if (!rows.next()) {
          talliesLeft = tallies.entrySet().iterator();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public boolean hasNext() {
      return talliesLeft == null || talliesLeft.hasNext();
    }

    @Override
    public Tuple2<byte[], byte[]> next() {
      if (talliesLeft != null) {
        Map.Entry<Cut, GroupSize> tally = talliesLeft.next();
        GroupSize group = tally.getValue();
        return new Tuple2<>(
            ByteBuffer.allocate(Integer.BYTES).putInt(tally.getKey().task).array(),
            ByteBuffer.allocate(2 * Long.BYTES + group.key.length)
                .putLong(group.rows)
                .putLong(group.bytes)
                .put(group.key)
                .array());
      }
      byte[] key = rows.key();
      byte[] name = Arrays.copyOf(key, RowKey.groupLength(key, key.length));
      GroupSize tally =
          tallies.computeIfAbsent(
              new Cut(ranges.getPartition(key), ByteBuffer.wrap(name)),
              unused -> new GroupSize(name));
      tally.rows++;
      tally.bytes += rows.weight();
      var record = new Tuple2<>(key, rows.row());
      advance();
      return record;
    }
  }

  /** A writer's groups and sorted rows. */
  static final class Received implements Iterator<Map.Entry<byte[], byte[]>> {
    final List<GroupSize> groups;
    private final Iterator<Tuple2<byte[], byte[]>> records;
    private @Nullable Tuple2<byte[], byte[]> ahead;

    Received(Iterator<Tuple2<byte[], byte[]>> records) {
      this.records = records;
      List<GroupSize> tallies = new ArrayList<>();
      while (ahead == null && records.hasNext()) {
        Tuple2<byte[], byte[]> record = records.next();
        if (isTally(record._1())) {
          byte[] tally = record._2();
          GroupSize group = new GroupSize(Arrays.copyOfRange(tally, 2 * Long.BYTES, tally.length));
          group.rows = ByteBuffer.wrap(tally).getLong(0);
          group.bytes = ByteBuffer.wrap(tally).getLong(Long.BYTES);
          tallies.add(group);
        } else {
          ahead = record;
        }
      }
      groups = GroupCounter.merge(tallies);
    }

    @Override
    public boolean hasNext() {
      return ahead != null || records.hasNext();
    }

    @Override
    public Map.Entry<byte[], byte[]> next() {
      Tuple2<byte[], byte[]> record = ahead == null ? records.next() : ahead;
      ahead = null;
      return Map.entry(record._1(), record._2());
    }
  }
}
