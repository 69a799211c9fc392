package org.inlay.core.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.inlay.core.memory.MemoryBudget;
import org.inlay.core.memory.WorkingSet;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.ReadPlan;
import org.inlay.core.storage.StoredFile;
import org.jspecify.annotations.Nullable;

/** A file's footer, checked and with its schema as a tree. Immutable. */
public final class ParquetFile {
  private static final String MAGIC = "PAR1";
  private static final String ENCRYPTED_MAGIC = "PARE";
  private static final int TRAILER = 8;

  /** One read of the file's end usually holds the whole footer. */
  private static final int FOOTER_GUESS = 32 << 10;

  /**
   * A second request costs more than a generous first one. Page indexes take about 1% of a file.
   */
  private static final int REMOTE_GUESS_SHARE = 64;

  private static final int LARGEST_REMOTE_GUESS = 512 << 10;

  /** Larger page indexes are not fetched with the footer, but for the row groups that are read. */
  private static final int LARGEST_TAIL = 2 << 20;

  /** Thrift's objects take about this many times the bytes they were read from. */
  private static final int FOOTER_GROWTH = 12;

  private final StoredFile file;
  private final FileMetaData footer;
  private final Field root;
  private final long[] firstRows;
  private final String fingerprint;
  private final int footerLength;
  private final StatisticsTrust trust;

  /** Of a remote file: keeps the page indexes that came with the footer. */
  private final ReadPlan tailInMemory;

  private ParquetFile(StoredFile file, byte[] encoded, ReadPlan tailInMemory) throws IOException {
    this.file = file;
    this.tailInMemory = tailInMemory;
    footer = ThriftReader.read(new FileMetaData(), new ByteArrayInputStream(encoded));
    root = Field.root(footer.schema);
    footerLength = encoded.length;
    fingerprint = fingerprint(encoded);
    firstRows = new long[rowGroups() + 1];
    for (int i = 0; i < rowGroups(); i++) {
      RowGroup group = footer.row_groups.get(i);
      if (group.num_rows < 0 || group.num_rows > Integer.MAX_VALUE) {
        throw new IOException("a row group has " + group.num_rows + " rows");
      }
      if (group.columns.size() != root.leaves().size()) {
        throw new IOException("a row group does not have the columns of the schema");
      }
      firstRows[i + 1] = firstRows[i] + group.num_rows;
    }
    trust =
        new StatisticsTrust(
            footer, root, requireNonNullElse(footer.created_by, ""), writtenByInlay());
  }

  public static ParquetFile open(StoredFile file, IoCounters io) throws IOException {
    long guess = tailGuess(file);
    ReadPlan held = planTail(file, new ReadPlan()).send(io);
    byte[] tail = file.read(file.size() - guess, guess, io);
    String magic = tail.length <= TRAILER ? "" : new String(tail, tail.length - 4, 4, US_ASCII);
    if (magic.equals(ENCRYPTED_MAGIC)) {
      throw file.fault("encrypted Parquet is not supported");
    }
    if (!magic.equals(MAGIC)) {
      throw file.fault(
          startsLikeParquet(file, io)
              ? "the Parquet footer is missing: the file is cut short"
              : "not a Parquet file");
    }
    int end = tail.length - TRAILER;
    long length = Integer.toUnsignedLong(PhysicalValues.intAt(tail, end));
    int decodedSize =
        file.checkAllocation(Math.min(length, file.size()) * FOOTER_GROWTH, "the footer");
    try (WorkingSet memory = new WorkingSet(MemoryBudget.shared(), file.location())) {
      memory.pin().resize(decodedSize, "the footer");
      byte[] encoded =
          length <= end
              ? Arrays.copyOfRange(tail, end - (int) length, end)
              : file.read(file.size() - TRAILER - length, length, io);
      try {
        return new ParquetFile(file, encoded, held);
      } catch (IOException | RuntimeException e) {
        throw file.fault("the Parquet footer is damaged (" + e.getMessage() + ")", e);
      }
    }
  }

  /** Adds what {@link #open} reads first. */
  public static ReadPlan planTail(StoredFile file, ReadPlan plan) {
    return plan.add(file, file.size() - tailGuess(file), tailGuess(file));
  }

  private static long tailGuess(StoredFile file) {
    long remote =
        file.tail() > 0
            ? file.tail()
            : Math.min(LARGEST_REMOTE_GUESS, file.size() / REMOTE_GUESS_SHARE);
    return Math.min(file.size(), Math.max(FOOTER_GUESS, file.isRemote() ? remote : 0));
  }

  /** How much of the file's end holds the footer and, if they are small, the page indexes. */
  public int tail() {
    long start = file.size() - TRAILER - footerLength;
    for (RowGroup group : footer.row_groups) {
      for (var chunk : group.columns) {
        start = chunk.column_index_length > 0 ? Math.min(start, chunk.column_index_offset) : start;
        start = chunk.offset_index_length > 0 ? Math.min(start, chunk.offset_index_offset) : start;
      }
    }
    return start >= file.size() - LARGEST_TAIL
        ? (int) (file.size() - start)
        : TRAILER + footerLength;
  }

  public static boolean startsLikeParquet(StoredFile file, IoCounters io) throws IOException {
    return file.size() >= 4 && hasMagicAt(file, 0, io);
  }

  public static boolean endsLikeParquet(StoredFile file, IoCounters io) throws IOException {
    return file.size() > TRAILER && hasMagicAt(file, file.size() - 4, io);
  }

  private static boolean hasMagicAt(StoredFile file, long offset, IoCounters io)
      throws IOException {
    return new String(file.read(offset, 4, io), US_ASCII).equals(MAGIC);
  }

  private static String fingerprint(byte[] footer) {
    CRC32 first = new CRC32();
    CRC32C second = new CRC32C();
    first.update(footer);
    second.update(footer);
    return HexFormat.of().toHexDigits(first.getValue() << 32 | second.getValue());
  }

  public StoredFile file() {
    return file;
  }

  /** Shared: callers must not change it. */
  public FileMetaData footer() {
    return footer;
  }

  public Field root() {
    return root;
  }

  /** A checksum of the footer. */
  public String fingerprint() {
    return fingerprint;
  }

  public int rowGroups() {
    return footer.row_groups.size();
  }

  public long rows() {
    return firstRows[rowGroups()];
  }

  public int rows(int rowGroup) {
    return (int) (firstRows[rowGroup + 1] - firstRows[rowGroup]);
  }

  public long firstRow(int rowGroup) {
    return firstRows[rowGroup];
  }

  public boolean writtenByInlay() {
    return footer.isSetCreated_by() && footer.created_by.startsWith("inlay version ");
  }

  public StatisticsTrust trust() {
    return trust;
  }

  public @Nullable String metadata(String key) {
    List<KeyValue> entries =
        footer.isSetKey_value_metadata() ? footer.key_value_metadata : List.of();
    for (KeyValue entry : entries) {
      if (entry.key.equals(key)) {
        return entry.value;
      }
    }
    return null;
  }

  public long bytes() {
    return (long) FOOTER_GROWTH * footerLength + 256L * footer.schema.size() + tailInMemory.bytes();
  }
}
