package org.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import org.inlay.commands.BinCommand;
import org.inlay.commands.CompactCommand;
import org.inlay.commands.DeleteCommand;
import org.inlay.commands.IndexCommand;
import org.inlay.commands.JobRunner;
import org.inlay.commands.PartitionCommand;
import org.inlay.commands.RootCommand;
import org.inlay.core.schema.Crs;

/** The entry point of the {@code inlay} command. */
public final class Inlay {
  private static final List<Class<?>> COMMANDS =
      List.of(
          PartitionCommand.class,
          DeleteCommand.class,
          CompactCommand.class,
          IndexCommand.class,
          BinCommand.class,
          QueryCommand.class,
          InspectCommand.class,
          DemoCommand.class,
          ServeCommand.class,
          PublishCommand.class);

  private Inlay() {}

  public static void main(String[] args) throws IOException {
    // A second core is idle while picocli starts, and these take a tenth of a second each.
    inBackground(() -> new Crs("{}").projjson());
    if (args.length > 0 && args[0].equals("query")) {
      inBackground(QueryCommand::loadGeoTools);
    }
    PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true);
    Warnings.printToStandardError();
    System.exit(run(new PrintWriter(new OutputStreamWriter(System.out, UTF_8), true), err, args));
  }

  private static void inBackground(Runnable work) {
    Thread thread = new Thread(work);
    thread.setDaemon(true);
    thread.start();
  }

  /** Runs one command and returns its exit code. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    return RootCommand.run(COMMANDS, new JobRunner(), out, err, args);
  }
}
