package org.inlay.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.Date;
import java.util.SplittableRandom;
import java.util.StringTokenizer;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.geotools.api.feature.simple.SimpleFeature;
import org.inlay.core.parquet.Varints;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

/**
 * Consumes the answers to a benchmark's requests, so that contenders can be checked against each
 * other. While checking, it sums them into a digest that ignores the order of rows and the
 * direction of rings. While timing, it only touches every value, so that none can stay lazy.
 */
final class Tally {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String COORDINATES = "/geometry/coordinates";
  private static final Pattern ISO_TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[0-9:.]+");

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

  /** The size of a vector tile, which has at most one layer here, is its number of features. */
  void addVectorTile(byte[] tile) {
    ByteBuffer in = ByteBuffer.wrap(tile);
    for (boolean inLayer = false; checking && in.hasRemaining(); inLayer = true) {
      long tag = Varints.read(in);
      long numberOrLength = Varints.read(in);
      if (inLayer && (tag & 7) == 2) {
        size += tag >> 3 == 2 ? 1 : 0;
        in.position(in.position() + (int) numberOrLength);
      }
    }
  }

  /** A document is checked by the number of coordinates of each feature. */
  void addGeoJson(byte[] document) throws IOException {
    if (checking) {
      JSON.readTree(document).get("features").forEach(f -> addRow(numbers(f.at(COORDINATES))));
    }
  }

  private static long numbers(JsonNode node) {
    return node.isNumber() ? 1 : node.valueStream().mapToLong(Tally::numbers).sum();
  }

  void addGml(byte[] document) throws XMLStreamException {
    if (checking) {
      XMLStreamReader xml =
          XMLInputFactory.newDefaultFactory()
              .createXMLStreamReader(new ByteArrayInputStream(document));
      long numbers = 0;
      while (xml.hasNext()) {
        xml.next();
        if (xml.isStartElement() && xml.getLocalName().matches("pos|posList")) {
          numbers += new StringTokenizer(xml.getElementText()).countTokens();
        } else if (xml.isEndElement() && xml.getLocalName().equals("member")) {
          addRow(numbers);
          numbers = 0;
        }
      }
    }
  }

  void include(Tally other) {
    size += other.size;
    digest += other.digest;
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

  private static long hash(@Nullable Object value) {
    if (value == null || value.equals("")) {
      // A Shapefile cannot tell them apart.
      return 0;
    }
    if (value instanceof String text && (text.startsWith("[") || text.startsWith("{"))) {
      return mix(parse(text).hashCode());
    }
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
    if (value instanceof String text && ISO_TIME.matcher(text).matches()) {
      // The FlatGeobuf store leaves a time as text.
      return mix(LocalDate.parse(text.substring(0, text.indexOf('T'))).toEpochDay());
    }
    if (value instanceof Number number) {
      // The last digits of an average depend on the order of summing.
      return mix(Math.round(number.doubleValue() * 1e6));
    }
    return mix(value.hashCode());
  }

  /** PostgreSQL spaces JSON and orders its keys in its own way. */
  private static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static long mix(long value) {
    return new SplittableRandom(value).nextLong();
  }
}
