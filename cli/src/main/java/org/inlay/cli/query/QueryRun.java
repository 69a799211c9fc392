package org.inlay.cli.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.geotools.api.data.Query;
import org.geotools.api.data.Transaction;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.feature.simple.SimpleFeatureType;
import org.geotools.api.feature.type.GeometryDescriptor;
import org.geotools.api.filter.Filter;
import org.geotools.api.filter.FilterFactory;
import org.geotools.api.filter.sort.SortBy;
import org.geotools.api.filter.sort.SortOrder;
import org.geotools.api.referencing.FactoryException;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.geotools.factory.CommonFactoryFinder;
import org.geotools.referencing.CRS;
import org.geotools.util.factory.Hints;
import org.inlay.cli.query.QueryOptions.Format;
import org.inlay.core.dataset.Snapshot;
import org.inlay.core.scan.Plan;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.Crs;
import org.inlay.crs.CrsDecoder;
import org.inlay.datastore.InlayDataStore;
import org.inlay.datastore.InlayHints;
import org.inlay.datastore.LayerQuery;
import org.inlay.output.features.GeoJson;
import org.inlay.output.features.GeometryTransform;
import org.inlay.output.filter.BoxOption;
import org.inlay.output.filter.ColumnNames;
import org.inlay.output.filter.ConditionFilter;
import org.inlay.output.filter.WhereOption;
import org.inlay.output.parquet.FeatureExport;
import org.inlay.output.parquet.StoredExport;
import org.inlay.output.text.CsvPrinter;
import org.inlay.output.text.RowPrinter;
import org.inlay.output.text.TablePrinter;
import org.jspecify.annotations.Nullable;

/** One query of one layer, from the typed options to the printed result. */
public final class QueryRun {
  private static final FilterFactory FILTERS = CommonFactoryFinder.getFilterFactory();
  private static final int WGS84 = 4326;
  private static final int ROWS_PER_OUTPUT_CHECK = 1024;

  private final InlayDataStore store;
  private final QueryOptions options;
  private final PrintWriter out;
  private final SimpleFeatureType type;
  private final ColumnNames columns;
  private final Plan plan = new Plan();
  private final Query query;

  /** Passes on what the encoder writes, which always ends between characters. */
  private final class Decoding extends OutputStream {
    @Override
    public void write(int ascii) {
      out.write(ascii);
    }

    @Override
    public void write(byte[] utf8, int start, int length) {
      out.write(new String(utf8, start, length, UTF_8));
    }
  }

  private interface FeatureSink {
    void accept(SimpleFeature feature) throws IOException;
  }

  /** The CRS is the one that the store was opened with, if any. */
  public QueryRun(InlayDataStore store, @Nullable String crs, QueryOptions options, PrintWriter out)
      throws IOException {
    options.check();
    this.store = store;
    this.options = options;
    this.out = out;
    type = store.getSchema(layerName(List.of(store.getTypeNames()), options.layer));
    query = new Query(type.getTypeName());
    LayerQuery whole = store.translate(query);
    columns = whole.mapping().columnNames();
    query.setFilter(filter(whole, crs));
    query.setHints(new Hints(InlayHints.PLAN, plan));
  }

  /** Prints the result, and then to {@code err} the plan if that was asked for. */
  public void print(PrintWriter err) throws IOException {
    if (options.isGrouped()) {
      printGroups();
    } else {
      query.setMaxFeatures(options.limit);
      query.setSortBy(options.sort.stream().map(this::sortBy).toArray(SortBy[]::new));
      query.setPropertyNames(selected());
      if (options.count) {
        out.println(store.translate(query).count());
      } else if (options.format == Format.GEOJSON) {
        printGeoJson();
      } else if (options.format == Format.GEOPARQUET) {
        printGeoParquet();
      } else {
        RowPrinter printer = printer(List.of(query.getPropertyNames()));
        read(feature -> printer.print(feature.getAttributes()));
        printer.finish();
      }
    }
    checkOutput();
    if (options.explain) {
      err.println(plan);
    }
  }

  private static String layerName(List<String> layers, @Nullable String wanted) {
    if (wanted == null ? layers.size() != 1 : !layers.contains(wanted)) {
      throw new IllegalArgumentException("--layer must be one of " + String.join(", ", layers));
    }
    return wanted == null ? layers.get(0) : wanted;
  }

  private Filter filter(LayerQuery whole, @Nullable String crs) throws IOException {
    List<Filter> filters = new ArrayList<>();
    if (options.box != null) {
      filters.add(BoxOption.parse(options.box, geometry("--bbox")));
    }
    if (!options.cells.isEmpty()) {
      Attribute geometry = whole.attribute(geometry("--h3").getLocalName());
      H3Selection selection = new H3Selection(whole.request().snapshot(), geometry, crs);
      filters.add(new ConditionFilter(selection.inAnyOf(options.cells)));
    }
    options.filters.stream().map(new WhereOption(columns)::parse).forEach(filters::add);
    return filters.isEmpty() ? Filter.INCLUDE : FILTERS.and(filters);
  }

  private GeometryDescriptor geometry(String option) {
    if (type.getGeometryDescriptor() == null) {
      throw new IllegalArgumentException(option + ": " + type.getTypeName() + " has no geometry");
    }
    return type.getGeometryDescriptor();
  }

  private SortBy sortBy(String typed) {
    SortOption order = SortOption.parse(typed, columns);
    return FILTERS.sort(
        order.column(), order.descending() ? SortOrder.DESCENDING : SortOrder.ASCENDING);
  }

  private List<String> selected() {
    Set<String> names = new LinkedHashSet<>();
    for (String typed : options.select.isEmpty() ? List.of("*") : options.select) {
      if (typed.strip().equals("*")) {
        names.addAll(columns.bySpelling().values());
      } else {
        names.add(columns.require("--select", typed));
      }
    }
    // A feature keeps its geometry, whatever is selected.
    boolean features = options.format == Format.GEOJSON || options.format == Format.GEOPARQUET;
    if (features && type.getGeometryDescriptor() != null) {
      names.add(type.getGeometryDescriptor().getLocalName());
    }
    return List.copyOf(names);
  }

  private void printGroups() throws IOException {
    GroupTable table =
        new GroupTable(store.translate(query), columns, options.groupBy, options.figures());
    List<List<@Nullable Object>> rows = table.rows(options.sort);
    RowPrinter printer = printer(table.header());
    for (List<@Nullable Object> row : rows.subList(0, Math.min(options.limit, rows.size()))) {
      printer.print(row);
    }
    printer.finish();
  }

  private RowPrinter printer(List<String> header) throws IOException {
    return options.format == Format.CSV
        ? new CsvPrinter(out, true, header)
        : new TablePrinter(out, header);
  }

  /** These are bytes, so they go straight to standard output. */
  private void printGeoParquet() throws IOException {
    if (CsvPrinter.isTerminal()) {
      throw new IllegalArgumentException("GeoParquet is not text; add > FILE.parquet");
    }
    OutputStream bytes =
        new FilterOutputStream(System.out) {
          @Override
          public void write(byte[] block, int start, int length) throws IOException {
            System.out.write(block, start, length);
            checkOutput();
          }
        };
    LayerQuery rows = store.translate(query);
    if (!StoredExport.write(rows.selection(rows.type()), GeometryTransform.NONE, bytes)) {
      FeatureExport.write(store.getFeatureSource(type.getTypeName()).getFeatures(query), bytes);
    }
  }

  private void printGeoJson() throws IOException {
    int epsg = epsg();
    GeoJson json = GeoJson.startCollection(new Decoding(), Map.of());
    read(json::write);
    json.endCollection(epsg);
    out.println();
  }

  private int epsg() throws IOException {
    CoordinateReferenceSystem crs = type.getCoordinateReferenceSystem();
    Snapshot snapshot = store.version(type.getTypeName()).snapshot();
    Attribute geometry = snapshot.schema().geometry();
    if (crs == null && geometry != null) {
      Crs declared = geometry.geometryInfo().crs();
      Integer stated = CrsDecoder.statedEpsgCode(declared);
      if (stated != null) {
        return stated;
      }
      crs = CrsDecoder.decode(declared, snapshot.location());
    }
    try {
      Integer code = crs == null ? Integer.valueOf(WGS84) : CRS.lookupEpsgCode(crs, false);
      if (code == null) {
        throw new IllegalArgumentException(
            "GeoJSON cannot name the CRS of " + type.getTypeName() + "; set --crs, or use CSV");
      }
      return code;
    } catch (FactoryException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private void read(FeatureSink sink) throws IOException {
    try (var features = store.getFeatureReader(query, Transaction.AUTO_COMMIT)) {
      for (long row = 1; features.hasNext(); row++) {
        sink.accept(features.next());
        if (row % ROWS_PER_OUTPUT_CHECK == 0) {
          checkOutput();
        }
      }
    }
  }

  /** Both of these swallow faults, and a scan would go on long after {@code | head} has ended. */
  private void checkOutput() throws IOException {
    if (out.checkError() || System.out.checkError()) {
      throw new IOException("stopped, because the output is closed or full");
    }
  }
}
