package org.inlay.commands;

import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.inlay.core.dataset.Dataset;
import org.inlay.core.remote.RemoteUri;
import org.inlay.tools.input.Inputs;
import org.inlay.tools.partition.PartitionOptions;
import org.inlay.tools.partition.output.Destination;
import org.inlay.tools.update.DatasetUpdate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** {@code inlay compact}: sorts a dataset again into few files, after many changes scattered it. */
@Command(
    name = "compact",
    description = "Restores a dataset's layout after many changes, or gives it another.",
    customSynopsis = "inlay compact DIR [OPTIONS]",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {"  inlay compact parcels", "  inlay compact parcels --key parcel_id"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class CompactCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @ParentCommand private RootCommand root;

  @Parameters(paramLabel = "DIR", description = "The dataset: a path or a remote address.")
  private String dataset;

  @Mixin private LayoutOptions layout;
  @Mixin private JobOptions job;
  @Mixin private RemoteOptions remote;

  @Override
  public Integer call() throws IOException {
    try (Inputs converted = job.inputs();
        ConsoleProgress progress = job.progress();
        Destination destination = job.existing(dataset, remote.parameters());
        Dataset current = JobOptions.current(dataset, remote.parameters())) {
      var remembered = new RememberedLayout(spec, destination, true, root.runner);
      remembered.recordIn(destination);
      if (layout.key != null) {
        destination.setKey(layout.key);
      }
      PartitionOptions options = remembered.toOptions(converted);
      DatasetUpdate.Result done =
          new DatasetUpdate(current.snapshot(), destination, options, job.resources(), progress)
              .compact();
      progress.note(
          String.format(
              Locale.ROOT,
              "Compacted the %,d file(s) of %s.",
              done.files(),
              RemoteUri.display(dataset)));
    }
    return 0;
  }
}
