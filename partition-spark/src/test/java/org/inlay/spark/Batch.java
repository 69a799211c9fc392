package org.inlay.spark;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the commands in a file, a line each with tabs between words, on one cluster: starting one
 * takes longer than any of them. A first word of {@code !JOB} makes that job's tasks fail.
 */
public final class Batch {
  private Batch() {}

  public static void main(String[] args) throws IOException {
    List<String> results = new ArrayList<>();
    try (Cluster cluster = new Cluster()) {
      for (String line : Files.readAllLines(Path.of(args[0]))) {
        List<String> words = new ArrayList<>(List.of(line.split("\t", -1)));
        String failing = line.startsWith("!") ? words.remove(0).substring(1) : null;
        cluster.context().setLocalProperty(Faults.FAILING_JOB, failing);
        StringWriter text = new StringWriter();
        PrintWriter out = new PrintWriter(text);
        int exitCode = InlaySpark.run(cluster, out, out, words.toArray(String[]::new));
        results.add(exitCode + " " + text.toString().replace('\n', ' '));
      }
    }
    Files.write(Path.of(args[1]), results);
  }
}
