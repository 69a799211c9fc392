package org.inlay.output.mvt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.write.ByteBuilder;
import org.jspecify.annotations.Nullable;

/** Builds the Protocol Buffers message of one layer, a feature at a time. For one thread. */
final class LayerMessage {
  // Each of these is a field's number in vector_tile.proto, followed by three bits of wire type.
  private static final int TILE_LAYER = 3 << 3 | 2;
  private static final int LAYER_VERSION = 15 << 3;
  private static final int LAYER_NAME = 1 << 3 | 2;
  private static final int LAYER_FEATURE = 2 << 3 | 2;
  private static final int LAYER_KEY = 3 << 3 | 2;
  private static final int LAYER_VALUE = 4 << 3 | 2;
  private static final int LAYER_EXTENT = 5 << 3;
  private static final int FEATURE_ID = 1 << 3;
  private static final int FEATURE_TAGS = 2 << 3 | 2;
  private static final int FEATURE_TYPE = 3 << 3;
  private static final int FEATURE_GEOMETRY = 4 << 3 | 2;
  private static final int VALUE_STRING = 1 << 3 | 2;
  private static final int VALUE_FLOAT = 2 << 3 | 5;
  private static final int VALUE_DOUBLE = 3 << 3 | 1;
  private static final int VALUE_SIGNED = 6 << 3;
  private static final int VALUE_BOOLEAN = 7 << 3;

  private static final int MOVE_TO = 1;
  private static final int LINE_TO = 2;
  private static final int CLOSE_PATH = 1 << 3 | 7;

  private final ByteBuilder head = new ByteBuilder();
  private final ByteBuilder features = new ByteBuilder();
  private final ByteBuilder values = new ByteBuilder();
  private final Map<Object, Integer> valueNumbers = new HashMap<>(2048);
  private final @Nullable Object[] latestValues;
  private final int[] latestNumbers;
  private final ByteBuilder tags = new ByteBuilder();
  private final ByteBuilder commands = new ByteBuilder();
  private final ByteBuilder message = new ByteBuilder();
  private int commandBytes;

  LayerMessage(String name, List<String> keys) {
    latestValues = new Object[keys.size()];
    latestNumbers = new int[keys.size()];
    putNumber(LAYER_VERSION, 2, head);
    putText(LAYER_NAME, name, head);
    putNumber(LAYER_EXTENT, VectorTile.EXTENT, head);
    keys.forEach(key -> putText(LAYER_KEY, key, head));
  }

  /** Gives the next feature a value. The format has no null, so that is left out. */
  @SuppressWarnings("ReferenceEquality")
  void tag(int key, @Nullable Object value) {
    if (value == null) {
      return;
    }
    // Neighbouring rows often share a dictionary's value, which then needs no hashing.
    if (value != latestValues[key]) {
      Object typed = typed(value);
      int count = valueNumbers.size();
      Integer number = valueNumbers.putIfAbsent(typed, count);
      if (number == null) {
        putValue(typed);
      }
      latestValues[key] = value;
      latestNumbers[key] = number == null ? count : number;
    }
    tags.writeVarint(key);
    tags.writeVarint(latestNumbers[key]);
  }

  /** The value as one of the format's types. A decimal that a double would change becomes text. */
  private static Object typed(Object value) {
    if (value instanceof String
        || value instanceof Double
        || value instanceof Long
        || value instanceof Float
        || value instanceof Boolean) {
      return value;
    }
    if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
      return ((Number) value).longValue();
    }
    if (value instanceof BigDecimal decimal
        && Double.isFinite(decimal.doubleValue())
        && BigDecimal.valueOf(decimal.doubleValue()).compareTo(decimal) == 0) {
      return decimal.doubleValue();
    }
    return AttributeType.format(value);
  }

  private void putValue(Object value) {
    message.clear();
    if (value instanceof Long number) {
      message.write(VALUE_SIGNED);
      message.writeSignedVarint(number);
    } else if (value instanceof Double number) {
      message.write(VALUE_DOUBLE);
      message.writeLong(Double.doubleToLongBits(number));
    } else if (value instanceof Float number) {
      message.write(VALUE_FLOAT);
      message.writeInt(Float.floatToIntBits(number));
    } else if (value instanceof Boolean truth) {
      putNumber(VALUE_BOOLEAN, truth ? 1 : 0, message);
    } else {
      putText(VALUE_STRING, (String) value, message);
    }
    putBytes(LAYER_VALUE, message, values);
  }

  /** Adds a feature with the tags given since the last. The geometry must have a part. */
  void addFeature(long id, TileGeometry geometry) {
    message.clear();
    if (id != TileRows.NO_ID) {
      putNumber(FEATURE_ID, id, message);
    }
    if (tags.size() > 0) {
      putBytes(FEATURE_TAGS, tags, message);
      tags.clear();
    }
    putNumber(FEATURE_TYPE, geometry.type().number(), message);
    putBytes(FEATURE_GEOMETRY, commandsOf(geometry), message);
    commandBytes += commands.size();
    putBytes(LAYER_FEATURE, message, features);
  }

  private ByteBuilder commandsOf(TileGeometry geometry) {
    commands.clear();
    if (geometry.type() == GeomType.POINT) {
      putCommand(MOVE_TO, geometry, 0, geometry.vertices());
      return commands;
    }
    for (int part = 0; part < geometry.parts(); part++) {
      int first = geometry.start(part);
      putCommand(MOVE_TO, geometry, first, first + 1);
      putCommand(LINE_TO, geometry, first + 1, geometry.end(part));
      if (geometry.type() == GeomType.POLYGON) {
        commands.write(CLOSE_PATH);
      }
    }
    return commands;
  }

  private void putCommand(int command, TileGeometry geometry, int first, int end) {
    commands.writeVarint((long) (end - first) << 3 | command);
    int x = first == 0 ? 0 : geometry.x(first - 1);
    int y = first == 0 ? 0 : geometry.y(first - 1);
    for (int vertex = first; vertex < end; vertex++) {
      commands.writeSignedVarint(geometry.x(vertex) - (long) x);
      commands.writeSignedVarint(geometry.y(vertex) - (long) y);
      x = geometry.x(vertex);
      y = geometry.y(vertex);
    }
  }

  /** The part of the {@link #size} that geometries take. */
  int commandBytes() {
    return commandBytes;
  }

  int size() {
    return head.size() + features.size() + values.size();
  }

  /** Adds the layer to a tile, unless it has no features. */
  void writeTo(ByteBuilder tile) {
    if (features.size() > 0) {
      putNumber(TILE_LAYER, size(), tile);
      tile.write(head);
      tile.write(features);
      tile.write(values);
    }
  }

  private static void putNumber(int field, long number, ByteBuilder out) {
    out.write(field);
    out.writeVarint(number);
  }

  private static void putText(int field, String text, ByteBuilder out) {
    byte[] bytes = text.getBytes(UTF_8);
    putNumber(field, bytes.length, out);
    out.write(bytes);
  }

  private static void putBytes(int field, ByteBuilder bytes, ByteBuilder out) {
    putNumber(field, bytes.size(), out);
    out.write(bytes);
  }
}
