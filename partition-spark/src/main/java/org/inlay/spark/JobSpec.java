package org.inlay.spark;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.inlay.core.DataException;
import org.inlay.tools.input.TableOptions;
import org.inlay.tools.partition.PartitionOptions;
import org.inlay.tools.partition.PartitionSteps;
import org.inlay.tools.partition.source.RowSource;
import org.inlay.tools.partition.source.Split;
import org.jspecify.annotations.Nullable;

/**
 * The inputs and options of a Spark {@code partition} job, from which each executor opens the input
 * as the driver did. It is broadcast, and opened once.
 */
final class JobSpec implements Serializable, Closeable {
  private static final long serialVersionUID = 1;

  private final List<SharedPath> inputs;
  private final List<TableOptions> tables;
  private final PartitionOptions options;

  /** The file of {@code --regions}, which only the driver has. */
  private final byte @Nullable [] boundaries;

  private final long fingerprint;
  private transient @Nullable PartitionSteps steps;

  /** Checks the options against the input's schema. */
  JobSpec(List<SharedPath> inputs, List<TableOptions> tables, PartitionOptions options)
      throws IOException {
    this.tables = tables;
    this.inputs = inputs;
    this.options = options;
    String regions = options.regions();
    if (regions != null && Files.isDirectory(Path.of(regions))) {
      throw new DataException(regions, "on Spark, --regions takes one file");
    }
    this.boundaries = regions == null ? null : Files.readAllBytes(Path.of(regions));
    RowSource source = open();
    this.fingerprint = source.fingerprint();
    this.steps = new PartitionSteps(source, options);
  }

  private RowSource open() throws IOException {
    List<RowSource.Input> placed = new ArrayList<>();
    for (SharedPath input : inputs) {
      input.connect();
      placed.add(new RowSource.Input(input.location(), tables.get(placed.size())));
    }
    return RowSource.open(placed, inputs.get(0).parameters());
  }

  synchronized PartitionSteps steps() throws IOException {
    if (steps == null) {
      RowSource source = open();
      if (source.fingerprint() != fingerprint) {
        source.close();
        throw new DataException(
            source.location(), "an executor finds other files there than the driver did");
      }
      steps = boundaries == null ? new PartitionSteps(source, options) : steps(source, boundaries);
    }
    return steps;
  }

  private PartitionSteps steps(RowSource source, byte[] regions) throws IOException {
    Path copy = Files.write(Files.createTempFile("regions", ".parquet"), regions);
    try {
      return new PartitionSteps(source, options.with(options.partitions(), copy.toString()));
    } finally {
      Files.delete(copy);
    }
  }

  List<Split> splits(Iterator<Integer> numbers) throws IOException {
    List<Split> all = steps().source().splits();
    List<Split> chosen = new ArrayList<>();
    numbers.forEachRemaining(number -> chosen.add(all.get(number)));
    return chosen;
  }

  @Override
  public synchronized void close() {
    if (steps != null) {
      steps.source().close();
    }
  }
}
