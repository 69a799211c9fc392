package org.inlay.acceptance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.inlay.rest.GeoServerRest;
import org.inlay.rest.Publication;
import org.junit.jupiter.api.Test;

/** GeoServer follows changes to datasets, and shows what is wrong with them. */
class FollowingIT {
  private static final String SPACE = "follows";

  private final GeoServerRest rest = Server.geoserver().rest();

  @Test
  void emptiesTheTilesThatALargeSymbolReachesInNestedGroups() throws Exception {
    write("wide/a.parquet", "POINT (-100 -40)", "POINT (100 40)");
    publish("wide")
        .style(
            "disc",
            """
            <StyledLayerDescriptor version="1.0.0" xmlns="http://www.opengis.net/sld"><NamedLayer><Name>disc</Name>
            <UserStyle><FeatureTypeStyle><Rule><PointSymbolizer><Graphic><Mark><WellKnownName>square</WellKnownName>
            <Fill/></Mark><Size>1000</Size></Graphic></PointSymbolizer></Rule></FeatureTypeStyle></UserStyle>
            </NamedLayer></StyledLayerDescriptor>""");
    group("inner", "layer", "wide");
    group("outer", "layerGroup", "inner");
    // The point is more than a tile east of these, and in another metatile.
    List<CachedTile> reached =
        List.of(
            CachedTile.at("follows:wide", 7, -0.1, 1), CachedTile.at("follows:outer", 7, -0.1, 1));
    CachedTile far = CachedTile.at("follows:wide", 7, 99, 39);
    for (CachedTile tile : reached) {
      assertThat(tile.isPainted()).isFalse();
      assertThat(tile.isCached("png")).isTrue();
    }
    far.get("png");

    write("wide/b.parquet", "POINT (2 1)");
    for (CachedTile tile : reached) {
      Eventually.holds(() -> assertThat(tile.isPainted()).as(tile.toString()).isTrue());
    }
    assertThat(far.isCached("png")).isTrue();
  }

  @Test
  void movesComputedBoundsAndLeavesTypedOnes() throws Exception {
    write("growing/a.parquet", "POINT (10 10)", "POINT (20 20)");
    publish("growing");
    Map<String, Object> typed =
        Map.of("minx", 5, "miny", 5, "maxx", 25, "maxy", 25, "crs", "EPSG:4326");
    rest.putLayer(SPACE, "growing", "typed", Map.of("nativeName", "growing"));
    rest.putLayer(
        SPACE, "growing", "typed", Map.of("nativeBoundingBox", typed, "latLonBoundingBox", typed));
    group("computed", "layer", "growing");
    group("fixed", "layer", "growing");
    rest.client()
        .send(
            "PUT",
            "rest/workspaces/follows/layergroups/fixed.json",
            "application/json",
            Answer.JSON.writeValueAsString(Map.of("layerGroup", Map.of("bounds", typed))));
    CachedTile beyond = CachedTile.at("follows:growing", 5, 60, 60);
    assertThat(beyond.get("png").response().statusCode()).isNotEqualTo(200);
    awaitStatus("follows:growing: 1 files", "follows:typed: 1 files");

    write("growing/b.parquet", "POINT (60 60)");
    awaitStatus("follows:growing: 2 files", "follows:typed: 2 files");
    assertThat(beyond.isPainted()).isTrue();
    assertThat(CachedTile.at("follows:computed", 5, 60, 60).isPainted()).isTrue();
    new Publication(rest, SPACE, "growing").publish(parameters("growing"), true);
    assertThat(rest.layer(SPACE, "growing", "growing").findValuesAsText("maxx"))
        .containsExactly("60", "60");
    assertThat(rest.layer(SPACE, "growing", "typed").findValuesAsText("maxx"))
        .containsExactly("25", "25");
    assertThat(eastOfGroup("computed")).isEqualTo(60);
    assertThat(eastOfGroup("fixed")).isEqualTo(25);
  }

  @Test
  void theFirstRequestAfterACommitHasTheNewColumns() throws Exception {
    Path source = Datasets.path("columns-input");
    Datasets.write(
        "SELECT 'POINT (1 1)'::GEOMETRY AS geometry, 1 AS kept, 2 AS dropped", source, "");
    Datasets.partition(source, "columns", 1);
    publish("columns");
    assertThat(features("columns", "application/json").property("dropped")).containsExactly("2");
    assertThat(features("columns", "gml32").elements("dropped")).containsExactly("2");

    Datasets.write("SELECT 'POINT (1 1)'::GEOMETRY AS geometry, 1 AS kept, 3 AS added", source, "");
    Datasets.inlay(
        "partition", source.toString(), "--output=" + Datasets.path("columns"), "--overwrite");
    assertThat(features("columns", "csv").text()).contains("kept,added").doesNotContain("dropped");
    assertThat(features("columns", "application/json").property("added")).containsExactly("3");
    assertThat(features("columns", "gml32").elements("added")).containsExactly("3");
    assertThat(
            Answer.get(
                    rest.service(SPACE, "wfs"),
                    "request=DescribeFeatureType",
                    "typeName=follows:columns")
                .text())
        .contains("\"added\"")
        .doesNotContain("dropped");
  }

  @Test
  void emptiesEveryTileWhenTheDefaultTimeMoves() throws Exception {
    writeSighting("timed/a.parquet", "POINT (-100 -40)", "2026-01-01");
    publish("timed").enableDimension("time", "seen");
    writeSighting("timed/b.parquet", "POINT (100 40)", "2026-01-01");
    awaitStatus("follows:timed: 2 files");
    CachedTile far = CachedTile.at("follows:timed", 5, -100, -40);
    assertThat(far.isPainted()).isTrue();

    writeSighting("timed/c.parquet", "POINT (99 39)", "2025-12-31");
    awaitStatus("follows:timed: 3 files");
    assertThat(far.isCached("png")).isTrue();
    writeSighting("timed/d.parquet", "POINT (99 39)", "2026-01-02");
    awaitStatus("follows:timed: 4 files");
    assertThat(far.isPainted()).isFalse();
  }

  private static void writeSighting(String file, String shape, String day) throws Exception {
    String row = "SELECT '%s'::GEOMETRY AS geometry, TIMESTAMP '%s' AS seen".formatted(shape, day);
    Datasets.write(row, Datasets.path("draft"), "");
    moveDraftTo(file);
  }

  @Test
  void followsTheDataIntoAnotherCrs() throws Exception {
    write("shifting/a.parquet", "POINT (10 60)");
    Publication publication = publish("shifting");
    Map<String, Object> reprojecting =
        Map.of("srs", "EPSG:3857", "projectionPolicy", "REPROJECT_TO_DECLARED");
    rest.putLayer(SPACE, "shifting", "mercator", Map.of("nativeName", "shifting"));
    rest.putLayer(SPACE, "shifting", "mercator", reprojecting);
    awaitStatus("follows:shifting: 1 files", "follows:mercator: 1 files");

    // The same place in EASE-Grid, as PROJ gives it.
    String place = "SELECT 'POINT (964862.8025 6351419.9973)'::GEOMETRY::BLOB AS geometry";
    Datasets.write(place + " FROM range(2)", Datasets.path("draft"), Datasets.inCrs(6933));
    moveDraftTo("shifting/a.parquet");
    for (String layer : List.of("shifting", "mercator")) {
      awaitStatus("follows:" + layer + ": 1 files (0 indexed), 2 rows");
      assertThat(rest.layer(SPACE, "shifting", layer).at("/latLonBoundingBox/maxy").asDouble())
          .isBetween(59.99, 60.01);
      assertThat(CachedTile.at("follows:" + layer, 9, 10, 60).isPainted()).as(layer).isTrue();
    }
    assertThat(declaredCrs("shifting")).isEqualTo("EPSG:6933");
    assertThat(declaredCrs("mercator")).isEqualTo("EPSG:3857");

    // A system that the administrator declares stays until the data's own changes again.
    rest.putLayer(SPACE, "shifting", "shifting", Map.of("srs", "EPSG:3395"));
    Datasets.write(place + " FROM range(3)", Datasets.path("draft"), Datasets.inCrs(6933));
    moveDraftTo("shifting/a.parquet");
    awaitStatus("follows:shifting: 1 files (0 indexed), 3 rows");
    assertThat(declaredCrs("shifting")).isEqualTo("EPSG:3395");
    Map<String, String> relabelled = parameters("shifting");
    relabelled.put("crs", "EPSG:32633");
    publication.publish(relabelled, false);
    Eventually.holds(() -> assertThat(declaredCrs("shifting")).isEqualTo("EPSG:32633"));
  }

  private String declaredCrs(String layer) throws Exception {
    return rest.layer(SPACE, "shifting", layer).get("srs").asText();
  }

  @Test
  void aRenamedDatasetKeepsItsLayer() throws Exception {
    write("before/a.parquet", "POINT (1 1)");
    Publication publication = publish("before");
    Files.move(Datasets.path("before"), Datasets.path("after"));
    rest.putStore(SPACE, "before", parameters("after"));
    assertThat(features("before", "application/json").json().at("/features/0/id").asText())
        .startsWith("before.");

    Files.move(Datasets.path("after"), Datasets.path("later"));
    publication.publish(parameters("later"), false);
    assertThat(publication.layers()).containsExactly("before");
    assertThat(features("before", "application/json").property("n")).hasSize(1);
  }

  @Test
  void publishesChosenLayersAndServesThemBesideNewFolders() throws Exception {
    Path countries = Datasets.ROOT.resolve("test-data/countries.parquet");
    Datasets.partition(countries, "city/land", 1);
    write("city/wells/a.parquet", "POINT (1 1)");
    Files.createDirectory(Datasets.path("city/empty"));
    assertThatIOException()
        .isThrownBy(
            () ->
                new Publication(rest, SPACE, "city", Set.of("lnad"))
                    .publish(parameters("city"), false))
        .withMessage("the dataset has no layer lnad; it has land, wells");
    assertThat(rest.storeParameters(SPACE, "city")).isEmpty();
    new Publication(rest, SPACE, "city", Set.of("land")).publish(parameters("city"), false);
    assertThat(new Publication(rest, SPACE, "city").layers()).containsExactly("land");

    // The countries mix Polygon and MultiPolygon.
    assertThat(
            rest.client().get("rest/layers/follows:land").at("/layer/defaultStyle/name").asText())
        .isEqualTo("polygon");
    assertThat(features("land", "application/json").json().findValuesAsText("type"))
        .contains("MultiPolygon")
        .doesNotContain("Polygon");
    assertThat(publish("city").layers()).containsExactlyInAnyOrder("land", "wells");
    awaitStatus("follows:land: 1 files (1 indexed), 241 rows, prepared", "Last changed 2");
  }

  @Test
  void showsFaultsInTheStatusAndInTheLog() throws Exception {
    write("ailing/a.parquet", "POINT (1 1)");
    publish("ailing");
    awaitStatus("follows:ailing: 1 files (0 indexed), 1 rows, not prepared");
    Path log = Server.geoserver().dataDirectory().resolve("logs/geoserver.log");
    DrawingLog.useDefaultProfile();
    Files.writeString(Datasets.path("ailing/_index.json"), "{");
    Eventually.holds(() -> assertThat(log).content().contains("ailing/_index.json"));

    Files.delete(Datasets.path("ailing/a.parquet"));
    awaitStatus("follows:ailing: FAILING", "Last error 2", "ailing: no Parquet files");
    write("ailing/a.parquet", "POINT (1 1)", "POINT (2 2)");
    awaitStatus("follows:ailing: 1 files (0 indexed), 2 rows");
  }

  @Test
  void followsWhatChangedWhileItWasStoppedAndWarmsUp() throws Exception {
    assumeTrue(Boolean.getBoolean("inlay.restart"), "skipped: it takes -Dinlay.restart=true");
    write("asleep/a.parquet", "POINT (10 10)", "POINT (50 50)");
    publish("asleep");
    CachedTile changed = CachedTile.at("follows:asleep", 7, 12, 12);
    CachedTile kept = CachedTile.at("follows:asleep", 7, 49, 49);
    assertThat(changed.isPainted()).isFalse();
    kept.get("png");
    awaitStatus("follows:asleep: 1 files");

    // The running GeoServer must not see the change, so it may not list the folder again.
    Map<String, String> slow = parameters("asleep");
    slow.put("refresh_seconds", "3600");
    rest.putStore(SPACE, "asleep", slow);
    features("asleep", "csv");
    write("asleep/b.parquet", "POINT (12 12)", "POINT (0 0)");
    assertThat(changed.isPainted()).isFalse();
    DrawingLog.enable();
    Server.geoserver().restart();
    awaitStatus("follows:asleep: 2 files");
    assertThat(changed.isPainted()).isTrue();
    assertThat(kept.isCached("png")).isTrue();
    assertThat(CachedTile.at("follows:asleep", 7, 0.1, 0.1).isPainted()).isTrue();
    Eventually.holds(
        () ->
            assertThat(Files.readAllLines(Server.geoserver().log(), ISO_8859_1))
                .anyMatch(line -> line.matches(".*Warmed up with [1-9].*")));
  }

  private void awaitStatus(String... parts) throws Exception {
    Eventually.holds(
        () ->
            assertThat(rest.client().send("GET", "rest/about/status/inlay.html", "text/html", ""))
                .contains(parts));
  }

  private Answer features(String layer, String format) throws Exception {
    return Answer.features(
        rest.service(SPACE, "wfs"), "typeName=" + layer, "outputFormat=" + format);
  }

  private double eastOfGroup(String name) throws Exception {
    return rest.client()
        .get("rest/workspaces/follows/layergroups/" + name)
        .findValue("maxx")
        .asDouble();
  }

  private void group(String name, String kind, String member) throws Exception {
    rest.client()
        .send(
            "POST",
            "rest/workspaces/follows/layergroups",
            "text/xml",
            """
            <layerGroup><name>%s</name><publishables><published type="%s"><name>follows:%s</name>
            </published></publishables></layerGroup>"""
                .formatted(name, kind, member));
  }

  private Publication publish(String name) throws Exception {
    Publication publication = new Publication(rest, SPACE, name);
    publication.publish(parameters(name), false);
    return publication;
  }

  private static Map<String, String> parameters(String name) {
    Map<String, String> parameters = new HashMap<>(Server.parameters(Datasets.path(name)));
    parameters.put("refresh_seconds", "0");
    return parameters;
  }

  /** Puts a whole file in place at once. */
  private static void write(String file, String... shapes) throws Exception {
    Path draft = Datasets.path("draft");
    Datasets.write(
        "SELECT unnest(['%s'])::GEOMETRY AS geometry, 1 AS n".formatted(String.join("','", shapes)),
        draft,
        "");
    moveDraftTo(file);
  }

  private static void moveDraftTo(String file) throws Exception {
    Files.createDirectories(Datasets.path(file).getParent());
    Files.move(
        Datasets.path("draft/0.parquet"), Datasets.path(file), StandardCopyOption.ATOMIC_MOVE);
  }
}
