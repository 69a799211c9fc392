package org.inlay.cli.robust;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.geotools.api.data.Query;
import org.geotools.api.feature.simple.SimpleFeatureType;
import org.geotools.api.filter.Filter;
import org.geotools.api.filter.sort.SortOrder;
import org.geotools.api.filter.spatial.BBOX;
import org.geotools.api.geometry.BoundingBox;
import org.geotools.api.style.Style;
import org.geotools.referencing.operation.transform.AffineTransform2D;
import org.geotools.styling.StyleBuilder;
import org.geotools.util.factory.Hints;
import org.inlay.core.StorageException;
import org.inlay.core.cache.DataCache;
import org.inlay.core.map.Screen;
import org.inlay.datastore.MapHint;
import org.inlay.output.style.ActiveStyle;
import org.inlay.output.style.ProjectedScreen;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

/**
 * Clients ask for tiles, maps, counts, pages and downloads that they abandon or have interrupted,
 * while the dataset is replaced. Every answer must be that of one edition at rest.
 *
 * <p>Arguments: a prepared dataset, a new folder on the same disk, and the numbers of files,
 * clients, seconds and seconds between replacements.
 */
final class Load {
  private static final int QUESTIONS = 150;
  private static final int MAP_PIXELS = 256;

  private final Served served;
  private final List<Question> questions = new ArrayList<>();
  private final Map<String, LongAdder> outcomes = new ConcurrentHashMap<>();
  private final List<Throwable> faults = new CopyOnWriteArrayList<>();
  private volatile boolean stopping;

  private record Question(String kind, Query query, Set<Long> rightAnswers) {}

  private record Usage(long files, int threads, long heap) {
    static Usage now() {
      System.gc();
      var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
      long heap =
          ManagementFactory.getMemoryPoolMXBeans().stream()
              .filter(pool -> pool.getCollectionUsage() != null)
              .mapToLong(pool -> pool.getCollectionUsage().getUsed())
              .sum();
      return new Usage(
          system.getOpenFileDescriptorCount(),
          ManagementFactory.getThreadMXBean().getThreadCount(),
          heap >> 20);
    }
  }

  private Load(Served served) {
    this.served = served;
  }

  public static void main(String[] args) throws Exception {
    int[] numbers = Stream.of(args).skip(2).mapToInt(Integer::parseInt).toArray();
    Path live = Path.of(args[1]);
    Editions editions = new Editions(Path.of(args[0]), live, numbers[0]);
    editions.commitNext();
    Usage before;
    try (Served served = new Served(live, 5)) {
      Load load = new Load(served);
      load.invent(editions.rows());
      load.learnAnswers(live);
      editions.commitNext();
      load.learnAnswers(live);
      before = Usage.now();
      System.out.println(editions.rows() + " rows; " + before);
      load.run(editions, before, numbers[0], numbers[1], numbers[2], numbers[3]);
    }
    Usage after = Usage.now();
    System.out.println("disposed: " + after);
    assertThat(after.files).isLessThanOrEqualTo(before.files);
    assertThat(DataCache.shared().size()).isZero();
  }

  private void invent(long rows) throws IOException {
    Random random = new Random(1);
    Envelope bounds = served.layer().getBounds();
    for (int i = 0; i < QUESTIONS / 5; i++) {
      Query page = served.query(Filter.INCLUDE);
      page.setStartIndex((int) random.nextLong(rows));
      page.setMaxFeatures(500);
      Envelope box;
      try (var reader = served.reader(page)) {
        box = ((Geometry) reader.next().getDefaultGeometry()).getEnvelopeInternal();
      }
      // From a street to a whole region, where thinned levels answer.
      Envelope view = new Envelope(box.centre());
      view.expandBy(bounds.maxExtent() / (8 << (2 * (i % 5))));
      Query map = served.query(within(view));
      map.setPropertyNames(served.layer().getSchema().getGeometryDescriptor().getLocalName());
      questions.add(new Question("maps", map, new HashSet<>()));
      box.expandBy(bounds.maxExtent() / (2000 << i % 4));
      Filter tile = within(box);
      Query sorted = served.query(tile);
      sorted.setSortBy(
          Served.FILTERS.sort(
              served.layer().getSchema().getDescriptor(0).getLocalName(), SortOrder.DESCENDING));
      sorted.setMaxFeatures(100);
      questions.add(new Question("pages", page, new HashSet<>()));
      questions.add(new Question("tiles", served.query(tile), new HashSet<>()));
      questions.add(new Question("counts", served.query(tile), new HashSet<>()));
      questions.add(new Question("sorted pages", sorted, new HashSet<>()));
    }
  }

  private static Filter within(Envelope box) {
    return Served.FILTERS.bbox(
        "", box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY(), null);
  }

  /** With the hint of a map in one plain style. */
  private static Query hinted(Query map, SimpleFeatureType type) {
    BoundingBox view = ((BBOX) map.getFilter()).getBounds();
    double pixel = view.getWidth() / MAP_PIXELS;
    var toScreen =
        new AffineTransform2D(
            1 / pixel, 0, 0, -1 / pixel, -view.getMinX() / pixel, view.getMaxY() / pixel);
    Screen screen = new ProjectedScreen(MAP_PIXELS, MAP_PIXELS, 0.8 * pixel, 0.8 * pixel, toScreen);
    Query query = new Query(map);
    Style style = new StyleBuilder().createStyle(new StyleBuilder().createLineSymbolizer());
    query.setHints(
        new Hints(MapHint.KEY, new MapHint(ActiveStyle.of(style, type, 1), () -> screen)));
    return query;
  }

  private void learnAnswers(Path live) throws IOException {
    try (Served atRest = new Served(live, 3600)) {
      for (Question question : questions) {
        question.rightAnswers.add(answer(atRest, question));
      }
    }
  }

  /** Null if it lost its files after the first feature, the one failure that is allowed. */
  private static Long answer(Served served, Question question) throws IOException {
    if (question.kind.equals("counts")) {
      return (long) served.layer().getCount(question.query);
    }
    long digest = 0;
    Query query =
        question.kind.equals("maps")
            ? hinted(question.query, served.layer().getSchema())
            : question.query;
    try (var reader = served.reader(query)) {
      try {
        while (reader.hasNext()) {
          digest = Served.digest(digest, reader.next());
        }
      } catch (StorageException e) {
        assertThat(e).hasMessageContaining("removed or replaced");
        return null;
      }
    }
    return digest;
  }

  private void run(Editions editions, Usage before, int files, int clients, int seconds, int pause)
      throws Exception {
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < clients; i++) {
      Random random = new Random(i);
      Thread client = new Thread(() -> ask(random, editions.rows()));
      client.setDaemon(true);
      client.start();
      threads.add(client);
    }
    Instant end = Instant.now().plusSeconds(seconds);
    while (Instant.now().isBefore(end) && faults.isEmpty()) {
      Thread.sleep(1000L * pause);
      editions.commitNext();
      Usage usage = Usage.now();
      System.out.println(
          "generation " + editions.generation() + ": " + usage + " " + new TreeMap<>(outcomes));
      // Files and their sidecars stay open for two listings after they are replaced.
      assertThat(usage.files).isLessThan(before.files + 8L * files + 2L * clients);
      assertThat(usage.threads).isLessThan(before.threads + clients + 8);
      assertThat(usage.heap).isLessThan((Runtime.getRuntime().maxMemory() >> 20) * 2 / 3);
    }
    stopping = true;
    for (Thread client : threads) {
      client.join();
    }
    assertThat(faults).isEmpty();
    assertThat(outcomes).containsKeys("tiles", "maps", "pages", "abandoned", "interrupted");
  }

  private void ask(Random random, long rows) {
    try {
      while (!stopping) {
        String outcome =
            random.nextInt(10) == 0
                ? abandon(random, rows)
                : check(questions.get(random.nextInt(QUESTIONS)));
        outcomes.computeIfAbsent(outcome, unused -> new LongAdder()).increment();
      }
    } catch (IOException | RuntimeException | Error e) {
      faults.add(e);
    }
  }

  private String check(Question question) throws IOException {
    Long answer = answer(served, question);
    if (answer == null) {
      return "lost their files";
    }
    assertThat(answer).as("%s", question).isIn(question.rightAnswers);
    return question.kind;
  }

  /** The reader is never closed. */
  private String abandon(Random random, long rows) throws IOException {
    Query download = served.query(Filter.INCLUDE);
    download.setStartIndex((int) random.nextLong(rows));
    var reader = served.reader(download);
    if (random.nextBoolean()) {
      Thread.currentThread().interrupt();
    }
    try {
      for (int i = 0; i < 20_000 && reader.hasNext(); i++) {
        reader.next();
      }
      return "abandoned";
    } catch (InterruptedIOException e) {
      return "interrupted";
    } catch (StorageException e) {
      assertThat(e).hasMessageContaining("removed or replaced");
      return "lost their files";
    } finally {
      Thread.interrupted();
    }
  }
}
