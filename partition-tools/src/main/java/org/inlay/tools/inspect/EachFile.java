package org.inlay.tools.inspect;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.inlay.tools.partition.Workers;

/** Work on one file, which all cores do side by side. */
interface EachFile<F, R> {
  R apply(F file) throws IOException;

  /** The results, in the order of the files. */
  static <F, R> List<R> map(List<F> files, EachFile<F, R> work) throws IOException {
    Map<Integer, R> results = new ConcurrentSkipListMap<>();
    AtomicInteger next = new AtomicInteger();
    try (Workers workers = new Workers(Runtime.getRuntime().availableProcessors())) {
      workers.onEach(
          () -> {
            for (int i = next.getAndIncrement();
                i < files.size() && !Thread.currentThread().isInterrupted();
                i = next.getAndIncrement()) {
              results.put(i, work.apply(files.get(i)));
            }
            return results;
          });
    }
    return List.copyOf(results.values());
  }
}
