package org.inlay.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.util.function.Consumer;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.feature.simple.SimpleFeatureBuilder;
import org.locationtech.jts.geom.Envelope;
import org.wololo.flatgeobuf.GeometryConversions;
import org.wololo.flatgeobuf.HeaderMeta;
import org.wololo.flatgeobuf.PackedRTree;
import org.wololo.flatgeobuf.generated.ColumnType;
import org.wololo.flatgeobuf.generated.Feature;

/** FlatGeobuf through its own Java library, on a file that is mapped into memory once. */
final class FlatGeobufTiles implements TileReader {
  private final Features features;
  private final ByteBuffer file;
  private final HeaderMeta header;
  private final int rows;
  private final int firstFeature;

  FlatGeobufTiles(Path path, Input input) throws IOException {
    features = new Features(input);
    try (FileChannel channel = FileChannel.open(path)) {
      if (channel.size() > Integer.MAX_VALUE) {
        throw new IOException(path + ": over 2 GiB, too large to map; leave it out with --only");
      }
      file = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
    }
    header = HeaderMeta.read(file.order(ByteOrder.LITTLE_ENDIAN));
    rows = Math.toIntExact(header.featuresCount);
    firstFeature = header.offset + (int) PackedRTree.calcSize(rows, header.indexNodeSize);
  }

  @Override
  public void read(Envelope tile, boolean allAttributes, Consumer<SimpleFeature> sink) {
    SimpleFeatureBuilder builder = features.builder(allAttributes);
    ByteBuffer own = file.duplicate().order(ByteOrder.LITTLE_ENDIAN);
    for (var hit : PackedRTree.search(own, header.offset, rows, header.indexNodeSize, tile)) {
      int afterLength = firstFeature + (int) hit.offset + Integer.BYTES;
      Feature feature = Feature.getRootAsFeature(own.position(afterLength));
      builder.add(GeometryConversions.deserialize(feature.geometry(), header.geometryType));
      if (allAttributes) {
        addProperties(feature.propertiesAsByteBuffer(), builder);
      }
      sink.accept(builder.buildFeature(features.id(hit.index)));
    }
  }

  /** The library leaves properties to its caller: each is a column number and then a value. */
  private void addProperties(ByteBuffer properties, SimpleFeatureBuilder builder) {
    while (properties.hasRemaining()) {
      int column = properties.getShort();
      builder.set(
          column + 1,
          switch (header.columns.get(column).type) {
            case ColumnType.Bool -> properties.get() != 0;
            case ColumnType.Int -> properties.getInt();
            case ColumnType.Double -> properties.getDouble();
            case ColumnType.DateTime -> Timestamp.valueOf(text(properties).replace('T', ' '));
            default -> text(properties);
          });
    }
  }

  private static String text(ByteBuffer properties) {
    byte[] bytes = new byte[properties.getInt()];
    properties.get(bytes);
    return new String(bytes, UTF_8);
  }
}
