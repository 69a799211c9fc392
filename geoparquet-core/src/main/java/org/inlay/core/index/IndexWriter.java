package org.inlay.core.index;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import org.inlay.core.Json;
import org.inlay.core.geometry.Box;
import org.inlay.core.read.Extent;
import org.inlay.core.read.FileEntry;
import org.inlay.core.read.ValueRange;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.GeometryInfo;
import org.inlay.core.schema.Schema;
import org.jspecify.annotations.Nullable;

/** Makes the text of {@code _index.json}, with a line for each file. */
public final class IndexWriter {
  private IndexWriter() {}

  public static byte[] write(Index index) throws IOException {
    Schema schema = requireNonNull(index.schema());
    History history = index.history();
    ObjectNode root = Json.MAPPER.createObjectNode().put("format_version", Index.FORMAT_VERSION);
    root.put("generation", history.generation()).put("since", history.since());
    if (history.follows() != 0) {
      root.put("follows", Long.toHexString(history.follows()));
    }
    if (!history.properties().isEmpty()) {
      root.putObject("properties").setAll(new TreeMap<>(history.properties()));
    }
    root.put("primary_geometry", schema.geometryName());
    ArrayNode attributes = root.putArray("schema");
    schema.attributes().forEach(attribute -> attributes.addRawValue(line(attribute(attribute))));
    ObjectNode lookups = root.putObject("lookups");
    new TreeMap<>(index.lookups()).forEach((name, shards) -> lookups.set(name, lookup(shards)));
    ArrayNode retired = root.putArray("retired");
    history.retired().stream()
        .sorted(Comparator.comparing(FileIdentity::name).thenComparing(FileIdentity::fingerprint))
        .forEach(
            file ->
                retired.add(
                    reference(file.name(), file.size()).put("fingerprint", file.fingerprint())));
    ArrayNode files = root.putArray("files");
    index.files().forEach(file -> files.addRawValue(line(entry(file, schema))));
    return IndexChecksum.addTo(Json.MAPPER.writeValueAsBytes(root));
  }

  private static RawValue line(ObjectNode node) {
    return new RawValue("\n" + node);
  }

  private static ObjectNode attribute(Attribute attribute) {
    ObjectNode node = Json.MAPPER.createObjectNode();
    node.put("name", attribute.name()).put("type", lowerCase(attribute.type()));
    if (attribute.paddedNumber()) {
      node.put("padded_number", true);
    }
    GeometryInfo geometry = attribute.geometry();
    if (geometry != null) {
      ArrayNode types = node.putArray("geometry_types");
      geometry.types().stream().sorted().forEach(type -> types.add(lowerCase(type)));
      node.put("crs", geometry.crs().definition());
      if (geometry.spherical()) {
        node.put("spherical", true);
      }
    }
    return node;
  }

  /** A posting is written as text, because scripts would round it as a number. */
  private static ArrayNode lookup(List<Lookup.Shard> shards) {
    ArrayNode list = Json.MAPPER.createArrayNode();
    for (Lookup.Shard shard : shards) {
      list.add(
          reference(shard.name(), shard.size()).put("first", Long.toString(shard.firstPosting())));
    }
    return list;
  }

  private static ObjectNode entry(FileEntry file, Schema schema) {
    ObjectNode node = Json.MAPPER.createObjectNode();
    node.put("file", file.name()).put("row_count", file.rows());
    extent(file.extent(), node);
    node.put("first_id", file.firstId()).put("size", file.info().size());
    node.put("modified", file.info().modified()).put("fingerprint", file.fingerprint());
    node.put("tail", file.tail());
    if (file.info().etag() != null) {
      node.put("etag", file.info().etag());
    }
    if (!file.storedKeys().isEmpty()) {
      file.storedKeys().stream().sorted().forEach(node.putArray("stored_keys")::add);
    }
    if (file.sidecar() != null) {
      node.set("sidecar", reference(file.sidecar().name(), file.sidecar().size()));
    }
    ObjectNode columns = node.putObject("columns");
    for (Attribute attribute : schema.attributes()) {
      ValueRange range = file.ranges().get(attribute.name());
      if (range != null) {
        range(range.as(attribute.type()), columns.putObject(attribute.name()));
      }
    }
    return node;
  }

  private static void extent(Extent extent, ObjectNode node) {
    Box box = extent.box();
    if (box.isFinite()) {
      ObjectNode sides = node.putObject("bbox").put("xmin", box.minX()).put("ymin", box.minY());
      sides.put("xmax", box.maxX()).put("ymax", box.maxY());
    } else if (box.isEmpty()) {
      node.putNull("bbox");
    }
    if (!extent.complete()) {
      node.put("missing_geometries", true);
    }
  }

  private static void range(ValueRange range, ObjectNode node) {
    bound("min", range.min(), node);
    bound("max", range.max(), node);
    flag("only_nulls", !range.values(), node);
    flag("nulls", range.nulls(), node);
    flag("nans", range.nans(), node);
    flag("loose", !range.exact(), node);
  }

  private static void bound(String name, @Nullable Object value, ObjectNode node) {
    if (value != null) {
      node.put(name, AttributeType.format(value));
    }
  }

  private static void flag(String name, boolean set, ObjectNode node) {
    if (set) {
      node.put(name, true);
    }
  }

  private static ObjectNode reference(String name, long size) {
    return Json.MAPPER.createObjectNode().put("file", name).put("size", size);
  }

  private static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
