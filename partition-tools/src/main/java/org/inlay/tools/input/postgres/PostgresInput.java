package org.inlay.tools.input.postgres;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.inlay.core.DataException;
import org.inlay.tools.input.Inputs;
import org.inlay.tools.input.Layer;
import org.inlay.tools.input.TableOptions;
import org.inlay.tools.input.postgres.Catalog.Relation;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.PSQLState;

/** Converts a table, a view or a query of a PostGIS database to GeoParquet. */
public final class PostgresInput {
  /** GDAL's way to choose among a table's geometry columns. */
  private static final Pattern WITH_GEOMETRY = Pattern.compile("(.+)\\((.+)\\)");

  private static final int LISTED = 30;

  private final PostgresAddress address;
  private final List<String> schemas;

  /** With a null schema, layers are looked for where the address says, or on the search path. */
  public PostgresInput(PostgresAddress address, @Nullable String schema) {
    this.address = address;
    this.schemas = schema == null ? address.schemas() : List.of(schema);
  }

  /** The spatial tables and views of the schema. */
  public List<Layer> layers() throws DataException {
    try (Catalog catalog = new Catalog(address)) {
      return layers(catalog.relations());
    } catch (SQLException e) {
      throw fault(address.toString(), e);
    }
  }

  private List<Layer> layers(List<Relation> all) throws DataException {
    List<Layer> layers = new ArrayList<>();
    for (String name : address.tables()) {
      layers.add(new Layer(name, requireNonNull(find(name, all).relation()).name()));
    }
    if (layers.isEmpty()) {
      all.stream()
          .filter(each -> isInSchema(each) && !each.auxiliary())
          .forEach(each -> layers.add(new Layer(each.toString(), each.name())));
    }
    if (layers.isEmpty()) {
      String place = schemas.isEmpty() ? "the search path" : "schema " + String.join(", ", schemas);
      throw new DataException(address.toString(), place + " has no layer; " + choices(all));
    }
    return layers;
  }

  private boolean isInSchema(Relation relation) {
    return schemas.isEmpty()
        ? relation.onSearchPath()
        : schemas.stream().anyMatch(relation.schema()::equalsIgnoreCase);
  }

  /**
   * The file has every row and column that the options select, and perhaps more.
   *
   * @param layer null if there is a query, or just one layer
   */
  public Inputs.Table convert(
      @Nullable String layer, @Nullable String query, TableOptions options, Inputs inputs)
      throws IOException {
    if (options.namesGeometry()) {
      throw new IllegalArgumentException("in a database, make the geometry with --sql");
    }
    Set<String> nested = new HashSet<>();
    Set<String> said = new LinkedHashSet<>();
    while (true) {
      String name = address.toString();
      try (Catalog catalog = new Catalog(address)) {
        TableCopy.Source source = source(catalog, layer, query);
        name = source.name();
        Relation relation = source.relation();
        List<String> keys = relation == null ? List.of() : catalog.primaryKey(relation);
        String key = keys.size() == 1 ? keys.get(0) : null;
        if (keys.size() > 1) {
          said.add("its primary key has several columns, so it gives no feature id");
        }
        String fileName = relation == null ? "query" : Layer.folderFor(relation.name());
        Path output = inputs.newFile(Path.of(fileName), ".parquet");
        TableCopy copy = new TableCopy(catalog, source, options, nested, said::add);
        copy.narrow(options.selection().keeping(key), output);
        copy.writeTo(output);
        said.forEach(note -> inputs.note(source.name() + ": " + note));
        return new Inputs.Table(output, true, key);
      } catch (ColumnCodec.NestedArrayException e) {
        nested.add(e.column);
        said.add(e.column + " has arrays of several dimensions, and becomes JSON");
      } catch (SQLException e) {
        throw fault(name, e);
      }
    }
  }

  private TableCopy.Source source(Catalog catalog, @Nullable String layer, @Nullable String query)
      throws SQLException, DataException {
    if (query != null) {
      // The line break ends a closing comment.
      String sql = "(" + query.replaceFirst("[;\\s]+$", "") + "\n)";
      return new TableCopy.Source(address + ": --sql", sql, null, null);
    }
    List<Relation> all = catalog.relations();
    if (layer != null) {
      return find(layer, all);
    }
    List<Layer> layers = layers(all);
    if (layers.size() > 1) {
      throw new DataException(
          address.toString(), "choose a layer with --layer, or give --all-layers; " + choices(all));
    }
    return find(layers.get(0).name(), all);
  }

  private TableCopy.Source find(String typed, List<Relation> all) throws DataException {
    List<Relation> found = Catalog.named(typed, all, this::isInSchema);
    Matcher parts = WITH_GEOMETRY.matcher(typed.strip());
    String geometry = null;
    if (found.isEmpty() && parts.matches()) {
      found = Catalog.named(parts.group(1), all, this::isInSchema);
      geometry = parts.group(2);
    }
    if (found.size() > 1) {
      throw new DataException(address.toString(), typed + " could be any of " + found);
    }
    // A bare name must not lead out of a schema that was asked for.
    if (found.isEmpty()
        || (!schemas.isEmpty() && !isInSchema(found.get(0)) && !typed.contains("."))) {
      throw new DataException(
          address.toString(),
          "no table or view " + typed + " has a geometry column; " + choices(all));
    }
    Relation relation = found.get(0);
    return new TableCopy.Source(address + ": " + relation, relation.sql(), relation, geometry);
  }

  private static String choices(List<Relation> all) {
    List<String> names =
        all.stream().filter(each -> !each.auxiliary()).map(Relation::toString).toList();
    return names.isEmpty()
        ? "nothing in this database has a geometry column"
        : "the layers are "
            + String.join(", ", names.subList(0, Math.min(LISTED, names.size())))
            + (names.size() > LISTED ? " and more" : "");
  }

  private static DataException fault(String name, SQLException failure) {
    var server = failure instanceof PSQLException e ? e.getServerErrorMessage() : null;
    String cause = String.valueOf(server == null ? failure.getMessage() : server.getMessage());
    if (failure.getCause() instanceof UnknownHostException) {
      cause = "there is no such host";
    } else if (server == null && failure.getCause() instanceof IOException below) {
      cause += " (" + below.getMessage() + ")";
    } else if (PSQLState.INVALID_PASSWORD.getState().equals(failure.getSQLState())
        || cause.contains("no password was provided")) {
      cause += "; the password comes from PGPASSWORD, or else from ~/.pgpass";
    }
    return new DataException(name, cause, failure);
  }
}
