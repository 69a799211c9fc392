package org.inlay.tools.index;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.inlay.core.DataException;
import org.inlay.core.cache.DataCache;
import org.inlay.core.dataset.DatasetFiles.Member;
import org.inlay.core.dataset.HiveAttributes;
import org.inlay.core.index.Lookup;
import org.inlay.core.read.ColumnReader;
import org.inlay.core.read.DataFile;
import org.inlay.core.read.FileEntry;
import org.inlay.core.read.FileFooter;
import org.inlay.core.read.OpenFile;
import org.inlay.core.read.RowGroupReader;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Schema;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.Storage;
import org.inlay.core.storage.StoredFile;
import org.jspecify.annotations.Nullable;

/** One file's share of a {@link Lookup}, which any process can read. */
public final class LookupKeys implements Serializable {
  private static final long serialVersionUID = 1;

  private static final int BLOCK_ROWS = 1 << 16;

  private final FileInfo file;
  private final String fingerprint;
  private final long firstId;
  private final long rows;
  private final Map<String, @Nullable Object> pathValues;
  private final Key key;

  /** The spellings are the dataset's names that differ from this one at most in letter case. */
  private record Key(String name, List<String> spellings, AttributeType type, long endId)
      implements Serializable {
    Schema schema() {
      return new Schema(spellings.stream().map(each -> new Attribute(each, type)).toList(), null);
    }
  }

  private LookupKeys(Member member, Map<String, @Nullable Object> pathValues, Key key) {
    this.file = member.stored().info();
    this.fingerprint = member.entry().fingerprint();
    this.firstId = member.entry().firstId();
    this.rows = member.entry().rows();
    this.pathValues = pathValues;
    this.key = key;
  }

  static List<LookupKeys> of(Attribute attribute, Schema schema, List<Member> members)
      throws DataException {
    long endId = Indexer.endId(members);
    List<String> spellings =
        schema.attributes().stream()
            .map(Attribute::name)
            .filter(attribute.name()::equalsIgnoreCase)
            .toList();
    Key key = new Key(attribute.name(), spellings, attribute.type(), endId);
    HiveAttributes paths = new HiveAttributes(schema, members);
    List<LookupKeys> files = new ArrayList<>();
    for (Member member : members) {
      files.add(new LookupKeys(member, paths.valuesOf(member), key));
    }
    return files;
  }

  public long rows() {
    return rows;
  }

  public Postings open(Storage data) throws IOException {
    DataCache cache = new DataCache(0);
    StoredFile stored = new StoredFile(data, file);
    FileFooter footer = FileFooter.of(stored, cache, new IoCounters());
    FileEntry entry = footer.describe(file);
    if (!entry.fingerprint().equals(fingerprint)) {
      throw stored.fault("it changed while it was being indexed");
    }
    DataFile rows =
        new DataFile(entry.withFirstId(firstId), stored, pathValues, key.schema(), null, cache);
    return new Postings(rows.open(footer, new IoCounters()), key);
  }

  /** The postings of a file's rows, in the order of the rows. */
  public static final class Postings {
    private final OpenFile file;
    private final Key key;
    private int rowGroup;
    private int row;

    private Postings(OpenFile file, Key key) {
      this.file = file;
      this.key = key;
    }

    /** Null at the end. */
    public long @Nullable [] next() throws IOException {
      if (rowGroup == file.rowGroups()) {
        return null;
      }
      RowGroupReader rows = file.rowGroup(rowGroup);
      ColumnReader column = rows.column(new Attribute(key.name, key.type));
      long[] postings = new long[Math.min(BLOCK_ROWS, rows.rows() - row)];
      int count = 0;
      for (int end = row + postings.length; row < end; row++) {
        Object value = column.get(row);
        if (value != null) {
          postings[count++] = Lookup.posting(value, rows.firstId() + row, key.endId);
        }
      }
      if (row == rows.rows()) {
        rowGroup++;
        row = 0;
      }
      return Arrays.copyOf(postings, count);
    }
  }
}
