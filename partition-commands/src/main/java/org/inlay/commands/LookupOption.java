package org.inlay.commands;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The columns that a command is to build lookups for. */
final class LookupOption {
  @Option(
      names = "--lookup",
      paramLabel = "COL",
      description = "Index this column, to find a row by its value. Repeatable.")
  List<String> columns = new ArrayList<>();
}
