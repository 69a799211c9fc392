package org.inlay.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import java.util.Set;
import org.inlay.commands.BinCommand;
import org.inlay.commands.IndexCommand;
import org.inlay.commands.PartitionCommand;
import org.inlay.commands.RootCommand;

/** The entry point for {@code spark-submit}. */
public final class InlaySpark {
  private static final Set<String> NAMES = Set.of("partition", "index", "bin");
  private static final List<Class<?>> COMMANDS =
      List.of(PartitionCommand.class, IndexCommand.class, BinCommand.class);

  private InlaySpark() {}

  public static void main(String[] args) throws IOException {
    PrintWriter out = new PrintWriter(new OutputStreamWriter(System.out, UTF_8), true);
    PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true);
    int exitCode;
    try (Cluster cluster = new Cluster()) {
      exitCode = run(cluster, out, err, args);
    }
    // Cluster managers take any call of exit for a failure.
    if (exitCode != 0) {
      System.exit(exitCode);
    }
  }

  /** Runs one command and returns its exit code. */
  static int run(Cluster cluster, PrintWriter out, PrintWriter err, String... args) {
    for (int i = 0; i < args.length; i++) {
      if (args[i].matches(i == 0 ? "delete|compact" : "--upsert(=.*)?")) {
        err.println("inlay: " + args[i] + " does not run on Spark; run it with the inlay command");
        return 2;
      }
    }
    if (args.length == 0 || !NAMES.contains(args[0])) {
      err.println("inlay: on Spark the command is partition, index or bin; each has --help");
      return 2;
    }
    try (LocalCopies copies = new LocalCopies(cluster)) {
      int exitCode =
          RootCommand.run(COMMANDS, new SparkJobRunner(cluster, copies, err), out, err, args);
      if (exitCode == 0) {
        copies.uploadChanged();
      }
      return exitCode;
    } catch (IOException e) {
      err.println("inlay: " + e.getMessage());
      return 1;
    }
  }
}
