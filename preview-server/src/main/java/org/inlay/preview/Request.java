package org.inlay.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.geotools.api.filter.Filter;
import org.geotools.data.DataUtilities;
import org.geotools.geometry.jts.ReferencedEnvelope;
import org.inlay.output.filter.Ecql;
import org.inlay.output.filter.WhereOption;

/** The parameters of an OGC request, whose names ignore case. */
final class Request {
  private final String origin;
  private final URI uri;
  private final Map<String, String> parameters = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  Request(String host, URI uri) {
    this.origin = "http://" + host;
    this.uri = uri;
    for (String pair : Objects.toString(uri.getRawQuery(), "").split("&", -1)) {
      String[] parts = pair.split("=", 2);
      if (parts.length == 2 && !parts[1].isEmpty()) {
        parameters.put(URLDecoder.decode(parts[0], UTF_8), URLDecoder.decode(parts[1], UTF_8));
      }
    }
  }

  /** The address that the client used, without the query. */
  String endpoint() {
    return origin + uri.getRawPath();
  }

  /** The address of another path on this server, with this request's query. */
  String addressOf(String path) {
    return origin + path + (parameters.isEmpty() ? "" : "?" + uri.getRawQuery());
  }

  /** The value of the first of these names that is present. */
  Optional<String> optional(String... names) {
    return Arrays.stream(names).filter(parameters::containsKey).map(parameters::get).findFirst();
  }

  String required(String... names) {
    return optional(names)
        .orElseThrow(() -> new BadRequest("MissingParameterValue", names[0] + " is missing"));
  }

  List<String> list(String... names) {
    return List.of(required(names).split(",", -1));
  }

  /** Refuses parameters that would change the answer if they were understood. */
  void refuse(String... names) {
    for (String name : names) {
      if (parameters.containsKey(name)) {
        throw BadRequest.invalid(name + " needs GeoServer; the preview filters by CQL_FILTER");
      }
    }
  }

  String operation() {
    return required("REQUEST").toLowerCase(Locale.ROOT);
  }

  BadRequest unsupported(String service) {
    return new BadRequest("OperationNotSupported", service + " has no " + required("REQUEST"));
  }

  int integer(int min, int max, String... names) {
    String text = required(names);
    if (!text.matches("\\d{1,10}") || Long.parseLong(text) < min || Long.parseLong(text) > max) {
      throw BadRequest.invalid(
          names[0] + " must be a whole number from " + min + " to " + max + ", not " + text);
    }
    return Integer.parseInt(text);
  }

  int integerOr(int absent, int min, int max, String... names) {
    return optional(names).isPresent() ? integer(min, max, names) : absent;
  }

  /**
   * {@code CQL_FILTER}, or the map page's {@code WHERE}, which is read as leniently as {@code
   * --where}. Coordinates are the layer's own, east first.
   */
  Filter ecql(Layer layer) throws IOException {
    Optional<String> typed = optional("WHERE");
    Filter filter;
    try {
      filter =
          typed.isPresent()
              ? new WhereOption(layer.columns()).parseSyntax(typed.get())
              : Ecql.parse(optional("CQL_FILTER").orElse("INCLUDE"));
    } catch (IllegalArgumentException e) {
      throw BadRequest.invalid((typed.isPresent() ? "" : "CQL_FILTER: ") + e.getMessage());
    }
    for (String name : DataUtilities.attributeNames(filter)) {
      try {
        layer.attribute(name);
      } catch (BadRequest e) {
        throw BadRequest.invalid(e.getMessage() + " (text goes in single quotes)");
      }
    }
    return filter;
  }

  /** Reads a lower and an upper corner that are in the axis order of {@code srs}. */
  static ReferencedEnvelope box(List<String> numbers, Srs srs) {
    try {
      double[] n = numbers.stream().limit(4).mapToDouble(Double::parseDouble).toArray();
      if (n.length == 4
          && n[0] <= n[2]
          && n[1] <= n[3]
          && Double.isFinite(Arrays.stream(n).sum())) {
        return srs.northFirst()
            ? new ReferencedEnvelope(n[1], n[3], n[0], n[2], srs.crs())
            : new ReferencedEnvelope(n[0], n[2], n[1], n[3], srs.crs());
      }
    } catch (NumberFormatException e) {
      throw BadRequest.invalid("BBOX must hold numbers, not " + String.join(",", numbers));
    }
    throw BadRequest.invalid(
        "BBOX must be a lower and an upper corner: " + String.join(",", numbers));
  }
}
