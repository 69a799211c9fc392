package org.inlay.spark;

import org.apache.spark.TaskContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.SparkPlugin;
import org.apache.spark.util.TaskCompletionListener;

/** A Spark plugin that fails tasks at their very end, when their files are already written. */
public final class Faults implements SparkPlugin {
  static final String FIRST_ATTEMPTS = "spark.test.failFirstAttempts";
  static final String FAILING_JOB = "test.failingJob";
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
      }
    };
  }
}
