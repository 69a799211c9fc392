package org.inlay.commands;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.inlay.core.DataException;
import org.inlay.core.dataset.Dataset;
import org.inlay.core.index.Index;
import org.inlay.core.remote.RemoteUri;
import org.inlay.output.text.SafeText;
import org.inlay.tools.input.Inputs;
import org.inlay.tools.input.Layer;
import org.inlay.tools.input.ReadOptions;
import org.inlay.tools.partition.PartitionOptions;
import org.inlay.tools.partition.WrittenFile;
import org.inlay.tools.partition.output.Destination;
import org.inlay.tools.partition.output.WriteMode;
import org.inlay.tools.partition.source.RowSource;
import org.inlay.tools.update.DatasetUpdate;
import org.inlay.tools.update.StoredTypes;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** {@code inlay partition}: writes any input as a sorted, indexed dataset. */
@Command(
    name = "partition",
    description = "Sorts vector data in space and writes it as an indexed GeoParquet dataset.",
    customSynopsis = "inlay partition INPUT... -o DIR [OPTIONS]",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  inlay partition buildings.parquet -o buildings",
      "  inlay partition places/ -o places-h3 --by h3 --preset points",
      "  inlay partition trips.parquet -o trips --hive 'year(start)' --sort start",
      "  inlay partition roads.parquet -o roads --regions states.parquet --region-column name",
      "  inlay partition today.parquet -o trips --append",
      "  inlay partition changes.parquet -o parcels --upsert",
      "  inlay partition postgresql://maps@db/gis --all-layers -o gis"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class PartitionCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @ParentCommand private RootCommand root;

  @Parameters(
      arity = "1..*",
      paramLabel = "INPUT",
      description =
          "GeoParquet, GeoJSON, CSV, GeoPackage or what ogr2ogr reads; - is standard input."
              + " GeoParquet may be at a remote address. PostGIS is postgresql://USER@HOST/DB or PG:...")
  private List<String> inputs;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "DIR",
      description = "The dataset to write: a directory, or an address such as s3://bucket/folder.")
  private String output;

  @Mixin private LayoutOptions layout;

  @Option(names = "--overwrite", description = "Replace the dataset in DIR.")
  private boolean overwrite;

  @Option(names = "--allow-empty", description = "Let --overwrite replace the rows by none.")
  private boolean allowEmpty;

  @Option(names = "--append", description = "Add to the dataset in DIR.")
  private boolean append;

  @Option(
      names = "--upsert",
      description = "Replace the rows in DIR that have these keys, and add the rest.")
  private boolean upsert;

  @Option(
      names = "--forget-layout",
      description = "Let --overwrite drop the key and the layout options that DIR remembers.")
  private boolean forgetLayout;

  @Mixin private JobOptions job;
  @Mixin private SourceOptions sources;

  @Mixin private InputOptions formats;

  @Mixin private RemoteOptions remote;

  @Override
  public Integer call() throws IOException {
    if (overwrite && append) {
      throw new ParameterException(spec.commandLine(), "give --overwrite or --append, not both");
    }
    if (upsert && (overwrite || append)) {
      throw new ParameterException(
          spec.commandLine(), "give --upsert without --overwrite or --append");
    }
    if (forgetLayout && !overwrite) {
      throw new ParameterException(spec.commandLine(), "--forget-layout is for --overwrite");
    }

    WriteMode replacing = allowEmpty ? WriteMode.OVERWRITE_EVEN_IF_EMPTY : WriteMode.OVERWRITE;
    WriteMode adding = upsert ? WriteMode.UPDATE : WriteMode.APPEND;
    WriteMode mode = overwrite ? replacing : append || upsert ? adding : WriteMode.CREATE;
    ReadOptions format = formats.ofData();
    sources.check(inputs, format);
    // A clash of options is found before DIR is touched.
    var unused = layout.toOptions(layout.regions);
    if (sources.allLayers) {
      try (Inputs converted = job.inputs()) {
        partitionEach(sources.layers(inputs.get(0), format, converted), format, mode);
      }
    } else {
      partition(format, output, mode);
    }
    return 0;
  }

  /** Each layer is a commit of its own, so one that fails does not hold up the others. */
  private void partitionEach(List<Layer> layers, ReadOptions format, WriteMode mode)
      throws IOException {
    if (!RemoteUri.isRemote(output) && Files.exists(Path.of(output, Index.FILE_NAME))) {
      throw new DataException(output, "it is a dataset; --all-layers needs a folder of datasets");
    }
    Map<String, Layer> byFolder = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Layer layer : layers) {
      Layer other = byFolder.put(layer.folder(), layer);
      if (other != null) {
        throw new IllegalArgumentException(
            "%s and %s would share a folder; choose with --schema or --layer"
                .formatted(other.name(), layer.name()));
      }
    }
    List<String> failed = new ArrayList<>();
    for (Layer layer : layers) {
      String folder = output.replaceFirst("/*$", "/") + layer.folder();
      try {
        partition(format.withLayer(layer.name()), folder, mode);
      } catch (IOException | IllegalArgumentException e) {
        formats.note("inlay: layer " + layer.name() + ": " + ErrorLine.of(e));
        failed.add(layer.name());
      }
    }
    if (!failed.isEmpty()) {
      throw new IOException(
          "%s of %s layers failed: %s"
              .formatted(failed.size(), layers.size(), String.join(", ", failed)));
    }
  }

  private void partition(ReadOptions format, String target, WriteMode mode) throws IOException {
    if (RemoteUri.isRemote(target)) {
      root.runner.connect(target);
    }
    try (Inputs converted = job.inputs()) {
      try {
        partition(format, target, mode, converted);
      } catch (DataException e) {
        throw converted.withInputNames(e);
      }
    }
  }

  private void partition(ReadOptions format, String target, WriteMode mode, Inputs converted)
      throws IOException {
    try (ConsoleProgress progress = job.progress();
        Destination destination = job.destination(target, mode, inputs, remote.parameters());
        Dataset current =
            overwrite || destination.fileNames().isEmpty()
                ? null
                : JobOptions.current(target, remote.parameters())) {
      boolean isWhole = current == null;
      var remembered = new RememberedLayout(spec, destination, !forgetLayout, root.runner);
      if (isWhole) {
        remembered.recordIn(destination);
      }
      PartitionOptions options = remembered.toOptions(converted);
      StoredTypes types = current == null ? null : new StoredTypes(current.snapshot());

      List<SourceOptions.Source> tables = new ArrayList<>();
      for (String input : inputs) {
        tables.add(read(input, format, types, converted));
      }
      destination.setKey(key(destination, tables, isWhole, target));
      List<RowSource.Input> datasets = tables.stream().map(SourceOptions.Source::rows).toList();
      if (upsert && current != null) {
        var update =
            new DatasetUpdate(current.snapshot(), destination, options, job.resources(), progress);
        progress.note(upsert(datasets, target, update));
        return;
      }
      if (!isWhole && layout.partitions == null) {
        // A remembered number of files is that of the whole dataset, not of each addition.
        options = options.with(null, options.regions());
      }
      var work =
          new JobRunner.Partitioning(
              datasets, converted, target, remote.parameters(), options, job.resources());
      try {
        List<WrittenFile> files = root.runner.partition(work, destination, progress);
        if (isWhole && !remembered.recalled().isEmpty()) {
          progress.note("Kept the dataset's " + remembered.recalled() + ".");
        }
        progress.note(summary(files, target));
      } catch (IllegalArgumentException e) {
        throw isRemembered(e, remembered)
            ? new IllegalArgumentException(
                e.getMessage()
                    + "; the dataset remembers that option, and --overwrite --forget-layout drops it",
                e)
            : e;
      }
    }
  }

  /** With the types of a dataset that the rows are added to, the input is read as those. */
  private SourceOptions.Source read(
      String input, ReadOptions format, @Nullable StoredTypes types, Inputs converted)
      throws IOException {
    ReadOptions typed = types == null ? format : format.withStoredTypes(types.forText());
    SourceOptions.Source table = sources.asParquet(input, typed, converted, remote.parameters());
    if (types == null) {
      return table;
    }
    // Appended Parquet has types of its own, which readers merge with those of the other files.
    boolean narrows = upsert || table.converted();
    RowSource.Input rows =
        types.applyTo(table.rows(), SourceOptions.display(input), narrows, remote.parameters());
    return new SourceOptions.Source(rows, table.key(), table.converted());
  }

  /** Whether a fault starts with the name of an option that the user did not type. */
  private boolean isRemembered(IllegalArgumentException fault, RememberedLayout remembered) {
    String option = String.valueOf(fault.getMessage()).split(":", 2)[0];
    return option.equals("--key")
        ? layout.key == null
        : remembered.recalled().contains(option + "=");
  }

  /** The one given, or else the dataset's, or else that of the one table. */
  private @Nullable String key(
      Destination destination, List<SourceOptions.Source> tables, boolean isWhole, String target)
      throws IOException {
    String recorded = forgetLayout ? null : destination.key();
    if (!isWhole && recorded != null && layout.key != null && !layout.key.equals(recorded)) {
      throw new DataException(
          RemoteUri.display(target),
          "its key is " + recorded + "; `inlay compact DIR --key COL` changes it");
    }
    String key = layout.key != null ? layout.key : recorded;
    if (key == null && tables.size() == 1 && (isWhole || upsert)) {
      key = tables.get(0).usableKey();
    }
    if (key == null && upsert) {
      throw new DataException(
          RemoteUri.display(target),
          isWhole
              ? "it is not a dataset; to start one there, give --key COL"
              : "it has no key, which --upsert needs; give --key COL");
    }
    return key;
  }

  private String upsert(List<RowSource.Input> datasets, String target, DatasetUpdate update)
      throws IOException {
    try (RowSource changes = RowSource.open(datasets, remote.parameters())) {
      DatasetUpdate.Result done = update.upsert(changes);
      return String.format(
          Locale.ROOT,
          "Replaced %,d and added %,d rows in %s, rewriting %,d of %,d files.",
          done.removed(),
          done.given() - done.removed(),
          RemoteUri.display(target),
          done.rewritten(),
          done.files());
    }
  }

  private static String summary(List<WrittenFile> files, String target) {
    LongSummaryStatistics sizes = files.stream().mapToLong(WrittenFile::bytes).summaryStatistics();
    String each =
        files.size() == 1
            ? "1 file"
            : String.format(
                Locale.ROOT,
                "%,d files of %s to %s",
                files.size(),
                SafeText.size(sizes.getMin()),
                SafeText.size(sizes.getMax()));
    return String.format(
        Locale.ROOT,
        "Wrote %,d rows to %s: %s in %s.",
        files.stream().mapToLong(WrittenFile::rows).sum(),
        target,
        SafeText.size(sizes.getSum()),
        each);
  }
}
