package org.inlay.core.schema;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.inlay.core.Json;
import org.jspecify.annotations.Nullable;

/**
 * A coordinate reference system as a file declares it.
 *
 * @param definition PROJJSON, WKT or an authority code; null when the file says it is unknown
 */
public record Crs(@Nullable String definition) implements Serializable {
  /** What a file that does not mention its CRS has: longitude and latitude on WGS 84. */
  public static final Crs DEFAULT = new Crs("OGC:CRS84");

  public static final Crs UNKNOWN = new Crs(null);

  /** OGC's names for what EPSG defines with latitude first. */
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "OGC:CRS84", "EPSG:4326",
          "OGC:CRS84H", "EPSG:4326",
          "CRS:84", "EPSG:4326",
          "OGC:CRS83", "EPSG:4269",
          "OGC:CRS27", "EPSG:4267");

  /** Each has the authority and the code as its groups. "+5703" adds a vertical system. */
  private static final List<Pattern> CODE_FORMS =
      Stream.of(
              "^(\\w+) ?::? ?([\\w.]+)(?:\\+[\\w:]+)?$",
              "^urn:(?:x-)?ogc:def:crs:(\\w+):(?:[\\d.]*:)?(\\w+)$",
              "^https?://www\\.opengis\\.net/def/crs/(\\w+)/[\\d.]+/(\\w+)$",
              "(?:ID|AUTHORITY)\\[\"(\\w+)\",\\s*\"?(\\w+)\"?\\s*](?:,\\s*REMARK\\[\"[^\"]*\"])?\\s*]$")
          .map(form -> Pattern.compile(form, Pattern.CASE_INSENSITIVE))
          .toList();

  public Crs {
    definition = definition == null ? null : definition.strip();
  }

  /** The definition's own code, such as {@code EPSG:3857}; EPSG:4326 in any axis order. */
  public @Nullable String code() {
    JsonNode json = projjson();
    if (definition == null || json != null) {
      return json == null ? null : codeOf(json);
    }
    for (Pattern form : CODE_FORMS) {
      Matcher code = form.matcher(definition);
      if (code.find()) {
        return code(code.group(1), code.group(2));
      }
    }
    return null;
  }

  /** The code of any PROJJSON object. */
  public static @Nullable String codeOf(JsonNode object) {
    JsonNode id = object.has("id") ? object.path("id") : object.path("ids").path(0);
    return id.has("code") ? code(id.path("authority").asText(), id.path("code").asText()) : null;
  }

  private static String code(String authority, String number) {
    String code = (authority + ":" + number).toUpperCase(Locale.ROOT);
    return SYNONYMS.getOrDefault(code, code);
  }

  /** The definition as a JSON object, where it is one. */
  public @Nullable ObjectNode projjson() {
    if (definition == null || !definition.startsWith("{")) {
      return null;
    }
    try {
      return (ObjectNode) Json.MAPPER.readTree(definition);
    } catch (JsonProcessingException e) {
      return null;
    }
  }

  /** Whether the two are known to be one system. */
  public boolean sameAs(Crs other) {
    return equals(other) || Objects.equals(identity(), other.identity());
  }

  private @Nullable Object identity() {
    String code = code();
    ObjectNode json = projjson();
    if (code != null || json == null) {
      return code == null ? definition : code;
    }
    json.remove("$schema");
    return json;
  }

  /** A short name for messages. */
  public String label() {
    String code = code();
    if (definition == null || code != null) {
      return code == null ? "an unknown CRS" : code;
    }
    ObjectNode json = projjson();
    return json == null
        ? definition.substring(0, Math.min(60, definition.length())).replaceAll("\\s+", " ")
        : "the custom CRS \"" + json.path("name").asText() + "\"";
  }
}
