package org.inlay.datastore;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;

class OutputRulesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          GML3 | MULTIPOINT (EMPTY) | null
          GML3 | MULTIPOINT (EMPTY, (1 2)) | MULTIPOINT ((1 2))
          GML3 | GEOMETRYCOLLECTION (MULTILINESTRING (EMPTY), POINT (1 2)) | GEOMETRYCOLLECTION (POINT (1 2))
          GML3 | POLYGON ((0 0, 0 9, 9 0, 0 0), EMPTY) | POLYGON ((0 0, 0 9, 9 0, 0 0))
          json | MULTIPOLYGON (EMPTY, ((0 0, 0 9, 9 0, 0 0), EMPTY, (1 1, 2 1, 1 2, 1 1))) | MULTIPOLYGON (((0 0, 9 0, 0 9, 0 0), (1 1, 1 2, 2 1, 1 1)))
          """)
  void emptyPartsAreLeftOutAndOnlyGeoJsonIsWound(String format, String stored, String expected)
      throws ParseException {
    OutputRules rules = OutputRules.forFormat(format, false);
    assertThat(String.valueOf(rules.apply(new WKTReader().read(stored)))).isEqualTo(expected);
  }
}
