package org.inlay.benchmarks;

import static org.inlay.benchmarks.Sql.literal;

import java.nio.file.Path;
import java.sql.SQLException;

/** Buildings in a wide schema like Overture's: structs, lists and maps, and many nulls. */
final class NestedBuildings {
  static final String ATTRIBUTES =
      """
      id TEXT, version INTEGER, sources JSON, names.primary TEXT, names.common JSON,
      names.rules JSON, subtype TEXT, class TEXT, height REAL, min_height REAL, num_floors INTEGER,
      has_parts FLAG, is_underground FLAG, facade.color TEXT, facade.material TEXT,
      roof.color TEXT, roof.material TEXT, roof.shape TEXT, roof.height REAL, addresses JSON,
      websites JSON, source_tags JSON, updated TIME""";

  /** The key is random, so the numbers {@code a} and {@code b} are too. */
  private static final String COLUMNS =
      """
      md5(ref) AS id,
      1 + a % 3 AS version,
      [{property: '', dataset: ['OpenStreetMap', 'Survey', 'Imagery'][1 + (a + i) % 3],
        record_id: 'w' || (b + i), confidence: a % 97 / 100} FOR i IN range(1 + a % 5 // 4)]
        AS sources,
      CASE WHEN a % 4 = 0 THEN {
        'primary': 'Haus ' || b % 50000,
        common: MAP {'de': 'Haus ' || b % 50000, 'fr': 'Bâtiment ' || b % 50000},
        rules: CASE WHEN a % 16 = 0 THEN [{variant: 'short', value: 'H' || b % 50000}] END
      } END AS names,
      CASE WHEN class IN ('house', 'apartments') THEN 'residential' ELSE 'other' END AS subtype,
      class,
      height,
      CASE WHEN a % 50 = 0 THEN 2.5::DOUBLE END AS min_height,
      CASE WHEN a % 3 = 0 THEN ceil(height / 3)::INTEGER END AS num_floors,
      a % 40 = 0 AS has_parts,
      a % 500 = 0 AS is_underground,
      {color: ['#ffffff', '#d2b48c', '#aa4a44'][1 + b % 9],
       material: ['brick', 'plaster', 'wood'][1 + b % 7]} AS facade,
      {color: ['#8b0000', '#333333'][1 + b % 5], material: ['tiles', 'slate', 'metal'][1 + b % 11],
       shape: ['gabled', 'hipped', 'flat'][1 + b % 4],
       height: CASE WHEN b % 6 = 0 THEN round(height / 4, 1) END} AS roof,
      CASE WHEN b % 2 = 0 THEN [{freeform: 'Straße ' || a % 900 || ' ' || b % 120,
        postcode: (10000 + a % 8000)::VARCHAR, country: 'DE'}] END AS addresses,
      CASE WHEN b % 20 = 0 THEN ['https://example.org/' || ref] END AS websites,
      MAP {'building': class, 'start_date': (1850 + a % 170)::VARCHAR} AS source_tags,
      updated,
      geometry""";

  private NestedBuildings() {}

  static void write(Path buildings, Path file) throws SQLException {
    Sql.runInDuckDb(
        "CREATE VIEW numbered AS SELECT *, ('0x' || ref[1:7])::INTEGER AS a,"
            + " ('0x' || ref[8:14])::INTEGER AS b FROM "
            + literal(buildings),
        "COPY (SELECT " + COLUMNS + " FROM numbered) TO " + literal(file));
  }
}
