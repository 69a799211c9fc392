package org.inlay.output.filter;

import java.math.BigDecimal;
import java.util.Arrays;
import org.geotools.api.feature.type.GeometryDescriptor;
import org.geotools.api.filter.Filter;
import org.geotools.api.filter.FilterFactory;
import org.geotools.api.referencing.crs.GeographicCRS;
import org.geotools.factory.CommonFactoryFinder;

/**
 * Parses the W,S,E,N of {@code --bbox} into a filter. As in GeoJSON, a west side east of the east
 * side crosses the dateline.
 */
public final class BoxOption {
  private BoxOption() {}

  public static Filter parse(String typed, GeometryDescriptor geometry) {
    double[] sides = numbers(typed);
    double west = sides[0];
    double south = sides[1];
    double east = sides[2];
    double north = sides[3];
    if (south > north) {
      throw misread(typed, "its south is above its north");
    }
    FilterFactory filters = CommonFactoryFinder.getFilterFactory();
    String name = geometry.getLocalName();
    if (west <= east) {
      return filters.bbox(name, west, south, east, north, null);
    }
    if (!(geometry.getCoordinateReferenceSystem() instanceof GeographicCRS)
        || west > 180
        || east < -180) {
      throw misread(typed, "its west is beyond its east");
    }
    return filters.or(
        filters.bbox(name, west, south, 180, north, null),
        filters.bbox(name, -180, south, east, north, null));
  }

  /** Whether the box can be read only in a known CRS. */
  public static boolean crossesDateline(String typed) {
    double[] sides = numbers(typed);
    return sides[0] > sides[2];
  }

  private static double[] numbers(String typed) {
    String bare = typed.replaceAll("[\\[\\]()\\h]", " ").replace('−', '-').strip();
    String[] parts = bare.split(bare.contains(",") ? "\\s*,\\s*" : "[;\\s]+", -1);
    try {
      double[] sides =
          Arrays.stream(parts).mapToDouble(part -> new BigDecimal(part).doubleValue()).toArray();
      if (sides.length == 4 && Arrays.stream(sides).allMatch(Double::isFinite)) {
        return sides;
      }
    } catch (NumberFormatException e) {
      // The message below covers this too.
    }
    throw misread(typed, "it must be four numbers with decimal points, such as 5.9,47.3,15,55.1");
  }

  private static IllegalArgumentException misread(String typed, String fault) {
    return new IllegalArgumentException("--bbox " + typed + " is not W,S,E,N: " + fault);
  }
}
