package org.inlay.benchmarks;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Date;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import javax.imageio.ImageIO;
import org.geotools.api.feature.simple.SimpleFeature;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

/**
 * Consumes answers. While checking, it sums them into a digest that ignores the order of rows and
 * the direction of rings. While timing, it only touches every value, so that none can stay lazy.
 */
final class Tally {
  private final boolean checking;
  private long size;
  private long digest;

  private Tally(boolean checking) {
    this.checking = checking;
  }

  static Tally checking() {
    return new Tally(true);
  }

  static Tally timing() {
    return new Tally(false);
  }

  /** A map's query may return near misses, which the check leaves out as the renderer would. */
  void addDrawn(SimpleFeature feature, Envelope tile) {
    Geometry geometry = (Geometry) feature.getDefaultGeometry();
    if (!checking || geometry.intersects(geometry.getFactory().toGeometry(tile))) {
      add(feature);
    }
  }

  void add(SimpleFeature feature) {
    long row = 0;
    for (int i = 0; i < feature.getAttributeCount(); i++) {
      Object value = feature.getAttribute(i);
      if (checking) {
        row += hash(value);
      } else if (value instanceof Geometry geometry) {
        row += geometry.getNumPoints();
      } else if (value != null) {
        row++;
      }
    }
    addRow(row);
  }

  void addValues(Object... values) {
    long row = 0;
    for (Object value : values) {
      row += hash(value);
    }
    addRow(row);
  }

  /** A picture's size is the number of pixels that it paints. */
  void addPicture(byte[] png) throws IOException {
    if (checking) {
      BufferedImage image = ImageIO.read(new ByteArrayInputStream(png));
      int width = image.getWidth();
      for (int pixel : image.getRGB(0, 0, width, image.getHeight(), null, 0, width)) {
        size += pixel >>> 24 == 0 ? 0 : 1;
      }
    }
  }

  long size() {
    return size;
  }

  long digest() {
    return digest;
  }

  private void addRow(long row) {
    size++;
    digest += checking ? mix(row) : row;
  }

  private static long hash(Object value) {
    if (value instanceof Geometry geometry) {
      long sum = 0;
      for (Coordinate vertex : geometry.getCoordinates()) {
        sum += mix(mix(Double.doubleToLongBits(vertex.x)) + Double.doubleToLongBits(vertex.y));
      }
      return sum;
    }
    if (value instanceof Date date) {
      // A Shapefile keeps the day only.
      return mix(TimeUnit.MILLISECONDS.toDays(date.getTime()));
    }
    if (value instanceof Number number) {
      // The last digits of an average depend on the order of summing.
      return mix(Math.round(number.doubleValue() * 1e6));
    }
    return mix(value.hashCode());
  }

  private static long mix(long value) {
    return new SplittableRandom(value).nextLong();
  }
}
