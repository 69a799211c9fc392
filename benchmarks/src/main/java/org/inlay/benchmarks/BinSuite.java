package org.inlay.benchmarks;

import static org.inlay.benchmarks.Sql.literal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.inlay.testkit.Postgres;
import org.locationtech.jts.densify.Densifier;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateFilter;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.io.WKBWriter;

/** Counting points per polygon: the whole {@code inlay bin} process beside a PostGIS join. */
final class BinSuite implements Suite {
  static final String TABLE = "Points per district, ms";
  private static final String ROW = "Count";

  /** A little-endian point, in hexadecimal WKB, from a polygon's first 16 bytes of coordinates. */
  private static final String CORNER = "'0101000000' || substr(hex(ST_AsWKB(geometry)), 27, 32)";

  /** Powers of two, so that neighbours compute exactly the same border. */
  private static final double DISTRICT_DEGREES = 0.5;

  private static final double VERTEX_DEGREES = DISTRICT_DEGREES / 128;

  @Override
  public void run(Settings settings, Report report) throws Exception {
    BuildingData data = settings.buildings();
    Path input = settings.workspace().made("bin", directory -> writeInput(data, directory));
    Stopwatch stopwatch = new Stopwatch(settings);
    if (settings.selects(Report.INLAY)) {
      Programs.run(Programs.inlay("--help"));
      stopwatch.add(
          new Cell(TABLE, Report.INLAY, ROW),
          List.of(tally -> bin(input, settings.workspace().emptied("results"), tally)));
    }
    if (settings.selects(Database.POSTGIS) && report.hasPostgis()) {
      stopwatch.add(new Cell(TABLE, Database.POSTGIS, ROW), List.of(join(settings, input)));
    }
    if (!settings.loadOnly()) {
      report.tables(stopwatch.measure(settings.secondsPerCell(), 0), Report.Answers.ROWS);
    }
  }

  private static void bin(Path input, Path output, Tally tally) throws Exception {
    Path counts = output.resolve("counts.csv");
    Programs.run(
        Programs.inlay(
            List.of("bin", input.resolve("points.parquet"), "-o", counts),
            List.of("--polygons", input.resolve("districts.parquet"), "--id", "district")));
    for (String line : Files.readAllLines(counts).stream().skip(1).toList()) {
      String[] fields = line.split(",", -1);
      long count = Long.parseLong(fields[1]);
      if (count > 0) {
        tally.addValues(Integer.parseInt(fields[0]), count);
      }
    }
  }

  private static Request join(Settings settings, Path input) throws Exception {
    Postgres postgres = settings.workspace().postgres();
    postgres.load(
        "districts",
        "fid integer, geometry geometry(Polygon, 4326)",
        () -> input.resolve("districts.csv"),
        List.of());
    postgres.load(
        "points",
        "fid integer, geometry geometry(Point, 4326)",
        () -> input.resolve("points.csv"),
        List.of());
    Database database = Database.postgis(postgres.parameters(false), Input.BUILDINGS);
    return tally ->
        database.values(
            "SELECT d.fid, count(*) FROM districts d"
                + " JOIN points p ON ST_Intersects(d.geometry, p.geometry) GROUP BY d.fid",
            tally);
  }

  /** Inlay gets the points unsorted; PostGIS gets them in the Hilbert order that suits it. */
  private static void writeInput(BuildingData data, Path directory) throws Exception {
    Path districts = Files.write(directory.resolve("districts.csv"), districts());
    Sql.runInDuckDb(
        "COPY (SELECT district, ST_GeomFromWKB(unhex(wkb)) AS geometry FROM read_csv(%s, types = {wkb: VARCHAR})) TO %s"
            .formatted(literal(districts), literal(directory.resolve("districts.parquet"))),
        "COPY (SELECT ST_GeomFromWKB(unhex(%s)) AS geometry FROM %s) TO %s"
            .formatted(
                CORNER, literal(data.source()), literal(directory.resolve("points.parquet"))),
        "COPY (SELECT file_row_number, %s FROM %s) TO %s"
            .formatted(CORNER, literal(data.sorted()), literal(directory.resolve("points.csv"))));
  }

  /** A grid of squares, bent into winding borders by a smooth shift of every vertex. */
  private static List<String> districts() {
    List<String> lines = new ArrayList<>(List.of("district,wkb"));
    Envelope area = Buildings.AREA;
    for (double x = area.getMinX(); x < area.getMaxX(); x += DISTRICT_DEGREES) {
      for (double y = area.getMinY(); y < area.getMaxY(); y += DISTRICT_DEGREES) {
        Envelope square = new Envelope(x, x + DISTRICT_DEGREES, y, y + DISTRICT_DEGREES);
        Densifier densifier = new Densifier(new GeometryFactory().toGeometry(square));
        densifier.setDistanceTolerance(VERTEX_DEGREES);
        densifier.setValidate(false);
        Geometry district = densifier.getResultGeometry();
        district.apply((CoordinateFilter) BinSuite::bend);
        lines.add(lines.size() + "," + WKBWriter.toHex(new WKBWriter().write(district)));
      }
    }
    return lines;
  }

  /** Two shears, which cannot make a border cross itself. */
  private static void bend(Coordinate vertex) {
    vertex.x += wave(vertex.y);
    vertex.y += wave(vertex.x);
  }

  private static double wave(double degrees) {
    return 0.04 * StrictMath.sin(11 * degrees) + 0.006 * StrictMath.sin(83 * degrees);
  }
}
