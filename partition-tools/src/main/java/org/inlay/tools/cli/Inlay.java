package org.inlay.tools.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.inlay.core.schema.Crs;
import org.inlay.tools.write.Version;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/**
 * The entry point. A command prints results to its command line's {@code getOut()}, messages to
 * {@code getErr()}, and fails by throwing an exception whose message names the cause.
 */
@Command(
    name = "inlay",
    description = "Prepares, inspects and serves partitioned GeoParquet.",
    synopsisSubcommandLabel = "COMMAND",
    footer = "%nRun 'inlay COMMAND --help' for a command's options and examples.",
    versionProvider = Inlay.VersionLine.class)
public final class Inlay {
  private static final int FAILED = 1;
  private static final int MISUSED = 2;
  private static final List<Class<?>> COMMANDS =
      List.of(
          PartitionCommand.class,
          IndexCommand.class,
          BinCommand.class,
          QueryCommand.class,
          InspectCommand.class,
          DemoCommand.class,
          ServeCommand.class,
          PublishCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  @Option(
      names = "--stacktrace",
      scope = ScopeType.INHERIT,
      description = "Print the stack trace of an error.")
  boolean stackTrace;

  final Engine engine;

  private Inlay(Engine engine) {
    this.engine = engine;
  }

  public static void main(String[] args) {
    // Jackson takes a tenth of a second to start, and a second core is idle while picocli does.
    Thread warmUp = new Thread(() -> new Crs("{}").projjson());
    warmUp.setDaemon(true);
    warmUp.start();
    PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true);
    Warnings.printTo(err);
    System.exit(run(new PrintWriter(new OutputStreamWriter(System.out, UTF_8), true), err, args));
  }

  /** Runs one command and returns its exit code. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    return run(new Engine(), out, err, args);
  }

  /** The same, with the heavy work done by this engine. */
  public static int run(Engine engine, PrintWriter out, PrintWriter err, String... args) {
    Inlay inlay = new Inlay(engine);
    CommandLine commandLine = new CommandLine(inlay);
    commandsFor(args).forEach(commandLine::addSubcommand);
    commandLine
        .registerConverter(Path.class, engine::path)
        .setOut(out)
        .setErr(err)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpWidth(100)
        .setParameterExceptionHandler((misuse, given) -> reportMisuse(misuse, given, err))
        .setExecutionExceptionHandler((failure, command, parsed) -> inlay.report(failure, err));
    try {
      return commandLine.execute(args);
    } catch (OutOfMemoryError e) {
      return inlay.report(e, err);
    } finally {
      out.flush();
      err.flush();
    }
  }

  /** Building a command takes picocli time, so one that is named first is built alone. */
  private static List<Class<?>> commandsFor(String[] args) {
    for (Class<?> command : COMMANDS) {
      if (args.length > 0
          && command.getSimpleName().toLowerCase(Locale.ROOT).equals(args[0] + "command")) {
        return List.of(command);
      }
    }
    return COMMANDS;
  }

  private int report(Throwable failure, PrintWriter err) {
    err.println("inlay: " + ErrorLine.of(failure));
    if (stackTrace) {
      failure.printStackTrace(err);
    }
    return FAILED;
  }

  private static int reportMisuse(ParameterException misuse, String[] args, PrintWriter err) {
    CommandLine command = misuse.getCommandLine();
    if (args.length == 0) {
      command.usage(err);
    } else {
      String name = command.getCommandSpec().qualifiedName();
      err.println("inlay: " + ErrorLine.of(misuse) + " (see '" + name + " --help')");
    }
    return MISUSED;
  }

  static final class VersionLine implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"inlay " + Version.NUMBER};
    }
  }
}
