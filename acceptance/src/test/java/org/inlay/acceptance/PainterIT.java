package org.inlay.acceptance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.inlay.acceptance.PicturePairs.LARGE;
import static org.inlay.acceptance.PicturePairs.TINY;
import static org.inlay.acceptance.RandomStyle.css;
import static org.inlay.acceptance.RandomStyle.function;
import static org.inlay.acceptance.RandomStyle.literal;
import static org.inlay.acceptance.RandomStyle.property;
import static org.inlay.acceptance.RandomStyle.sld;
import static org.inlay.acceptance.RandomStyle.tag;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.inlay.rest.GeoServerRest;
import org.inlay.testkit.PostgisCopy;
import org.inlay.testkit.Postgres;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The painter against GeoServer's renderer, which draws every row of the same layer when a request
 * has a limit on rows. The pairs are kept in {@code target/pictures}, the painter's on the left.
 * {@code -Dinlay.styles=N} generates more styles.
 */
class PainterIT {
  private static final String WORKSPACE = "painter";
  private static final int STYLES = Integer.getInteger("inlay.styles", 8);

  /**
   * Views of the town: one where a house has 3 to 20 pixels, and two where most have less than 1.
   */
  private static final String NEAR = "srs=EPSG:3857 bbox=1112500,6445500,1114000,6447000";

  private static final String FAR = "srs=EPSG:3857 bbox=1095000,6428000,1131000,6464000";
  private static final String FAR_DEGREES = "srs=EPSG:4326 bbox=9.85,49.85,10.15,50.15";

  /** A town around 10 E, 50 N, of shapes with a place, a size and a direction. */
  private static final String TOWN =
      """
      SELECT n, (hash(n, 1) %% 8)::INTEGER AS kind, nullif(hash(n, 2) %% 101, 7) / 10 AS amount,
             printf('#%%06x', hash(n %% 40) %% 16777216) AS colour, %s::GEOMETRY AS geometry
      FROM (SELECT n, x, y, size * cos(n * n) AS u, size * sin(n * n) AS v
            FROM (SELECT n, 0.025 * ln((1 + hash(md5(n::VARCHAR)) %% 99991) / 99991) AS reach,
                         10 + reach * cos(n) AS x, 50 + reach * sin(n) / 1.5 AS y,
                         0.0002 * (1 + n %% 5) AS size FROM range(%d) a(n)))""";

  private static final Map<String, String> ROWS =
      Map.of(
          "Point",
          TOWN.formatted("format('POINT ({} {})', x, y)", 2000),
          "Line",
          TOWN.formatted(
              """
              ('LINESTRING (' || list_aggregate([format('{} {}', x + t * u + v * sin(t * n), y + t * v / 1.5)
                 FOR t IN range(if(n % 50 = 0, 60, 2 + n % 2))], 'string_agg', ', ') || ')')""",
              2000),
          "Polygon",
          TOWN.formatted(
              """
              format('POLYGON (({0} {1}, {2} {3}, {4} {5}, {6} {7}, {0} {1}){8})',
                x, y, x + u, y + v / 1.5, x + u - v, y + (u + v) / 1.5, x - v / 2, y + u / 3,
                if(n % 5 < 4, '', format(', ({0} {1}, {2} {3}, {4} {5}, {0} {1})',
                  x + (u - v) / 6, y + (u + v) / 9, x + u * 0.8 - v / 6, y + v * 0.53 + u / 9,
                  x + (u - v) * 0.7, y + (u + v) * 0.46)))""",
              4000));

  private static final List<String> KINDS = List.of("Point", "Line", "Polygon");
  private static final String RED = css("fill", "#d03020");
  private static final String BLUE = css("stroke", "#2040a0");

  private static GeoServerRest rest;
  private static int styles;

  private final PicturePairs pairs = new PicturePairs();

  @BeforeAll
  static void publish() throws Exception {
    rest = Server.geoserver().rest();
    for (var rows : ROWS.entrySet()) {
      Path source = Datasets.path("source_town_" + rows.getKey());
      Datasets.write(rows.getValue(), source, "");
      Datasets.partition(source, "town" + rows.getKey(), 1);
    }
    for (String name : List.of("townPoint", "townLine", "townPolygon", "countries", "plots")) {
      rest.putStore(WORKSPACE, name, Server.parameters(Datasets.path(name)));
      rest.putLayer(WORKSPACE, name, name, Map.of("nativeName", name));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Point", "Line", "Polygon"})
  void generatedStyles(String kind) throws Exception {
    for (int seed = 0; seed < STYLES; seed++) {
      // The renderer cuts symbols off at the border unless it is told how large they can be.
      String map =
          "town%s buffer=20 styles=%s ".formatted(kind, style(new RandomStyle(seed, kind).next()));
      compare(map + NEAR, LARGE);
      compare(map + (seed % 2 == 0 ? FAR : FAR_DEGREES), kind.equals("Point") ? LARGE : TINY);
    }
    pairs.keepAndAssert("generated-" + kind);
  }

  @Test
  void chosenStyles() throws Exception {
    for (String kind : KINDS) {
      for (String style : List.of("", "generic")) {
        compare("town%s styles=%s %s".formatted(kind, style, NEAR), LARGE);
      }
    }
    String casing = rule("Line", stroke("#303030", 7));
    String road = rule("Line", stroke("#ffd040", 4));
    compare("townLine styles=" + style(sld(casing, road)) + " " + NEAR, LARGE);
    String metres =
        road.replace(
            "<LineSymbolizer>",
            "<LineSymbolizer uom='http://www.opengeospatial.org/se/units/metre'>");
    compare("townLine styles=" + style(sld(metres.replace(">4<", ">30<"))) + " " + NEAR, LARGE);
    String steps =
        literal("#ffffb2") + literal(3) + literal("#fd8d3c") + literal(7) + literal("#bd0026");
    String graded = tag("Fill", css("fill", function("Categorize", property("amount") + steps)));
    compare("townPolygon styles=" + style(sld(rule("Polygon", graded))) + " " + NEAR, LARGE);
    String label = tag("TextSymbolizer", tag("Label", property("kind")));
    String labelled = rule("Polygon", tag("Fill", RED)).replace("</Rule>", label + "</Rule>");
    compare("townPolygon styles=" + style(sld(labelled)) + " " + NEAR, LARGE);
    String dashed =
        tag("Stroke", BLUE + css("stroke-dasharray", "8 4") + css("stroke-dashoffset", "3"));
    compare(
        "countries styles="
            + style(sld(rule("Polygon", dashed)))
            + " srs=EPSG:4326 bbox=0,40,20,60",
        LARGE);
    compare("countries styles=point srs=EPSG:4326 bbox=-20,0,60,80", LARGE);
    String base =
        rule("Line", tag("Stroke", BLUE))
            + "<VendorOption name='composite'>multiply</VendorOption>";
    String mixed = "townPolygon,townLine,townPoint styles=," + style(sld(base)) + ", " + NEAR;
    compare(mixed, LARGE);
    pairs.keepAndAssert("chosen");
  }

  /**
   * For most stores the renderer generalises its own stand-in for a tiny polygon, to a triangle in
   * one tile and to a line in the next, as rounding has it. Only for a database does it stay whole.
   */
  @Test
  void tinyFeaturesAreDrawnAsFromPostgis() throws Exception {
    assumeTrue(Postgres.programs().isPresent(), "skipped: PostGIS is not installed");
    rest.putStore(WORKSPACE, "postgis", Postgres.shared().parameters(false));
    for (String kind : KINDS) {
      String table = "painted_" + kind.toLowerCase(Locale.ROOT);
      PostgisCopy.load(Postgres.shared(), table, Datasets.path("town" + kind), 4326);
      rest.putLayer(WORKSPACE, "postgis", table, Map.of("srs", "EPSG:4326"));
      String filled = style(sld(rule("Polygon", tag("Fill", css("fill", property("colour"))))));
      for (String style : List.of("", kind.equals("Polygon") ? filled : "generic")) {
        for (String view : List.of(FAR, FAR_DEGREES)) {
          String map = " styles=" + style + " " + view;
          pairs.add(kind + map, painted("town" + kind + map), get(table + map).image(), TINY);
        }
      }
    }
    pairs.keepAndAssert("tiny");
  }

  @Test
  void limitsOnTimeAndMemoryHold() throws Exception {
    String slow = "townPolygon,townLine,townPoint width=3000 height=3000 " + NEAR;
    assertThat(get(slow + " format_options=timeout:20").text()).contains("more time than allowed");
    String scanning =
        "townPolygon CQL_FILTER=area(buffer(bufferWithSegments(geometry,1,100),1))<0 " + NEAR;
    assertThat(get(scanning + " format_options=timeout:50").text())
        .as("in a scan")
        .contains("more time than allowed");
    assertThat(isPainted(get("townPolygon " + NEAR))).as("after being interrupted").isTrue();

    String settings = "rest/services/wms/workspaces/" + WORKSPACE + "/settings";
    String limit =
        tag("wms", tag("name", "WMS") + tag("enabled", true) + tag("maxRequestMemory", 1500));
    rest.client().send("PUT", settings, "application/xml", limit);
    try {
      assertThat(isPainted(get("townPolygon " + NEAR))).isTrue();
      Answer withoutCanvas = get("townPolygon width=512 height=512 " + NEAR);
      assertThat(withoutCanvas.image().getWidth()).isEqualTo(512);
      assertThat(isPainted(withoutCanvas)).isFalse();
      assertThat(get("townPolygon width=700 height=700 " + NEAR).text()).contains("maximum memory");
    } finally {
      rest.client().send("DELETE", settings, "application/xml", "");
    }
  }

  @Test
  void projectionsDensitiesAndGroups() throws Exception {
    for (String view :
        List.of(
            "srs=EPSG:4326 bbox=90,-90,270,90",
            "srs=EPSG:4326 bbox=-500,-100,400,100 width=512 height=128",
            "version=1.3.0 crs=EPSG:4326 bbox=30,-10,70,30",
            "srs=EPSG:3857 bbox=-20037508,-20037508,20037508,20037508",
            "srs=EPSG:3857 bbox=15000000,-6000000,31000000,10000000",
            "srs=EPSG:3857 bbox=15000000,-6000000,31000000,10000000 format_options=mapWrapping:false")) {
      compare("countries " + view, LARGE);
    }
    compare("plots srs=EPSG:32633 bbox=499000,5799000,511000,5811000", LARGE);
    compare("plots srs=EPSG:4326 bbox=14.98,52.3,15.2,52.5", LARGE);
    compare("plots srs=EPSG:3857 bbox=1668000,6860000,1690000,6882000", LARGE);
    compare("plots srs=EPSG:4326 bbox=-180,-90,180,90 width=2048 height=1024", TINY);
    compare("townPoint,townLine,townPolygon format_options=dpi:240 " + NEAR, LARGE);
    compare("townPolygon,townLine transparent=false bgcolor=0xe0f0ff " + NEAR, LARGE);
    rest.client()
        .send(
            "POST",
            "rest/workspaces/" + WORKSPACE + "/layergroups",
            "application/xml",
            tag(
                "layerGroup",
                tag("name", "town")
                    + tag("layers", tag("layer", "townPolygon") + tag("layer", "townPoint"))));
    compare("town " + NEAR, LARGE);
    pairs.keepAndAssert("projections");
  }

  /** Tiles, plain and cut from a metatile, make up the picture of one large map. */
  @ParameterizedTest
  @ValueSource(strings = {"Point", "Line", "Polygon"})
  void neighbouringTilesHaveNoSeams(String kind) throws Exception {
    String wide =
        tag("Stroke", BLUE + css("stroke-opacity", "0.6") + css("stroke-width", property("kind")));
    String mark = tag("Mark", tag("WellKnownName", "circle") + tag("Fill", RED));
    String graphic =
        tag("Graphic", mark + tag("Size", tag("o:Mul", property("kind") + literal(4))));
    String body =
        kind.equals("Point") ? graphic : kind.equals("Line") ? wide : tag("Fill", RED) + wide;
    String map = "town%s styles=%s srs=EPSG:3857 ".formatted(kind, style(sld(rule(kind, body))));
    BufferedImage whole =
        painted(map + "width=512 height=512 bbox=1112000,6445000,1114000,6447000");
    for (String tiling : List.of("", " tiled=true tilesOrigin=1112000,6445000")) {
      BufferedImage tiles = new BufferedImage(512, 512, BufferedImage.TYPE_INT_ARGB);
      for (int tile = 0; tile < 4; tile++) {
        int west = 1112000 + 1000 * (tile % 2);
        int north = 6447000 - 1000 * (tile / 2);
        String box = "bbox=%d,%d,%d,%d".formatted(west, north - 1000, west + 1000, north);
        tiles
            .createGraphics()
            .drawImage(get(map + box + tiling).image(), 256 * (tile % 2), 256 * (tile / 2), null);
      }
      pairs.add(
          "upright seam" + tiling,
          tiles.getSubimage(252, 0, 8, 512),
          whole.getSubimage(252, 0, 8, 512),
          LARGE / 10);
      pairs.add(
          "level seam" + tiling,
          tiles.getSubimage(0, 252, 512, 8),
          whole.getSubimage(0, 252, 512, 8),
          LARGE / 10);
    }
    pairs.keepAndAssert("seams-" + kind);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Point", "Line", "Polygon"})
  void everyClassIsPresent(String kind) throws Exception {
    int[] colours = IntStream.range(0, 8).map(i -> 0xff000000 | (0x1f2f17 * i)).toArray();
    String rules =
        IntStream.range(0, 8)
            .mapToObj(i -> classRule(kind, i, "#%06x".formatted(colours[i] & 0xffffff)))
            .collect(joining());
    for (String view : List.of(NEAR, FAR)) {
      BufferedImage map = painted("town%s styles=%s %s".formatted(kind, style(sld(rules)), view));
      assertThat(map.getRGB(0, 0, 256, 256, null, 0, 256)).contains(colours);
    }
  }

  private static String classRule(String kind, int number, String colour) {
    String body =
        kind.equals("Point")
            ? tag("Graphic", tag("Mark", tag("Fill", css("fill", colour))) + tag("Size", 3))
            : stroke(colour, 3);
    String filter = tag("o:Filter", tag("o:PropertyIsEqualTo", property("kind") + literal(number)));
    return tag("Rule", filter + tag(kind + "Symbolizer", body));
  }

  @Test
  void whatThePainterCannotDrawIsLeftToTheRenderer() throws Exception {
    String hatch =
        tag("Graphic", tag("Mark", tag("WellKnownName", "shape://slash") + tag("Stroke", BLUE)));
    String multiplied =
        rule("Polygon", tag("Fill", RED))
            + "<VendorOption name='composite'>multiply</VendorOption>";
    for (String map :
        List.of(
            "townPolygon styles="
                + style(sld(rule("Polygon", tag("Fill", tag("GraphicFill", hatch)))))
                + " "
                + NEAR,
            "townPolygon styles=" + style(sld(multiplied)) + " " + NEAR,
            "townLine styles="
                + style(sld(rule("Line", tag("Stroke", BLUE) + tag("PerpendicularOffset", 4))))
                + " "
                + NEAR,
            "townLine angle=30 " + NEAR,
            "townLine format_options=antialias:none " + NEAR,
            "countries srs=EPSG:3035 bbox=2000000,1000000,7000000,6000000")) {
      Answer answer = get(map);
      assertThat(isPainted(answer)).as(map).isFalse();
      pairs.add(map, answer.image(), rendered(map), LARGE);
    }
    pairs.keepAndAssert("renderer");
  }

  private static String stroke(String colour, int width) {
    return tag(
        "Stroke",
        css("stroke", colour) + css("stroke-width", "" + width) + css("stroke-linecap", "round"));
  }

  private static String rule(String kind, String body) {
    return tag("Rule", tag(kind + "Symbolizer", body));
  }

  private static String style(String sld) throws Exception {
    String name = "style" + styles++;
    rest.putStyle(WORKSPACE, name, sld);
    return name;
  }

  private void compare(String map, double tolerance) throws Exception {
    pairs.add(map, painted(map), rendered(map), tolerance);
  }

  private static BufferedImage painted(String map) throws Exception {
    Answer answer = get(map);
    BufferedImage image = answer.image();
    assertThat(isPainted(answer)).as("the painter drew " + map).isTrue();
    return image;
  }

  private static BufferedImage rendered(String map) throws Exception {
    Answer answer = get(map + " maxFeatures=1000000");
    assertThat(isPainted(answer)).as("the painter drew the reference for " + map).isFalse();
    return answer.image();
  }

  /** Only a painted map goes through Inlay's PNG writer, which has a zlib header of its own. */
  private static boolean isPainted(Answer png) {
    return Arrays.equals(
        png.response().body(), 37, 43, new byte[] {'I', 'D', 'A', 'T', 0x78, 1}, 0, 6);
  }

  /** A map is given as its layers and then other parameters, with spaces between. */
  private static Answer get(String map) throws Exception {
    String size = map.contains("width=") ? "" : " width=256 height=256";
    return Answer.map(rest.service(WORKSPACE, "wms"), ("layers=" + map + size).split(" "));
  }
}
