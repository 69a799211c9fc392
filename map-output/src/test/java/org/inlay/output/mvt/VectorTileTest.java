package org.inlay.output.mvt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.geotools.geometry.jts.ReferencedEnvelope;
import org.geotools.referencing.CRS;
import org.inlay.core.geometry.Box;
import org.inlay.core.geometry.FlatGeometry;
import org.inlay.core.geometry.Wkb;
import org.inlay.output.mvt.TileDecoder.Feature;
import org.inlay.output.screen.Viewport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.io.WKBWriter;
import org.locationtech.jts.io.WKTReader;

/** The tile here covers 0 to 4096 both ways, so a unit is a metre, and only y is turned over. */
class VectorTileTest {
  private static final GeometryFactory FACTORY = new GeometryFactory();
  private static final Geometry BUFFERED = FACTORY.toGeometry(new Envelope(-64, 4160, -64, 4160));
  private static final double CLOSE = 10_000;
  private static final double FAR = 1_000_000;

  private final SplittableRandom random = new SplittableRandom(19);

  private static byte[] encode(List<Geometry> shapes, double scale) throws Exception {
    var crs = CRS.decode("EPSG:3857");
    var viewport =
        new Viewport(
            new ReferencedEnvelope(0, 4096, 0, 4096, crs),
            4096,
            4096,
            crs,
            64,
            false,
            Box.EVERYWHERE);
    TileLayer.Source rows = (screen, thinned) -> new Rows(shapes);
    return VectorTile.encode(
        List.of(new TileLayer("layer", List.of("name", "kind"), viewport, 64, rows)), scale);
  }

  /** Each row has a name of its own, and one of five kinds. */
  private static final class Rows implements TileRows {
    private final List<Geometry> shapes;
    private int row = -1;

    Rows(List<Geometry> shapes) {
      this.shapes = shapes;
    }

    @Override
    public boolean next() {
      return ++row < shapes.size();
    }

    @Override
    public long id() {
      return row;
    }

    @Override
    public Object value(int key) {
      return key == 0 ? "The name of the row whose number is " + row : row % 5;
    }

    @Override
    public FlatGeometry shape() {
      return new FlatGeometry().read(Wkb.of(new WKBWriter().write(shapes.get(row))));
    }

    @Override
    public void close() {}
  }

  private static List<Feature> decode(String wkt) throws Exception {
    return TileDecoder.features(encode(List.of(new WKTReader().read(wkt)), CLOSE));
  }

  @Test
  void polygonsAreValidAndKeepTheirAreaHoweverTheyAreCutAndRounded() throws Exception {
    List<Geometry> shapes = new ArrayList<>();
    for (int i = 0; i < 600; i++) {
      double radius = Math.pow(2, random.nextDouble(-2, 12));
      Coordinate centre =
          new Coordinate(random.nextDouble(-200, 4300), random.nextDouble(-200, 4300));
      Geometry star = star(centre, radius);
      Geometry shape = i % 2 == 0 ? star : star.difference(star(centre, radius / 2));
      shapes.add(i % 3 == 0 ? shape.reverse() : shape);
    }
    double[] areas = new double[shapes.size()];
    for (Feature feature : TileDecoder.features(encode(shapes, CLOSE))) {
      assertThat(feature.geometry().isValid()).as("%s", feature).isTrue();
      assertThat(BUFFERED.covers(feature.geometry())).as("%s", feature).isTrue();
      areas[(int) feature.id()] = feature.geometry().getArea();
    }
    for (int i = 0; i < areas.length; i++) {
      Geometry inside = shapes.get(i).intersection(BUFFERED);
      assertThat(areas[i] > 0).as("%s is there", inside).isEqualTo(!inside.isEmpty());
      assertThat(areas[i]).isCloseTo(inside.getArea(), within(1 + inside.getLength()));
    }
  }

  private Geometry star(Coordinate centre, double radius) {
    Coordinate[] ring = new Coordinate[random.nextInt(4, 70)];
    for (int i = 0; i < ring.length - 1; i++) {
      double angle = 2 * Math.PI * i / (ring.length - 1);
      double reach = radius * random.nextDouble(0.1, 1);
      ring[i] =
          new Coordinate(centre.x + reach * Math.cos(angle), centre.y + reach * Math.sin(angle));
    }
    ring[ring.length - 1] = ring[0];
    return FACTORY.createPolygon(ring);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          LINESTRING (-500 96, 500 96, 500 9000)      | LINESTRING (-64 4000, 500 4000, 500 -64)
          LINESTRING (7.1 95.8, 7.2 95.9)             | LINESTRING (7 4000, 8 4001)
          MULTIPOINT (1 96, 9000 0, 2 96)             | MULTIPOINT (1 4000, 2 4000)
          POLYGON ((0 96, 20 76, 20 96, 0 76, 0 96))  | MULTIPOLYGON (((0 4000, 10 4010, 0 4020, 0 4000)), ((20 4000, 10 4010, 20 4020, 20 4000)))
          """)
  void shapesAreClippedAndNeverVanish(String given, String expected) throws Exception {
    assertThat(decode(given))
        .map(feature -> feature.geometry().norm())
        .containsExactly(new WKTReader().read(expected).norm());
  }

  @Test
  void anArchipelagoIsValidAndKeepsItsIslets() throws Exception {
    List<Geometry> islands = new ArrayList<>(scatter(5000, 2, 2.5, 0));
    islands.add(star(new Coordinate(3000, 2000), 900));
    Geometry archipelago = FACTORY.buildGeometry(islands);
    List<Feature> features = TileDecoder.features(encode(List.of(archipelago), FAR));

    assertThat(features).singleElement().matches(feature -> feature.geometry().isValid());
    assertThat(features.get(0).geometry().getNumGeometries()).isBetween(4500, 5000);
  }

  @Test
  void aTileInAHoleIsEmpty() throws Exception {
    assertThat(
            decode(
                "POLYGON ((-9e3 -9e3, 9e3 -9e3, 9e3 9e3, -9e3 9e3, -9e3 -9e3),"
                    + " (-8e3 -8e3, 8e3 -8e3, 8e3 8e3, -8e3 8e3, -8e3 -8e3))"))
        .isEmpty();
  }

  @Test
  void aCollectionMakesAFeatureOfEachType() throws Exception {
    assertThat(decode("GEOMETRYCOLLECTION (LINESTRING (0 0, 9 9), POINT (1 1), POINT (2 2))"))
        .map(
            feature ->
                feature.geometry().getDimension() + " " + feature.geometry().getNumGeometries())
        .containsExactly("0 2", "1 1");
  }

  /** Shapes of one size, spread evenly over the tile from some x on. */
  private List<Geometry> scatter(int count, int dimension, double size, double west) {
    return Stream.generate(
            () -> {
              double x = random.nextDouble(west, 4096);
              double y = random.nextDouble(4096);
              Coordinate[] diagonal = {new Coordinate(x, y), new Coordinate(x + size, y + size)};
              return switch (dimension) {
                case 0 -> FACTORY.createPoint(diagonal[0]);
                case 1 -> FACTORY.createLineString(diagonal);
                default -> FACTORY.toGeometry(new Envelope(diagonal[0], diagonal[1]));
              };
            })
        .limit(count)
        .toList();
  }

  @Test
  void aCloseTileHoldsEveryRow() throws Exception {
    assertThat(TileDecoder.features(encode(scatter(30_000, 2, 0.1, 0), CLOSE)))
        .hasSize(30_000)
        .allMatch(feature -> feature.id() >= 0 && feature.tags() == 2);
  }

  /** The western half has the same rows in both tiles, and only one has a crowd in the east. */
  @ParameterizedTest
  @CsvSource({"0, 0, 100000", "1, 3, 100000", "2, 0.2, 100000", "2, 6, 12000", "1, 60, 30000"})
  void aCrowdDoesNotThinTheRestOfItsTile(int dimension, double size, int crowd) throws Exception {
    List<Geometry> shapes = new ArrayList<>(scatter(3000, dimension, size, 0));
    List<Feature> sparse = TileDecoder.features(encode(shapes, FAR));
    shapes.addAll(scatter(crowd, dimension, size, 2200));
    byte[] tile = encode(shapes, FAR);
    List<Feature> crowded = TileDecoder.features(tile);

    assertThat(sparse).hasSize(3000);
    assertThat(tile).hasSizeLessThanOrEqualTo(500_000);
    assertThat(crowded)
        .allMatch(feature -> feature.geometry().isValid())
        .allMatch(feature -> feature.tags() == (feature.id() < 0 ? 1 : 2))
        .anyMatch(feature -> feature.id() < 0);
    assertThat(squaresWithVertices(crowded, 0))
        .isCloseTo(squaresWithVertices(sparse, 0), withinPercentage(5));
    assertThat(squaresWithVertices(crowded, 2048)).isGreaterThan(64 * 128 * 2 / 3);
  }

  private static int squaresWithVertices(List<Feature> features, int west) {
    Set<List<Integer>> squares = new HashSet<>();
    for (Feature feature : features) {
      for (Coordinate vertex : feature.geometry().getCoordinates()) {
        if (vertex.x >= west && vertex.x < west + 2048) {
          squares.add(List.of((int) vertex.x / 32, (int) vertex.y / 32));
        }
      }
    }
    return squares.size();
  }

  @ParameterizedTest
  @CsvSource({"0.5, 150000", "3000, 20000"})
  void aFarTileIsNeverHuge(double size, int count) throws Exception {
    assertThat(encode(scatter(count, 2, size, 0), FAR)).hasSizeBetween(100_000, 500_000);
  }
}
