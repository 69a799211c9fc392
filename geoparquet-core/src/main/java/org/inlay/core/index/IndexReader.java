package org.inlay.core.index;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.inlay.core.DataException;
import org.inlay.core.Json;
import org.inlay.core.geometry.Box;
import org.inlay.core.geometry.GeometryType;
import org.inlay.core.read.Extent;
import org.inlay.core.read.FileEntry;
import org.inlay.core.read.ValueRange;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Crs;
import org.inlay.core.schema.GeometryInfo;
import org.inlay.core.schema.Schema;
import org.inlay.core.storage.FileInfo;
import org.jspecify.annotations.Nullable;

/** Reads {@code _index.json}: Inlay's own, or a plain list of files with their boxes. */
public final class IndexReader {
  private final ObjectNode header = Json.MAPPER.createObjectNode();
  private final List<FileEntry> files = new ArrayList<>();
  private @Nullable Schema schema;

  private IndexReader() {}

  public static Index parse(byte[] bytes, String location) throws DataException {
    try (JsonParser json = Json.MAPPER.createParser(bytes)) {
      Index index = new IndexReader().read(json);
      IndexChecksum.verify(bytes);
      return index;
    } catch (JsonProcessingException e) {
      throw new DataException(location, "not valid JSON: " + e.getOriginalMessage(), e);
    } catch (IOException | RuntimeException e) {
      throw new DataException(location, String.valueOf(e.getMessage()), e);
    }
  }

  /** Entries are taken one by one, so that a long list never stands in memory as JSON. */
  private Index read(JsonParser json) throws IOException {
    JsonToken first = json.nextToken();
    if (first == JsonToken.START_ARRAY) {
      readFiles(json);
    } else if (first != JsonToken.START_OBJECT) {
      throw new IOException("it holds neither a list nor an object");
    }
    while (first == JsonToken.START_OBJECT && json.nextToken() == JsonToken.FIELD_NAME) {
      String name = json.currentName();
      if (json.nextToken() == JsonToken.START_ARRAY && name.equals("files")) {
        readFiles(json);
      } else {
        header.set(name, json.readValueAsTree());
      }
    }
    Map<String, List<Lookup.Shard>> lookups = new HashMap<>();
    header.path("lookups").forEachEntry((name, shards) -> lookups.put(name, lookup(shards)));
    return new Index(schema, files, lookups, schema == null ? History.NONE : history());
  }

  private History history() {
    Set<FileIdentity> retired = new HashSet<>();
    for (JsonNode node : header.path("retired")) {
      FileInfo file = reference(node);
      retired.add(new FileIdentity(file.name(), file.size(), node.path("fingerprint").asText()));
    }
    Map<String, JsonNode> properties = new HashMap<>();
    header.path("properties").forEachEntry(properties::put);
    return new History(
        Math.max(0, header.path("generation").asInt()),
        Math.max(0, header.path("since").asInt()),
        retired,
        Long.parseUnsignedLong(header.path("follows").asText("0"), 16),
        properties);
  }

  private void readFiles(JsonParser json) throws IOException {
    if (header.has("format_version")) {
      int version = header.path("format_version").asInt();
      if (version < 1 || version > Index.FORMAT_VERSION) {
        throw new IOException("format version " + header.path("format_version") + " is not known");
      }
      schema = schema();
    }
    while (json.nextToken() == JsonToken.START_OBJECT) {
      JsonNode node = json.readValueAsTree();
      files.add(schema == null ? plainEntry(node) : entry(node, schema));
    }
    if (json.currentToken() != JsonToken.END_ARRAY) {
      throw new IOException("each file must be an object with file, row_count and bbox");
    }
  }

  private Schema schema() {
    List<Attribute> attributes = new ArrayList<>();
    for (JsonNode node : header.required("schema")) {
      String name = node.required("name").asText();
      AttributeType type = AttributeType.valueOf(upperCase(node.required("type")));
      if (type == AttributeType.GEOMETRY) {
        Set<GeometryType> types = new HashSet<>();
        node.required("geometry_types").forEach(t -> types.add(GeometryType.valueOf(upperCase(t))));
        Crs crs = new Crs(node.required("crs").textValue());
        boolean spherical = node.path("spherical").asBoolean();
        attributes.add(new Attribute(name, new GeometryInfo(types, crs, spherical)));
      } else {
        attributes.add(new Attribute(name, type, null, node.path("padded_number").asBoolean()));
      }
    }
    return new Schema(attributes, header.path("primary_geometry").textValue());
  }

  private static List<Lookup.Shard> lookup(JsonNode list) {
    if (!list.isArray()) {
      throw new IllegalArgumentException("a lookup must be a list of files");
    }
    List<Lookup.Shard> shards = new ArrayList<>();
    for (JsonNode shard : list) {
      shards.add(
          new Lookup.Shard(Long.parseLong(shard.required("first").asText()), reference(shard)));
    }
    return shards;
  }

  private static FileEntry plainEntry(JsonNode node) {
    FileInfo info = FileInfo.ofAnyAge(node.required("file").asText().replace('\\', '/'), 0);
    Box box = box(node.path("bbox"));
    Extent extent = new Extent(box, false, false);
    return new FileEntry(
        info, "", node.path("row_count").asLong(-1), 0, extent, Map.of(), Set.of(), null, 0);
  }

  private FileEntry entry(JsonNode node, Schema schema) {
    FileInfo info =
        new FileInfo(
            confined(node.required("file").asText()),
            node.required("size").asLong(),
            node.required("modified").asLong(),
            node.path("etag").textValue());
    Box box = node.path("bbox").isNull() ? Box.EMPTY : box(node.path("bbox"));
    boolean complete = !node.path("missing_geometries").asBoolean();
    Map<String, ValueRange> ranges = new HashMap<>();
    for (Map.Entry<String, JsonNode> column : node.path("columns").properties()) {
      Attribute attribute = schema.find(column.getKey());
      if (attribute != null && hasProvenBounds(node)) {
        ranges.put(attribute.name(), range(column.getValue(), attribute.type()));
      }
    }
    Set<String> storedKeys = new HashSet<>();
    node.path("stored_keys").forEach(key -> storedKeys.add(key.asText()));
    return new FileEntry(
        info,
        node.required("fingerprint").asText(),
        node.required("row_count").asLong(),
        node.required("first_id").asLong(),
        new Extent(box, complete, !box.equals(Box.EVERYWHERE)),
        Map.copyOf(ranges),
        Set.copyOf(storedKeys),
        node.has("sidecar") ? reference(node.path("sidecar")) : null,
        node.path("tail").asInt());
  }

  /**
   * Format version 1 copied any writer's statistics. It gave every file of another writer a
   * sidecar, so the bounds of an entry without one are Inlay's own.
   */
  private boolean hasProvenBounds(JsonNode entry) {
    return header.path("format_version").asInt() > 1 || !entry.has("sidecar");
  }

  /** A box that is missing or not finite may hold anything. */
  private static Box box(JsonNode node) {
    Box box =
        new Box(
            side(node, "xmin", 0),
            side(node, "ymin", 1),
            side(node, "xmax", 2),
            side(node, "ymax", 3));
    boolean finite = Double.isFinite(box.minX() + box.minY() + box.maxX() + box.maxY());
    return finite && !box.isEmpty() ? box : Box.EVERYWHERE;
  }

  /** In a list the minima come first, for two, three or four axes. */
  private static double side(JsonNode box, String name, int position) {
    int listed = position < 2 ? position : box.size() / 2 + position - 2;
    boolean isList = box.isArray() && box.size() >= 4 && box.size() % 2 == 0;
    return (isList ? box.path(listed) : box.path(name)).asDouble(Double.NaN);
  }

  private static ValueRange range(JsonNode node, AttributeType type) {
    return new ValueRange(
        node.has("min") ? type.parse(node.path("min").asText()) : null,
        node.has("max") ? type.parse(node.path("max").asText()) : null,
        !node.path("only_nulls").asBoolean(),
        node.path("nulls").asBoolean(),
        node.path("nans").asBoolean(),
        !node.path("loose").asBoolean());
  }

  private static FileInfo reference(JsonNode node) {
    return FileInfo.ofAnyAge(
        confined(node.required("file").asText()), node.required("size").asLong());
  }

  private static String confined(String name) {
    if (name.startsWith("/") || ("/" + name + "/").replace('\\', '/').contains("/../")) {
      throw new IllegalArgumentException("the entry " + name + " leads outside the dataset");
    }
    return name;
  }

  private static String upperCase(JsonNode text) {
    return text.asText().toUpperCase(Locale.ROOT);
  }
}
