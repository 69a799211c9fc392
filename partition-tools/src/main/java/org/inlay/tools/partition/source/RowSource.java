package org.inlay.tools.partition.source;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.inlay.core.DataException;
import org.inlay.core.cache.DataCache;
import org.inlay.core.dataset.Dataset;
import org.inlay.core.dataset.DatasetLocation;
import org.inlay.core.dataset.Lease;
import org.inlay.core.dataset.Snapshot;
import org.inlay.core.geometry.Box;
import org.inlay.core.parquet.ColumnChunk;
import org.inlay.core.parquet.ParquetFile;
import org.inlay.core.read.DataFile;
import org.inlay.core.read.SchemaMerger;
import org.inlay.core.remote.RemoteUri;
import org.inlay.core.schema.Crs;
import org.inlay.core.schema.Schema;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.write.TableSchema;
import org.inlay.tools.input.Selection;
import org.inlay.tools.input.TableOptions;
import org.inlay.tools.input.ValueSink;
import org.jspecify.annotations.Nullable;

/**
 * The rows of some datasets, in one schema. Opening it reads only footers, and what a filter tests.
 */
public final class RowSource implements AutoCloseable {
  /** A row group with several times this many rows is shared among threads. */
  private static final int SPLIT_ROWS = 1 << 20;

  private static final int FETCHED_BYTES = 48 << 20;

  private final List<Lease> leases = new ArrayList<>();
  private final List<Dataset> datasets = new ArrayList<>();
  private List<SourceInput> inputs = List.of();
  private final Set<String> locations = new HashSet<>();
  private final List<Split> splits = new ArrayList<>();

  /** Each page is read once, so none is kept. */
  private final DataCache cache = new DataCache(0);

  /** Keeps what finding the rows of a remote input fetched, for when they are copied. */
  private final DataCache fetched = new DataCache(FETCHED_BYTES);

  private final IoCounters io = new IoCounters();
  private final Map<Split, Box> extents = new HashMap<>();
  private @Nullable SourceInput stored;
  private @Nullable CommonSchema common;
  private String location = "";
  private long rows;
  private long fingerprint;
  private long uncompressedBytes;

  /** A path or a remote address, and how to read the Parquet there. */
  public record Input(String location, TableOptions options) {}

  private RowSource() {}

  /** Opens files or directories of anything that the store reads. */
  public static RowSource open(List<Path> inputs) throws IOException {
    return open(
        inputs.stream().map(path -> new Input(path.toString(), TableOptions.NONE)).toList(),
        Map.of());
  }

  /** The parameters say how to connect to remote addresses. */
  public static RowSource open(List<Input> inputs, Map<String, ?> parameters) throws IOException {
    RowSource source = new RowSource();
    try {
      List<SourceInput> opened = new ArrayList<>();
      for (Input input : inputs) {
        opened.add(source.openInput(input, parameters));
      }
      source.addFiles(opened);
      return source;
    } catch (IOException | RuntimeException e) {
      source.close();
      throw e;
    }
  }

  /**
   * Some rows of a dataset, followed by those of another source, which must stay open.
   *
   * @param schema the dataset's, without the hive keys that are not to become columns
   * @param files they give the columns, even if none of their rows is selected
   * @param rows null for all
   */
  public static RowSource of(
      String name,
      Schema schema,
      List<DataFile> files,
      @Nullable SelectedRows rows,
      @Nullable RowSource added)
      throws IOException {
    List<SourceInput> all = new ArrayList<>();
    all.add(new SourceInput(name, schema, files, TableOptions.NONE, null, List.of(), rows, null));
    for (SourceInput input : added == null ? List.<SourceInput>of() : added.inputs) {
      all.add(input.withGeometryNamed(requireNonNull(schema.geometryName())));
    }
    RowSource source = new RowSource();
    source.stored = all.get(0);
    source.addFiles(all);
    return source;
  }

  /** Gives the values of a column, as the store would read them, but for the nulls. */
  public void readValues(String column, ValueSink sink) throws IOException {
    for (SourceInput input : inputs) {
      input.readValues(column, sink);
    }
  }

  /** Whether a local input's rows, as read here, differ from those that the store would give. */
  static boolean changesColumns(Input input) throws IOException {
    try (RowSource source = new RowSource()) {
      SourceInput opened = source.openInput(input, Map.of());
      return input.options.crs() != null
          || opened.derived() != null
          || opened.schema().attributes().stream().anyMatch(a -> input.options.isText(a.name()));
    }
  }

  private SourceInput openInput(Input input, Map<String, ?> parameters) throws IOException {
    DatasetLocation data = DatasetLocation.at(input.location, parameters);
    // The bytes of a remote input would fill the shared cache, and are not read from there again.
    Selection selection = input.options.selection();
    DataCache remote = selection.filtersRows() ? fetched : cache;
    DataCache footers = data.isRemote() ? remote : DataCache.shared();
    boolean crsGiven = input.options.crs() != null;
    Dataset dataset = new Dataset(data, new Dataset.Options(footers, Duration.ZERO, crsGiven));
    datasets.add(dataset);
    Lease lease = dataset.lease();
    leases.add(lease);
    Snapshot snapshot = lease.snapshot();
    snapshot.requireComplete();
    String name = RemoteUri.display(input.location);
    Schema schema = snapshot.schema();
    List<DataFile> files = snapshot.files();
    DerivedGeometry derived = DerivedGeometry.find(schema, files, input.options, name);
    if (filtersDerived(derived, selection)) {
      throw new DataException(name, "to filter by its geometry, give --x and --y, or --wkt");
    }
    String geometry = derived == null ? requireNonNull(schema.geometryName()) : derived.name();
    List<String> columns = selection.paths(schema, geometry);
    SelectedRows selected = null;
    if (selection.filtersRows()) {
      selected = new SelectedRows(snapshot, selection.condition(snapshot, input.options.crs()));
      if (data.isRemote()) {
        // Even the footers of a large release are too much to fetch again. One gives the columns.
        List<DataFile> needed = files.stream().filter(selected::hasAnyIn).toList();
        files = needed.isEmpty() ? files.subList(0, 1) : needed;
      }
    }
    return new SourceInput(name, schema, files, input.options, derived, columns, selected, null);
  }

  private static boolean filtersDerived(@Nullable DerivedGeometry derived, Selection selection) {
    return derived != null && (selection.box() != null || selection.mentions(derived.name()));
  }

  /** Whether a selection refers to a geometry or to text that the files do not hold as such. */
  static boolean filtersChangedColumns(
      Input unfiltered, Selection selection, Map<String, ?> parameters) throws IOException {
    try (RowSource source = new RowSource()) {
      return unfiltered.options.textColumns().stream().anyMatch(selection::mentions)
          || filtersDerived(source.openInput(unfiltered, parameters).derived(), selection);
    }
  }

  private void addFiles(List<SourceInput> inputs) throws IOException {
    this.inputs = inputs;
    location = inputs.get(0).name();
    String primary = requireNonNull(inputs.get(0).geometryName());
    SchemaMerger merger = new SchemaMerger(true); // CommonSchema compares the systems.
    for (SourceInput input : inputs) {
      if (!primary.equalsIgnoreCase(input.outputName(requireNonNull(input.geometryName())))) {
        throw new DataException(
            input.name(),
            "its geometry column is %s, but that of %s is %s"
                .formatted(input.geometryName(), location, primary));
      }
      Schema copied = input.copiedAttributes();
      input.files().forEach(file -> merger.add(copied, file.entry(), file.stored()));
    }
    Schema merged = merger.result();
    common = new CommonSchema(primary);
    for (SourceInput input : inputs) {
      for (DataFile data : input.files()) {
        SourceFile file = SourceFile.open(input, data, merged);
        fingerprint = 31 * fingerprint + file.parquet().fingerprint().hashCode();
        if (!locations.add(data.stored().location())) {
          throw data.stored().fault("it is in the input twice");
        }
        common.add(file);
        addSplits(input, data, merged, file.parquet());
      }
      if (common.primary() == null) {
        throw new DataException(input.name(), "its geometry, " + primary + ", is inside a struct");
      }
    }
  }

  /** A split holds no footer: those of a large input would not fit in memory together. */
  private void addSplits(SourceInput input, DataFile file, Schema merged, ParquetFile parquet) {
    boolean isMeasured =
        input.equals(stored) && parquet.writtenByInlay() && file.entry().extent().exact();
    for (int i = 0; i < parquet.rowGroups(); i++) {
      long count = parquet.rows(i);
      int parts = isDivisible(parquet, i) ? (int) Math.max(1, count / SPLIT_ROWS) : 1;
      BitSet selected = input.selected(file, i);
      double bytes = parquet.footer().getRow_groups().get(i).getTotal_byte_size();
      for (int part = 0; part < parts; part++) {
        int from = (int) (count * part / parts);
        var range =
            new RowReader.Range(i, from, (int) (count * (part + 1) / parts), rows, selected);
        int taken = range.count();
        if (taken > 0) {
          Split split = () -> read(SourceFile.open(input, file, merged), range);
          splits.add(split);
          if (isMeasured) {
            extents.put(split, file.entry().extent().box());
          }
          rows += taken;
          uncompressedBytes += (long) (bytes * taken / count);
        }
      }
    }
  }

  /** Without an offset index, a repeated column can only be read from its start. */
  private static boolean isDivisible(ParquetFile parquet, int rowGroup) {
    var chunks = parquet.footer().getRow_groups().get(rowGroup).getColumns();
    return parquet.root().leaves().stream()
        .allMatch(
            leaf -> leaf.repetition() == 0 || chunks.get(leaf.column()).isSetOffset_index_offset());
  }

  private RowReader read(SourceFile file, RowReader.Range range) throws IOException {
    boolean scanned = range.selected() != null && file.file().stored().isRemote();
    var pages = new ColumnChunk.Source(file.parquet(), scanned ? fetched : cache, io);
    return new RowReader(file, pages, range, requireNonNull(common));
  }

  public TableSchema schema() {
    return requireNonNull(common).table();
  }

  /** Of the primary geometry. */
  public Crs crs() {
    return requireNonNull(common).crs();
  }

  /** The first input, for messages. */
  public String location() {
    return location;
  }

  /** Of the files' footers, in order. */
  public long fingerprint() {
    return fingerprint;
  }

  /** As the footers count them, or those that were selected. */
  public long rows() {
    return rows;
  }

  /** Seldom more than the rows take when packed, and often less. */
  public long uncompressedBytes() {
    return uncompressedBytes;
  }

  /** The reads that splits have made. */
  public IoCounters io() {
    return io;
  }

  /** For rows of the dataset that is being changed, the extent of their file. Otherwise null. */
  public @Nullable Box knownExtent(Split split) {
    return extents.get(split);
  }

  public List<Split> splits() {
    return splits;
  }

  @Override
  public void close() {
    leases.forEach(Lease::close);
    datasets.forEach(Dataset::close);
  }
}
