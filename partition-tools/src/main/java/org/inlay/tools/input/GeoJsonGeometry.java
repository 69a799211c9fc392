package org.inlay.tools.input;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.inlay.core.geometry.GeometryType;
import org.inlay.core.write.ByteBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Parses one GeoJSON geometry and writes it as WKB. Its type may come after its coordinates, so
 * they wait in flat arrays. Faults are thrown as {@link IllegalArgumentException}.
 */
final class GeoJsonGeometry {
  private static final int MAX_DIMENSION = 4;

  private final List<GeoJsonGeometry> members = new ArrayList<>();
  private @Nullable String typeName;

  /** For each array, outer before inner: how many arrays it holds, or minus how many numbers. */
  private int[] sizes = new int[8];

  private double[] ordinates = new double[8];
  private int sizeCount;
  private int ordinateCount;
  private int dimension = 2;
  private int nextSize;
  private int nextOrdinate;

  /** Reads the value that the parser is at. Null for JSON's null, and for an empty object. */
  static @Nullable GeoJsonGeometry read(JsonParser json) throws IOException {
    if (json.currentToken() == JsonToken.VALUE_NULL) {
      return null;
    }
    if (!json.isExpectedStartObjectToken()) {
      throw new IllegalArgumentException("a geometry must be an object or null");
    }
    GeoJsonGeometry geometry = new GeoJsonGeometry();
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      json.nextToken();
      geometry.readMember(key, json);
    }
    boolean blank = geometry.typeName == null && geometry.sizeCount == 0;
    return blank && geometry.members.isEmpty() ? null : geometry;
  }

  void readMember(String key, JsonParser json) throws IOException {
    if (key.equals("type") && json.currentToken() == JsonToken.VALUE_STRING) {
      typeName = json.getText();
    } else if (key.equals("coordinates") && json.currentToken() != JsonToken.VALUE_NULL) {
      readArray(json);
    } else if (key.equals("geometries") && json.isExpectedStartArrayToken()) {
      while (json.nextToken() != JsonToken.END_ARRAY) {
        GeoJsonGeometry member = read(json);
        if (member != null) {
          members.add(member);
          dimension = Math.max(dimension, member.dimension);
        }
      }
    } else {
      json.skipChildren();
    }
  }

  @Nullable String typeName() {
    return typeName;
  }

  /** Null if the type is not one of a geometry. */
  @Nullable GeometryType type() {
    for (GeometryType type : GeometryType.values()) {
      if (type.name().equalsIgnoreCase(typeName)) {
        return type;
      }
    }
    return null;
  }

  private void readArray(JsonParser json) throws IOException {
    if (!json.isExpectedStartArrayToken()) {
      throw new IllegalArgumentException(
          "coordinates must be numbers in arrays, not " + InputFile.quote(json.getText()));
    }
    sizes = sizeCount < sizes.length ? sizes : Arrays.copyOf(sizes, 2 * sizeCount);
    int slot = sizeCount++;
    int size = 0;
    for (JsonToken token = json.nextToken();
        token != JsonToken.END_ARRAY;
        token = json.nextToken()) {
      if (token.isNumeric() && size <= 0) {
        ordinates =
            ordinateCount < ordinates.length
                ? ordinates
                : Arrays.copyOf(ordinates, 2 * ordinateCount);
        ordinates[ordinateCount++] = json.getDoubleValue();
        size--;
      } else if (size >= 0 || token != JsonToken.START_ARRAY) {
        readArray(json);
        size++;
      } else {
        throw new IllegalArgumentException("an array of coordinates mixes numbers and arrays");
      }
    }
    if (size == -1 || size < -MAX_DIMENSION) {
      throw new IllegalArgumentException("a position has " + -size + " number(s), not 2 to 4");
    }
    dimension = Math.max(dimension, -size);
    sizes[slot] = size;
  }

  byte[] toWkb() {
    ByteBuilder wkb = new ByteBuilder();
    write(wkb, dimension);
    return wkb.toArray();
  }

  private void write(ByteBuilder wkb, int commonDimension) {
    GeometryType type = type();
    if (type == null) {
      throw new IllegalArgumentException("the geometry type " + typeName + " is not GeoJSON's");
    }
    dimension = commonDimension;
    sizeCount = Math.max(sizeCount, 1); // Without coordinates, it is one empty array.
    write(wkb, type);
  }

  private void write(ByteBuilder wkb, GeometryType type) {
    wkb.write(1);
    wkb.writeInt(type.code() + (dimension == 2 ? 0 : dimension == 3 ? 1000 : 3000));
    switch (type) {
      case POINT -> writePosition(wkb, true);
      case LINESTRING -> writeLine(wkb, false);
      case POLYGON -> {
        for (int rings = writeCount(wkb); rings > 0; rings--) {
          writeLine(wkb, true);
        }
      }
      case GEOMETRYCOLLECTION -> {
        wkb.writeInt(members.size());
        members.forEach(member -> member.write(wkb, dimension));
      }
      default -> {
        for (int parts = writeCount(wkb); parts > 0; parts--) {
          write(wkb, type.part());
        }
      }
    }
  }

  private int writeCount(ByteBuilder wkb) {
    int count = sizes[nextSize++];
    if (count < 0) {
      throw misnested();
    }
    wkb.writeInt(count);
    return count;
  }

  private void writeLine(ByteBuilder wkb, boolean isRing) {
    int count = writeCount(wkb);
    int first = wkb.size();
    for (int i = 0; i < count; i++) {
      writePosition(wkb, false);
    }
    int stride = Double.BYTES * dimension;
    int last = wkb.size() - stride;
    byte[] bytes = wkb.array();
    // Most readers of WKB refuse a ring that is left open.
    if (isRing && count > 0 && !Arrays.equals(bytes, first, first + 16, bytes, last, last + 16)) {
      ByteBuilder.setInt(bytes, first - Integer.BYTES, count + 1);
      wkb.write(Arrays.copyOfRange(bytes, first, first + stride));
    }
  }

  private void writePosition(ByteBuilder wkb, boolean mayBeEmpty) {
    int numbers = -sizes[nextSize++];
    if (numbers < 0 || (numbers == 0 && !mayBeEmpty)) {
      throw misnested();
    }
    for (int i = 0; i < dimension; i++) {
      wkb.writeLong(Double.doubleToLongBits(i < numbers ? ordinates[nextOrdinate++] : Double.NaN));
    }
  }

  private IllegalArgumentException misnested() {
    return new IllegalArgumentException("the coordinates are not nested as a " + typeName + "'s");
  }
}
