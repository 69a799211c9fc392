package org.inlay.commands;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.inlay.core.dataset.Dataset;
import org.inlay.core.remote.RemoteUri;
import org.inlay.tools.input.Inputs;
import org.inlay.tools.input.ReadOptions;
import org.inlay.tools.partition.PartitionOptions;
import org.inlay.tools.partition.output.Destination;
import org.inlay.tools.update.DatasetUpdate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** {@code inlay delete}: removes rows from a dataset, chosen by a filter or by their keys. */
@Command(
    name = "delete",
    description = "Removes rows from a dataset, rewriting only the files that hold them.",
    customSynopsis = "inlay delete DIR (--where ECQL | --keys FILE) [OPTIONS]",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  inlay delete parcels --where \"status = 'merged'\"",
      "  inlay delete parcels --keys gone.txt"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class DeleteCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @ParentCommand private RootCommand root;

  @Parameters(paramLabel = "DIR", description = "The dataset: a path or a remote address.")
  private String dataset;

  @Option(
      names = "--where",
      paramLabel = "ECQL",
      description = "Delete the rows that pass this filter. Repeatable: all must hold.")
  private List<String> where = new ArrayList<>();

  @Option(
      names = "--keys",
      paramLabel = "FILE",
      description =
          "Delete the rows with these keys: one on each line, or a column of a CSV or Parquet file; - is standard input.")
  private @Nullable Path keys;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "That of --keys, such as windows-1252. Default: UTF-8.")
  private @Nullable Charset encoding;

  @Option(names = "--allow-empty", description = "Allow every row to be deleted.")
  private boolean allowEmpty;

  @Mixin private JobOptions job;
  @Mixin private RemoteOptions remote;

  @Override
  public Integer call() throws IOException {
    if (where.isEmpty() == (keys == null)) {
      throw new ParameterException(spec.commandLine(), "give either --where or --keys");
    }
    try (Inputs converted = job.inputs();
        ConsoleProgress progress = job.progress();
        Destination destination = job.existing(dataset, remote.parameters());
        Dataset current = JobOptions.current(dataset, remote.parameters())) {
      PartitionOptions options =
          new RememberedLayout(spec, destination, true, root.runner).toOptions(converted);
      var update =
          new DatasetUpdate(current.snapshot(), destination, options, job.resources(), progress);
      Path file = keys;
      var format = ReadOptions.of(null, encoding, null);
      DatasetUpdate.Result done =
          file == null
              ? update.deleteWhere(where, allowEmpty)
              : update.deleteKeys(
                  (key, sink) -> converted.readKeys(file, format, key, sink), allowEmpty);
      progress.note(
          String.format(
              Locale.ROOT,
              "Deleted %,d rows from %s, rewriting %,d of %,d files.",
              done.removed(),
              RemoteUri.display(dataset),
              done.rewritten(),
              done.files()));
      if (done.given() > done.removed()) {
        progress.warn(
            String.format(
                Locale.ROOT,
                "%,d of the %,d keys are repeated or not in the dataset.",
                done.given() - done.removed(),
                done.given()));
      }
    }
    return 0;
  }
}
