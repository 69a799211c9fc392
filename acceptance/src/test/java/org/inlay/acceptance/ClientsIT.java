package org.inlay.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Server.class)
record ClientsIT(Server server) {
  /** Debian's QGIS bindings belong to the system's Python, not to the first one on the PATH. */
  private static final Path PYTHON = Path.of("/usr/bin/python3");

  @Test
  void qgisDrawsIdentifiesAndPages() throws Exception {
    assumeTrue(
        Files.isExecutable(PYTHON)
            && new Program(Map.of(), PYTHON, "-c", "import qgis").status() == 0,
        "skipped: python3-qgis is not installed");
    Path script = Path.of(ClientsIT.class.getResource("qgis_client.py").toURI());
    Path pictures = Datasets.PICTURES.resolve(server.name().toLowerCase(Locale.ROOT) + "-qgis");
    JsonNode seen =
        Answer.JSON.readTree(Program.run(PYTHON, script, server.wms(), server.wfs(), pictures));

    Map<String, String> expected =
        Map.of(
            "france", "France",
            "east-of-dateline", "Russia",
            "projected", "3-4",
            "overture", "<b>Hall</b> & 16");
    for (String protocol : List.of("wms-1.1.1", "wms-1.3.0", "wfs")) {
      expected.forEach(
          (scene, name) -> {
            JsonNode result = seen.required(protocol).required(scene);
            String label = protocol + " " + scene;
            assertThat(result.get("centre_drawn").asBoolean()).as(label).isTrue();
            assertThat(result.get("corner_drawn").asBoolean()).as(label).isFalse();
            assertThat(result.get("identified"))
                .as(label)
                .map(JsonNode::asText)
                .containsExactly(name);
          });
    }
    assertThat(seen.get("paged").get("countries"))
        .map(JsonNode::asText)
        .containsExactlyInAnyOrderElementsOf(
            Datasets.sql("SELECT name FROM '" + Datasets.ROOT + "/test-data/countries.parquet'"));
    assertThat(seen.get("paged").get("plots")).hasSize(400).doesNotHaveDuplicates();
    assertThat(seen.get("paged").get("overture")).hasSize(225).doesNotHaveDuplicates();
  }

  @Test
  void gdalPagesThroughABox() throws Exception {
    assertThat(gdal("places", "name", "-spat", "4", "45", "5", "46"))
        .containsExactlyInAnyOrderElementsOf(
            Datasets.placeNames("x BETWEEN 4 AND 5 AND y BETWEEN 45 AND 46"));
  }

  @Test
  void gdalIdentifiesOnBothSidesOfTheDateline() throws Exception {
    assertThat(gdal("countries", "name", "-spat", "177", "67", "177.1", "67.1"))
        .containsExactly("Russia");
    assertThat(gdal("countries", "name", "-spat", "-177.1", "67", "-177", "67.1"))
        .containsExactly("Russia");
  }

  @Test
  void gdalReadsAProjectedLayer() throws Exception {
    assertThat(gdal("plots", "label")).hasSize(400).doesNotHaveDuplicates();
    assertThat(gdal("plots", "label", "-spat", "503100", "5804100", "503200", "5804200"))
        .containsExactly("3-4");
  }

  @Test
  void gdalFiltersAnOvertureLikeLayer() throws Exception {
    assertThat(gdal("overture", "names.primary", "-where", "height = 10.5"))
        .containsExactly("<b>Hall</b> & 7");
  }

  /** One column of a layer, as {@code ogr2ogr} copies it in pages of 100. */
  private List<String> gdal(String layer, String column, String... options) throws Exception {
    List<Object> command =
        new ArrayList<>(
            List.of(
                Program.find("ogr2ogr"),
                "-f",
                "GeoJSON",
                "/vsistdout/",
                "WFS:" + server.wfs() + "?version=2.0.0",
                "inlay:" + layer,
                "--config",
                "OGR_WFS_PAGE_SIZE",
                "100"));
    command.addAll(List.of(options));
    return Answer.JSON.readTree(Program.run(command.toArray())).findValues("properties").stream()
        .filter(properties -> properties.has("gml_id"))
        .map(properties -> properties.required(column).asText())
        .toList();
  }
}
