package org.inlay.spark;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.master.Master$;
import org.apache.spark.deploy.worker.Worker$;
import org.apache.spark.rpc.RpcEnv;
import scala.Option;

/**
 * Runs the commands in a file, a line each with tabs between words, on one cluster: starting one
 * takes longer than any of them. A first word of {@code !JOB} makes that job's tasks fail, and one
 * of {@code ~} makes a task of each job hang.
 */
public final class Batch {
  private Batch() {}

  public static void main(String[] args) throws IOException {
    List<String> results = new ArrayList<>();
    Path script = Path.of(args[0]);
    List<RpcEnv> daemons = startTwoHosts();
    try (Cluster cluster = new Cluster()) {
      for (String line : Files.readAllLines(script)) {
        List<String> words = new ArrayList<>(List.of(line.split("\t", -1)));
        String failing = line.startsWith("!") ? words.remove(0).substring(1) : null;
        cluster.context().setLocalProperty(Faults.FAILING_JOB, failing);
        String overtaken = words.remove("~") ? script.resolveSibling("overtaken").toString() : null;
        cluster.context().setLocalProperty(Faults.OVERTAKEN_JOBS, overtaken);
        StringWriter text = new StringWriter();
        PrintWriter out = new PrintWriter(text);
        int exitCode = InlaySpark.run(cluster, out, out, words.toArray(String[]::new));
        results.add(exitCode + " " + text.toString().replace('\n', ' '));
      }
    } finally {
      daemons.forEach(RpcEnv::shutdown);
    }
    Files.write(Path.of(args[1]), results);
  }

  /** Spark speculates only on another host, so the workers get two names of the loopback. */
  private static List<RpcEnv> startTwoHosts() {
    SparkConf settings = new SparkConf();
    RpcEnv master = Master$.MODULE$.startRpcEnvAndEndpoint("127.0.0.1", 0, 0, settings)._1();
    String[] url = {master.address().toSparkURL()};
    System.setProperty("spark.master", url[0]);
    List<RpcEnv> daemons = new ArrayList<>(List.of(master));
    for (String host : List.of("127.0.0.1", "localhost")) {
      daemons.add(
          0,
          Worker$.MODULE$.startRpcEnvAndEndpoint(
              host, 0, 0, 1, 1024, url, null, Option.empty(), settings, Option.empty()));
    }
    return daemons;
  }
}
