package org.inlay.tools.input;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.Map;
import org.inlay.core.Json;
import org.inlay.core.schema.Crs;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the features of GeoJSON, holding one at a time. The text is any sequence of
 * collections, features, bare geometries and arrays of these.
 */
final class GeoJsonFeatures {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(JsonReadFeature.ALLOW_RS_CONTROL_CHAR)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .build();

  private final JsonParser json;
  private final Visitor visitor;
  private @Nullable Crs crs;

  /** A value with its text as written, which is what a column of mixed types keeps. */
  record Value(JsonToken token, String text) {}

  /** Null properties are present, so that their columns are. */
  record Feature(
      @Nullable Value id,
      Map<String, @Nullable Value> properties,
      @Nullable GeoJsonGeometry geometry) {}

  /** May throw {@link IllegalArgumentException} to blame the feature. */
  interface Visitor {
    void visit(Feature feature) throws IOException;
  }

  private GeoJsonFeatures(JsonParser json, Visitor visitor) {
    this.json = json;
    this.visitor = visitor;
  }

  /** Returns the CRS that the text names, as GeoJSON did before RFC 7946, if any. */
  static @Nullable Crs read(InputFile file, Visitor visitor) throws IOException {
    Charset encoding = file.options().encoding();
    try (JsonParser json =
        encoding == null
            ? FACTORY.createParser(file.open())
            : FACTORY.createParser(new InputStreamReader(file.open(), encoding))) {
      try {
        GeoJsonFeatures features = new GeoJsonFeatures(json, visitor);
        while (json.nextToken() != null) {
          features.readValue();
        }
        return features.crs;
      } catch (IllegalArgumentException | CharConversionException e) {
        throw file.fault(position(json) + e.getMessage(), e);
      } catch (JsonProcessingException e) {
        String cause =
            e.getOriginalMessage().replaceFirst("(?s) ?\\([^(]*(\\[Source|Feature).*", "");
        throw file.fault(
            position(json)
                + (cause.contains("UTF-8")
                    ? file.options().encodingAdvice()
                    : "not valid JSON: " + cause),
            e);
      }
    }
  }

  private static String position(JsonParser json) {
    var at = json.currentLocation();
    return "line " + at.getLineNr() + ", column " + at.getColumnNr() + ": ";
  }

  private void readValue() throws IOException {
    if (json.isExpectedStartArrayToken()) {
      while (json.nextToken() != JsonToken.END_ARRAY) {
        readValue();
      }
    } else if (json.isExpectedStartObjectToken()) {
      readObject();
    } else {
      throw new IllegalArgumentException(InputFile.quote(json.getText()) + " is not a feature");
    }
  }

  private void readObject() throws IOException {
    GeoJsonGeometry self = new GeoJsonGeometry();
    GeoJsonGeometry geometry = null;
    Map<String, @Nullable Value> properties = new LinkedHashMap<>();
    Value id = null;
    boolean isCollection = false;
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      json.nextToken();
      switch (key) {
        case "features" -> {
          isCollection = true;
          readValue();
        }
        case "geometry" -> geometry = GeoJsonGeometry.read(json);
        case "properties" -> readProperties(properties);
        case "id" -> id = value();
        case "crs" -> declare(Json.MAPPER.readTree(json));
        default -> self.readMember(key, json);
      }
    }
    if ("Feature".equalsIgnoreCase(self.typeName()) || (geometry != null && !isCollection)) {
      visitor.visit(new Feature(id, properties, geometry));
    } else if (self.type() != null) {
      visitor.visit(new Feature(id, properties, self));
    } else if (!isCollection) {
      throw new IllegalArgumentException(
          "an object of type %s is not GeoJSON; ogr2ogr converts TopoJSON and Esri's JSON"
              .formatted(self.typeName()));
    }
  }

  private void readProperties(Map<String, @Nullable Value> properties) throws IOException {
    if (json.isExpectedStartObjectToken()) {
      for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
        json.nextToken();
        properties.put(key, value());
      }
      return;
    }
    Value other = value();
    // PHP writes an empty object as [].
    if (other != null && !other.text.equals("[]")) {
      throw new IllegalArgumentException("properties must be an object or null");
    }
  }

  private @Nullable Value value() throws IOException {
    JsonToken token = json.currentToken();
    if (!token.isStructStart()) {
      return token == JsonToken.VALUE_NULL ? null : new Value(token, json.getText());
    }
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = FACTORY.createGenerator(text)) {
      copy.copyCurrentEvent(json);
      while (!copy.getOutputContext().inRoot()) {
        if (json.nextToken().isNumeric() && !json.isNaN()) {
          copy.writeNumber(json.getText());
        } else {
          copy.copyCurrentEvent(json);
        }
      }
    }
    return new Value(token, text.toString());
  }

  private void declare(@Nullable JsonNode member) {
    if (member == null || member.isNull()) {
      return;
    }
    JsonNode properties = member.path("properties");
    String name = properties.path(properties.has("code") ? "code" : "name").asText(member.asText());
    Crs named = ConvertedTableWriter.crsNamed(name.isEmpty() ? member.toString() : name);
    if (crs != null && !crs.sameAs(named)) {
      throw new IllegalArgumentException(named.label() + " follows " + crs.label());
    }
    crs = named;
  }
}
