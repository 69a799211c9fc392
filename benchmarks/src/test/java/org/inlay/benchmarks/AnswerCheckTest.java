package org.inlay.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.util.List;
import java.util.regex.Pattern;
import org.geotools.api.feature.simple.SimpleFeature;
import org.inlay.benchmarks.Buildings.Building;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.util.AffineTransformation;

class AnswerCheckTest {
  private static final Building FIRST = Buildings.get(0);
  private static final Building SECOND = Buildings.get(1);

  @Test
  void rowOrderAndRingDirectionDoNotMatter() throws Exception {
    assertThat(disagreements(row(SECOND), row(FIRST.outline().reverse(), FIRST.ref()))).isEmpty();
  }

  @Test
  void aMissingRowIsFound() throws Exception {
    assertThat(disagreements(row(FIRST)))
        .containsExactly("table, z1: the answers of Inlay (size 2.0) and peer (size 1.0) differ");
  }

  @Test
  void aMovedShapeIsFound() throws Exception {
    Geometry moved = AffineTransformation.translationInstance(1e-9, 0).transform(FIRST.outline());
    assertThat(disagreements(row(moved, FIRST.ref()), row(SECOND))).hasSize(1);
  }

  @Test
  void attributesOnTheWrongRowsAreFound() throws Exception {
    assertThat(
            disagreements(row(FIRST.outline(), SECOND.ref()), row(SECOND.outline(), FIRST.ref())))
        .hasSize(1);
  }

  @Test
  void jsonIsComparedByItsContent() throws Exception {
    assertThat(digest("{\"a\":[1,2],\"b\":null}"))
        .isEqualTo(digest("{\"b\": null, \"a\": [1, 2]}"))
        .isNotEqualTo(digest("{\"a\":[2,1],\"b\":null}"));
  }

  private static long digest(String value) {
    Tally tally = Tally.checking();
    tally.addValues(value);
    return tally.digest();
  }

  private static List<String> disagreements(SimpleFeature... peer) throws Exception {
    Pattern all = Pattern.compile(".*");
    Stopwatch stopwatch =
        new Stopwatch(new Settings(Path.of(""), 2, List.of(), 0, all, all, false, null, List.of()));
    stopwatch.add(new Cell("table", "Inlay", "z1"), answering(row(FIRST), row(SECOND)));
    stopwatch.add(new Cell("table", "peer", "z1"), answering(peer), Stopwatch.CLIENTS);
    Report report = new Report(new PrintWriter(Writer.nullWriter()));
    report.tables(stopwatch.measure(0, 0), Report.Answers.ROWS);
    return report.disagreements();
  }

  private static List<Request> answering(SimpleFeature... rows) {
    return List.of(tally -> List.of(rows).forEach(tally::add));
  }

  private static SimpleFeature row(Building building) {
    return row(building.outline(), building.ref());
  }

  private static SimpleFeature row(Geometry outline, String ref) {
    return new Features(Input.BUILDINGS)
        .builder(true)
        .buildFeature(null, outline, ref, "house", 1.0, new Timestamp(0));
  }
}
