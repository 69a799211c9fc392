package org.inlay.spark;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.SparkPlugin;
import org.apache.spark.util.TaskCompletionListener;

/**
 * A Spark plugin that fails or hangs tasks at their very end, when their files are already written.
 */
public final class Faults implements SparkPlugin {
  static final String FIRST_ATTEMPTS = "spark.test.failFirstAttempts";
  static final String FAILING_JOB = "test.failingJob";

  /** A file that gets the name of each job whose hanging task was killed. */
  static final String OVERTAKEN_JOBS = "test.overtakenJobs";

  static final String MESSAGE = "failed on purpose";

  @Override
  public DriverPlugin driverPlugin() {
    return null;
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return new ExecutorPlugin() {
      @Override
      public void onTaskStart() {
        TaskContext task = TaskContext.get();
        String job = task.getLocalProperty("spark.job.description");
        boolean first =
            task.attemptNumber() == 0
                && org.apache.spark.SparkEnv.get().conf().contains(FIRST_ATTEMPTS);
        if (first || job.equals(task.getLocalProperty(FAILING_JOB))) {
          task.addTaskCompletionListener(
              (TaskCompletionListener)
                  done -> {
                    throw new IllegalStateException(job + " " + MESSAGE);
                  });
        }
        String record = task.getLocalProperty(OVERTAKEN_JOBS);
        if (record != null
            && task.numPartitions() > 1
            && task.partitionId() == 0
            && task.attemptNumber() == 0) {
          task.addTaskCompletionListener((TaskCompletionListener) done -> hang(job, record));
        }
      }
    };
  }

  private static void hang(String job, String record) {
    try {
      Thread.sleep(60_000);
    } catch (InterruptedException killed) {
      try {
        Files.writeString(Path.of(record), job + "\n", CREATE, APPEND);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
