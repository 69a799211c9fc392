package org.inlay.core.schema;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.inlay.core.Json;
import org.jspecify.annotations.Nullable;

/**
 * A coordinate reference system as a file declares it.
 *
 * @param definition PROJJSON, WKT or an authority code; null when the file says it is unknown
 */
public record Crs(@Nullable String definition) {
  /** What a file that does not mention its CRS has: longitude and latitude on WGS 84. */
  public static final Crs DEFAULT = new Crs("OGC:CRS84");

  public static final Crs UNKNOWN = new Crs(null);

  private static final Set<String> WGS84_CODES = Set.of("OGC:CRS84", "CRS:84", "EPSG:4326");
  private static final Pattern CODE = Pattern.compile("\\w+:[\\w.+]+");
  private static final Pattern WKT_ID =
      Pattern.compile("(?:ID|AUTHORITY)\\[\"(\\w+)\",\\s*\"?(\\w+)\"?\\s*]\\s*]\\s*$");

  /** The definition's own code, such as {@code EPSG:3857}; EPSG:4326 in any axis order. */
  public @Nullable String code() {
    String code = declaredCode();
    if (code == null) {
      return null;
    }
    String upper = code.toUpperCase(Locale.ROOT);
    return WGS84_CODES.contains(upper) ? "EPSG:4326" : upper;
  }

  private @Nullable String declaredCode() {
    if (definition == null || CODE.matcher(definition).matches()) {
      return definition;
    }
    JsonNode json = projjson();
    if (json != null) {
      JsonNode id = json.has("id") ? json.path("id") : json.path("ids").path(0);
      return id.has("code") ? id.path("authority").asText() + ":" + id.path("code").asText() : null;
    }
    Matcher id = WKT_ID.matcher(definition);
    return id.find() ? id.group(1) + ":" + id.group(2) : null;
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
