package org.inlay.cli;

import java.io.IOException;
import java.util.logging.ConsoleHandler;
import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.inlay.commands.ErrorLine;

/**
 * Prints the warnings that the core writes for a server's log as lines of the command's own. A
 * terminal wants only the warnings, one to a line.
 */
final class Warnings extends Formatter {
  private static final Logger INLAY_LOG = Logger.getLogger("org.inlay");

  /** It tells of each retry. */
  private static final Logger HTTP_LOG = Logger.getLogger("org.apache.hc");

  private Warnings() {}

  static void printToStandardError() throws IOException {
    Handler console = new ConsoleHandler();
    console.setEncoding("UTF-8");
    console.setFormatter(new Warnings());
    HTTP_LOG.setLevel(Level.WARNING);
    INLAY_LOG.setLevel(Level.WARNING);
    INLAY_LOG.setUseParentHandlers(false);
    INLAY_LOG.addHandler(console);
  }

  @Override
  public String format(LogRecord warning) {
    return "inlay: " + ErrorLine.of(warning.getMessage()) + System.lineSeparator();
  }
}
