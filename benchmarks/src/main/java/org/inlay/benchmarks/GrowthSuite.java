package org.inlay.benchmarks;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.util.List;

/** Inlay against itself: the same tiles, when nine times as many rows lie elsewhere. */
final class GrowthSuite extends ForkedSuite {
  private static final String TABLE = "Geometry only, ms a tile or MB";

  @Override
  List<Contender> contenders(Settings settings, Report report) {
    return List.of(
        contender(Report.INLAY, 1, settings), contender("Ten times the rows", 10, settings));
  }

  private static Contender contender(String name, int areas, Settings settings) {
    Input input = Input.BUILDINGS;
    return new Contender(
        name,
        () -> Store.inlay(settings.buildings().inAreas(areas)),
        (data, stopwatch) -> {
          TileReader reader =
              TilesSuite.openTimed(
                  () -> Store.open(data, BuildingData.LAYER).tiles(),
                  input.tiles(input.typicalZoom()),
                  new Cell(TABLE, name, "First tile in a new JVM"),
                  stopwatch);
          for (int zoom : input.zooms) {
            List<Request> requests = reader.requests(input.tiles(zoom), false);
            for (Request request : requests) {
              request.run(Tally.timing());
            }
            stopwatch.add(new Cell(TABLE, name, "z" + zoom), requests);
          }
          MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
          memory.gc();
          stopwatch.note(
              new Cell(TABLE, name, "Heap retained after all tiles"),
              memory.getHeapMemoryUsage().getUsed() / 1e6);
        });
  }
}
