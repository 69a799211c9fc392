package org.inlay.benchmarks;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static org.inlay.benchmarks.Report.INLAY;

import java.awt.Color;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The maps that every contender draws of an input: its zooms, styles, sizes and clients. */
record MapCases(Input input) {
  static final String MAPS = "GetMap, ms";
  static final String SHARED_MAPS = "GetMap, " + Stopwatch.CLIENTS + " clients, ms";

  private static final String EMPTY = "empty map";
  private static final String LARGE = ", 1,024 px";
  private static final int TILES = 6;
  private static final int TILE_PIXELS = 256;
  static final List<Integer> TOWN_ZOOMS = List.of(5, 8, 10, 12, 14, 16, 18);
  private static final List<Integer> SHARED_TOWN_ZOOMS = List.of(10, 12, 14);
  private static final int LARGE_ZOOM = 14;

  /** In the South Pacific, where no input has anything. */
  private static final Tile NOWHERE = new Tile(14, 2000, 11000);

  /** The name of the input's categorised style. */
  String style() {
    return input + "-classes";
  }

  /** A rule for each class of building, with the symbolizer of GeoServer's default style. */
  String sld() {
    String symbolizer =
        switch (input.geometryType) {
          case "Point" ->
              "<PointSymbolizer><Graphic><Mark><WellKnownName>circle</WellKnownName><Fill>"
                  + "<CssParameter name='fill'>#%2$06x</CssParameter></Fill></Mark><Size>6</Size>"
                  + "</Graphic></PointSymbolizer>";
          case "LineString" ->
              "<LineSymbolizer><Stroke><CssParameter name='stroke'>#%2$06x</CssParameter></Stroke>"
                  + "</LineSymbolizer>";
          default ->
              "<PolygonSymbolizer><Fill><CssParameter name='fill'>#%2$06x</CssParameter></Fill>"
                  + "<Stroke><CssParameter name='stroke'>#%3$06x</CssParameter></Stroke>"
                  + "</PolygonSymbolizer>";
        };
    String rule =
        "<Rule><o:Filter><o:PropertyIsEqualTo><o:PropertyName>class</o:PropertyName>"
            + "<o:Literal>%1$s</o:Literal></o:PropertyIsEqualTo></o:Filter>"
            + symbolizer
            + "</Rule>";
    List<String> classes = Buildings.CLASSES;
    return IntStream.range(0, classes.size())
        .mapToObj(
            i -> {
              int colour = Color.HSBtoRGB((float) i / classes.size(), 0.7f, 0.9f) & 0xffffff;
              return rule.formatted(classes.get(i), colour, (colour >> 1) & 0x7f7f7f);
            })
        .collect(
            joining(
                "",
                "<StyledLayerDescriptor version='1.0.0' xmlns='http://www.opengis.net/sld'"
                    + " xmlns:o='http://www.opengis.net/ogc'><NamedLayer><Name>classes</Name>"
                    + "<UserStyle><FeatureTypeStyle>",
                "</FeatureTypeStyle></UserStyle></NamedLayer></StyledLayerDescriptor>"));
  }

  /** A contender that takes no styles gets only the plain maps. */
  void enter(String name, Service service, boolean takesStyles, Stopwatch stopwatch) {
    List<Request> empty = List.of(service.getMap(NOWHERE, "", TILE_PIXELS));
    stopwatch.add(new Cell(MAPS, name, input + " " + EMPTY), empty);
    stopwatch.add(new Cell(SHARED_MAPS, name, input + " " + EMPTY), empty, Stopwatch.CLIENTS);
    boolean town = input.isTown();
    for (String style : town && takesStyles ? List.of("", style()) : List.of("")) {
      String look = style.isEmpty() ? "" : ", categorised";
      for (int zoom :
          town
              ? TOWN_ZOOMS
              : Stream.concat(input.overviewZooms.stream(), input.zooms.stream()).toList()) {
        List<Request> tiles = maps(service, zoom, style, TILE_PIXELS);
        stopwatch.add(new Cell(MAPS, name, input.at(zoom) + look), tiles);
        if (town ? SHARED_TOWN_ZOOMS.contains(zoom) : zoom == input.typicalZoom()) {
          stopwatch.add(
              new Cell(SHARED_MAPS, name, input.at(zoom) + look), tiles, Stopwatch.CLIENTS);
        }
      }
      if (town) {
        List<Request> large = maps(service, LARGE_ZOOM, style, 4 * TILE_PIXELS);
        stopwatch.add(
            new Cell(MAPS, name, input.at(LARGE_ZOOM) + LARGE + look),
            large.subList(0, Math.min(2, large.size())));
      }
    }
  }

  List<Request> tiles(Service service, int zoom) {
    return maps(service, zoom, "", TILE_PIXELS);
  }

  private List<Request> maps(Service service, int zoom, String style, int pixels) {
    return input.tiles(zoom).stream()
        .limit(TILES)
        .map(tile -> service.getMap(tile, style, pixels))
        .toList();
  }

  /**
   * For each tile that costs the best peer under twice its empty map, what it costs each contender
   * above that contender's own empty map.
   */
  static List<Measurement> aboveEmpty(List<Measurement> maps) {
    Map<Cell, Double> costs = new LinkedHashMap<>();
    maps.forEach(map -> costs.put(map.cell(), map.cost()));
    List<Measurement> above = new ArrayList<>();
    var rows =
        maps.stream()
            .filter(map -> !map.cell().row().endsWith(EMPTY) && !map.cell().row().contains(LARGE))
            .filter(map -> costs.containsKey(emptyMapOf(map.cell())))
            .collect(
                groupingBy(m -> m.cell().table() + m.cell().row(), LinkedHashMap::new, toList()));
    for (List<Measurement> row : rows.values()) {
      boolean sparse = false;
      List<Measurement> extra = new ArrayList<>();
      for (Measurement map : row) {
        Cell cell = map.cell();
        double empty = costs.getOrDefault(emptyMapOf(cell), Double.NaN);
        sparse |= !cell.contender().startsWith(INLAY) && map.cost() < 2 * empty;
        String table = cell.table().replace(", ms", ", ms above the empty map");
        // Noise can hide a small cost altogether, and then there is no figure.
        double cost = map.cost() > empty ? map.cost() - empty : Double.NaN;
        extra.add(Measurement.unchecked(new Cell(table, cell.contender(), cell.row()), cost));
      }
      above.addAll(sparse ? extra : List.of());
    }
    return above;
  }

  private static Cell emptyMapOf(Cell cell) {
    String input = cell.row().substring(0, cell.row().indexOf(' '));
    return new Cell(cell.table(), cell.contender(), input + " " + EMPTY);
  }
}
