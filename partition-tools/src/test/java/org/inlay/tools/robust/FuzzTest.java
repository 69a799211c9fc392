package org.inlay.tools.robust;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.filter.Filter;
import org.inlay.tools.Run;
import org.inlay.tools.Sql;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Mutates generated files under a small heap. For a long run: {@code -Dinlay.fuzz.trials=20000}.
 */
class FuzzTest {
  private static final String TABLE =
      """
      SELECT range::INT AS n, 'kind ' || range % 5 AS label, md5(range::VARCHAR) AS text,
        CASE WHEN range % 3 > 0 THEN range / 7 END AS height, range % 2 = 0 AS flag,
        [range, NULL, 1] AS list, {'a': range, 'b': ['x']} AS nested, (range / 8)::DECIMAL(20, 3) AS price,
        TIMESTAMP '2020-01-01' + to_hours(range::INT) AS seen,
        format('MULTIPOLYGON((({0} 0, {0} 1, 50 1, {0} 0)))', range)::GEOMETRY AS geometry
      FROM range(40)""";

  @Test
  void aMutatedFileIsReadOrRefusedByNameAndAMutatedSidecarChangesNothing(@TempDir Path temp)
      throws Exception {
    Path files = Files.createDirectory(temp.resolve("files"));
    for (String version : List.of("V1", "V2")) {
      Sql.rows(
          "COPY ("
              + TABLE
              + ") TO ? (FORMAT parquet, COMPRESSION uncompressed, PARQUET_VERSION "
              + version
              + ")",
          files.resolve(version + ".parquet"));
    }
    Points.write(files.resolve("own.parquet"), 1, 0, 600);
    Path indexed = Files.createDirectory(temp.resolve("indexed"));
    Files.copy(files.resolve("V1.parquet"), indexed.resolve("V1.parquet"));
    Run.of("index", indexed, "--lookup", "n").succeeded();
    int trials = Integer.getInteger("inlay.fuzz.trials", 150);
    assertThat(new Jvm(temp, "-Xmx96m", FuzzTest.class, files, indexed, trials, 1).run())
        .contains("refused");
  }

  /** Arguments: a folder of single files, an indexed dataset, the trials for each file, a seed. */
  public static void main(String[] args) throws IOException {
    Logger logger = Logger.getLogger("org.inlay");
    logger.setLevel(Level.OFF);
    int trials = Integer.parseInt(args[2]);
    Random random = new Random(Long.parseLong(args[3]));
    Map<String, Throwable> faults = new TreeMap<>();
    for (Path folder : List.of(Path.of(args[0]), Path.of(args[1]))) {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
          fuzz(file, file.toString().endsWith(".parquet") ? file : folder, trials, random, faults);
        }
      }
    }
    faults.values().forEach(Throwable::printStackTrace);
    assertThat(faults).isEmpty();
  }

  private static void fuzz(
      Path file, Path dataset, int trials, Random random, Map<String, Throwable> faults)
      throws IOException {
    byte[] sound = Files.readAllBytes(file);
    long right = ask(dataset);
    boolean isSidecar = !file.equals(dataset);
    int refused = 0;
    for (int trial = 0; trial < trials; trial++) {
      Files.write(file, mutated(sound, random));
      try {
        long answer = ask(dataset);
        assertThat(!isSidecar || answer == right).as("the same answer despite %s", file).isTrue();
      } catch (IOException | RuntimeException | AssertionError e) {
        refused++;
        if (isSidecar || !String.valueOf(e.getMessage()).contains(file.getFileName().toString())) {
          faults.putIfAbsent(
              e.getClass()
                  + " "
                  + Stream.of(e.getStackTrace())
                      .filter(at -> at.getClassName().startsWith("org.inlay"))
                      .findFirst(),
              e);
        }
      }
    }
    Files.write(file, sound);
    System.out.println(file.getFileName() + ": " + refused + " of " + trials + " refused");
  }

  private static byte[] mutated(byte[] sound, Random random) {
    byte[] bytes = sound.clone();
    int at = random.nextInt(bytes.length);
    int end = Math.min(bytes.length, at + 1 + random.nextInt(4));
    switch (random.nextInt(8)) {
      case 0 -> bytes = Arrays.copyOf(bytes, at);
      case 1 -> Arrays.fill(bytes, at, end, (byte) 0);
      case 2, 3 -> Arrays.fill(bytes, at, end, (byte) -1);
      case 4 -> bytes[at] = (byte) random.nextInt();
      case 5 -> System.arraycopy(sound, random.nextInt(sound.length - 4), bytes, at, end - at);
      default -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
    }
    return bytes;
  }

  private static long ask(Path dataset) throws IOException {
    try (Served served = new Served(dataset, 3600)) {
      long digest = 0;
      for (Filter filter :
          List.of(
              Filter.INCLUDE,
              Served.between(0.1, 0.3),
              Served.FILTERS.equals(Served.FILTERS.property("n"), Served.FILTERS.literal(7)),
              Served.FILTERS.equals(
                  Served.FILTERS.property("label"), Served.FILTERS.literal("kind 1")))) {
        digest = 31 * digest + served.count(filter);
        for (SimpleFeature feature : served.read(filter)) {
          digest = Served.digest(digest, feature);
        }
      }
      return digest;
    }
  }
}
