package org.inlay.commands;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.inlay.core.DataException;
import org.inlay.core.dataset.DatasetLocation;
import org.inlay.core.index.Index;
import org.inlay.core.read.FileEntry;
import org.inlay.core.remote.RemoteUri;
import org.inlay.core.storage.LocalStorage;
import org.inlay.tools.index.Indexer;
import org.inlay.tools.partition.output.Commit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** {@code inlay index}: indexes a folder of GeoParquet where it lies. */
@Command(
    name = "index",
    description = "Writes _index.json and _inlay/ for a directory of GeoParquet, data untouched.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  inlay index buildings",
      "  inlay index items --lookup id",
      "  inlay index s3://bucket/places --index-dir places-index"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class IndexCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @ParentCommand private RootCommand root;

  @Parameters(paramLabel = "DIR", description = "The dataset: a path or a remote address.")
  private String dataset;

  @Mixin private LookupOption lookups;

  @Option(
      names = "--index-dir",
      paramLabel = "DIR",
      description = "Write to this local folder instead, for the store's index_url.")
  private @Nullable Path indexDirectory;

  @Mixin private RemoteOptions remote;

  @Override
  public Integer call() throws IOException {
    try (DatasetLocation source = open()) {
      Index index =
          Commit.reindex(
              source,
              new Indexer.Options(lookups.columns, true),
              root.runner.workers(dataset, indexDirectory, remote.parameters()));
      spec.commandLine()
          .getErr()
          .printf(
              Locale.ROOT,
              "Indexed %,d rows in %,d file(s) of %s.%n",
              index.files().stream().mapToLong(FileEntry::rows).sum(),
              index.files().size(),
              RemoteUri.display(dataset));
    }
    return 0;
  }

  private DatasetLocation open() throws IOException {
    root.runner.connect(dataset);
    DatasetLocation source = DatasetLocation.at(dataset, remote.parameters());
    if (indexDirectory != null) {
      return source.withSidecarsIn(new LocalStorage(Files.createDirectories(indexDirectory)));
    }
    if (!source.data().canList()) {
      throw new DataException(source.location(), "HTTP is read-only; give --index-dir");
    }
    return source;
  }
}
