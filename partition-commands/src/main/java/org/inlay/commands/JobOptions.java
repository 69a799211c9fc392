package org.inlay.commands;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.inlay.core.cache.DataCache;
import org.inlay.core.dataset.Dataset;
import org.inlay.core.dataset.DatasetLocation;
import org.inlay.core.remote.RemoteUri;
import org.inlay.output.text.SafeText;
import org.inlay.tools.input.Inputs;
import org.inlay.tools.partition.Resources;
import org.inlay.tools.partition.output.Destination;
import org.inlay.tools.partition.output.LocalDestination;
import org.inlay.tools.partition.output.RemoteDestination;
import org.inlay.tools.partition.output.WriteMode;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of every command that writes a dataset's files. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class JobOptions {
  /** Room for footers. A change reads each page once. */
  private static final int CACHED_BYTES = 16 << 20;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      converter = ByteSize.class,
      description = "The heap to stay within, such as 1g. Default: half of the machine's.")
  private @Nullable Long memory;

  @Option(
      names = "--temp-dir",
      paramLabel = "DIR",
      description = "Where to sort what does not fit in memory. Default: inside a local output.")
  private @Nullable Path tempDirectory;

  @Option(
      names = {"-q", "--quiet"},
      description = "Print only warnings and errors.")
  private boolean quiet;

  Resources resources() {
    Resources available = Resources.available();
    long heap = memory == null ? available.memory() : Math.min(memory, available.memory());
    return new Resources(heap, available.cores(), tempDirectory);
  }

  ConsoleProgress progress() {
    return new ConsoleProgress(command.commandLine().getErr(), quiet);
  }

  Inputs inputs() {
    return new Inputs(
        tempDirectory, note -> command.commandLine().getErr().println(SafeText.forTerminal(note)));
  }

  Destination destination(
      String target, WriteMode mode, List<String> inputs, Map<String, String> parameters)
      throws IOException {
    if (!RemoteUri.isRemote(target)) {
      Stream<Path> local = inputs.stream().filter(SourceOptions::isLocal).map(Path::of);
      return LocalDestination.open(
          Path.of(target), mode, local.filter(input -> !Inputs.isPipe(input)).toList());
    }
    List<String> locations = new ArrayList<>();
    for (String input : inputs) {
      locations.add(SourceOptions.display(input));
    }
    Path scratch =
        tempDirectory == null ? Path.of(System.getProperty("java.io.tmpdir")) : tempDirectory;
    return RemoteDestination.open(RemoteUri.parse(target), parameters, mode, locations, scratch);
  }

  /** Opens a dataset that must be there, to change it. */
  Destination existing(String target, Map<String, String> parameters) throws IOException {
    if (!RemoteUri.isRemote(target) && !Files.exists(Path.of(target))) {
      throw new NoSuchFileException(target);
    }
    return destination(target, WriteMode.UPDATE, List.of(), parameters);
  }

  /** The version that a destination has open, to read from. */
  static Dataset current(String target, Map<String, String> parameters) throws IOException {
    return new Dataset(
        DatasetLocation.at(target, parameters),
        new Dataset.Options(new DataCache(CACHED_BYTES), Duration.ofDays(1), false));
  }
}
