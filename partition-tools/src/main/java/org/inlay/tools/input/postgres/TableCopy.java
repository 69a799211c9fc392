package org.inlay.tools.input.postgres;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.inlay.core.DataException;
import org.inlay.core.cache.DataCache;
import org.inlay.core.dataset.Dataset;
import org.inlay.core.dataset.DatasetLocation;
import org.inlay.core.dataset.Lease;
import org.inlay.core.filter.Condition;
import org.inlay.core.schema.Crs;
import org.inlay.core.write.GeometryColumn;
import org.inlay.core.write.TableSchema;
import org.inlay.tools.input.CrsJson;
import org.inlay.tools.input.Selection;
import org.inlay.tools.input.TableOptions;
import org.inlay.tools.input.UniqueNames;
import org.inlay.tools.input.postgres.Catalog.Relation;
import org.inlay.tools.input.postgres.Catalog.SqlColumn;
import org.jspecify.annotations.Nullable;

/** Decides what to ask of one table, view or query, and in which Parquet types to keep it. */
final class TableCopy {
  private final Catalog catalog;
  private final Source source;
  private final TableOptions options;
  private final Consumer<String> notes;
  private final List<CopiedColumn> columns = new ArrayList<>();
  private final Map<String, GeometryColumn> geometries = new HashMap<>();
  private final String primary;

  /** The source with its columns named by position, since a query may repeat a name. */
  private final String from;

  private String where = "true";

  /**
   * @param name for messages
   * @param sql a relation, or a query in brackets
   * @param geometry the column to make the primary one; null for the first
   */
  record Source(String name, String sql, @Nullable Relation relation, @Nullable String geometry) {}

  /**
   * @param nested the arrays that are known to have several dimensions
   */
  TableCopy(
      Catalog catalog,
      Source source,
      TableOptions options,
      Set<String> nested,
      Consumer<String> notes)
      throws SQLException, DataException {
    this.catalog = catalog;
    this.source = source;
    this.options = options;
    this.notes = notes;
    List<SqlColumn> described = catalog.columns(source.sql);
    from =
        IntStream.range(0, described.size())
            .mapToObj(i -> "c" + i)
            .collect(joining(", ", " FROM " + source.sql + " AS t(", ")"));
    List<String> names =
        UniqueNames.of(described.stream().map(SqlColumn::name).toList(), Set.of(), notes);
    for (int i = 0; i < described.size(); i++) {
      String name = names.get(i);
      if (described.get(i).type().isSpatial()) {
        columns.add(geometry(name, described.get(i), "c" + i));
      } else {
        CopiedColumn column = CopiedColumn.of(name, described.get(i).type(), "c" + i);
        columns.add(
            options.isText(name)
                ? column.asText()
                : nested.contains(name) ? column.asJson() : column);
      }
    }
    String wanted = source.geometry;
    primary =
        names.stream()
            .filter(
                name ->
                    geometries.containsKey(name)
                        && (wanted == null || wanted.equalsIgnoreCase(name)))
            .findFirst()
            .orElseThrow(
                () ->
                    new DataException(
                        source.name,
                        "it has no geometry column" + (wanted == null ? "" : " " + wanted)));
  }

  private CopiedColumn geometry(String name, SqlColumn column, String expression)
      throws SQLException, DataException {
    Catalog.TypeModifier modifier = catalog.modifier(source.relation, column);
    int srid = modifier.srid();
    if (srid == 0) {
      String first =
          "SELECT %s.ST_SRID(%s)%s WHERE %s IS NOT NULL LIMIT 1"
              .formatted(column.type().schema(), expression, from, expression);
      srid = catalog.rows(first, row -> row.getInt(1)).stream().findFirst().orElse(0);
    }
    Crs given = options.crs();
    Crs crs = given != null ? given : catalog.crs(srid, column.type());
    if (given == null && crs.equals(Crs.UNKNOWN)) {
      notes.accept("%s has SRID %s, which names no CRS; give one with --crs".formatted(name, srid));
    }
    GeometryColumn declared = GeometryColumn.of(name, CrsJson.of(crs, source.name));
    if (column.type().name().equals("geography")) {
      declared.properties().put("edges", "spherical");
    }
    if (modifier.type() != null) {
      declared
          .properties()
          .putArray("geometry_types")
          .add(modifier.type().binding().getSimpleName());
    }
    geometries.put(name, declared);
    ColumnCodec codec = ColumnCodec.geometry(given == null ? srid : null);
    return new CopiedColumn(name, column.type(), expression, codec, srid);
  }

  /** Leaves in the database what a selection does not need. The file is used for a moment. */
  void narrow(Selection selection, Path scratch) throws IOException {
    if (selection.equals(Selection.ALL)) {
      return;
    }
    // On a file of the same columns and no rows, names and literals mean just what they will later.
    CopyWriter.writeEmpty(schema(), scratch);
    var once = new Dataset.Options(new DataCache(0), Duration.ZERO, false);
    try (Dataset empty = new Dataset(DatasetLocation.local(scratch), once);
        Lease lease = empty.lease()) {
      Condition condition = selection.condition(lease.snapshot(), null);
      where =
          new SqlFilter(columns.stream().collect(toMap(CopiedColumn::name, column -> column)))
              .rowsThatMayPass(condition);
      if (!selection.columns().isEmpty()) {
        Set<String> needed = new HashSet<>(selection.paths(lease.snapshot().schema(), primary));
        needed.add(primary);
        columns.removeIf(
            column -> !needed.contains(column.name()) && !selection.mentions(column.name()));
      }
    }
  }

  void writeTo(Path output) throws SQLException, IOException {
    measureDecimals();
    TableSchema schema = schema();
    List<CopiedColumn> packed = new ArrayList<>();
    columns.forEach(
        column -> packed.add(column.name().equals(primary) ? 0 : packed.size(), column));
    String list = packed.stream().map(CopiedColumn::expression).collect(joining(", "));
    new CopyWriter(source.name, packed)
        .write(catalog.copy("SELECT " + list + from + " WHERE " + where), schema, output);
  }

  /** One more pass finds the digits on each side of the point, where a numeric declares none. */
  private void measureDecimals() throws SQLException {
    List<CopiedColumn> unknown = columns.stream().filter(CopiedColumn::needsDigits).toList();
    if (unknown.isEmpty()) {
      return;
    }
    List<String> measures = new ArrayList<>();
    for (CopiedColumn column : unknown) {
      for (String measure : List.of("length(trunc(max(abs(%s)))::text)", "max(scale(%s))")) {
        measures.add(
            column.type().isArray()
                ? "max((SELECT %s FROM unnest(%s) n))"
                    .formatted(measure.formatted("n"), column.expression())
                : measure.formatted(column.expression()));
      }
    }
    String sql = "SELECT ARRAY[" + String.join(", ", measures) + "]" + from + " WHERE " + where;
    @Nullable Integer[] digits =
        catalog.rows(sql, row -> (Integer[]) row.getArray(1).getArray()).get(0);
    for (int i = 0; i < unknown.size(); i++) {
      CopiedColumn column = unknown.get(i);
      int scale = requireNonNullElse(digits[2 * i + 1], 0);
      int precision = requireNonNullElse(digits[2 * i], 0) + scale;
      boolean fits = precision <= ColumnCodec.MOST_DIGITS;
      if (!fits) {
        notes.accept(column.name() + " has more digits than a decimal holds, and becomes text");
      }
      ColumnCodec decimal =
          ColumnCodec.decimal(Math.max(precision, ColumnCodec.PORTABLE_DIGITS), scale);
      columns.set(columns.indexOf(column), fits ? column.holding(decimal) : column.asText());
    }
  }

  private TableSchema schema() {
    List<GeometryColumn> spatial = new ArrayList<>();
    for (CopiedColumn column : columns) {
      if (column.type().isSpatial()) {
        spatial.add(
            column.name().equals(primary) ? 0 : spatial.size(),
            requireNonNull(geometries.get(column.name())));
      }
    }
    return new TableSchema(
        columns.stream().map(column -> column.codec().named(column.name())).toList(),
        spatial,
        Map.of());
  }
}
