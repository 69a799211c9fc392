package org.inlay.benchmarks;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options of one run; see {@link Benchmarks} for their meaning. */
record Settings(
    Path work,
    int rows,
    double secondsPerCell,
    Pattern only,
    boolean loadOnly,
    @Nullable Path python,
    List<String> jvmOptions) {

  Workspace workspace() {
    return new Workspace(work.resolve(String.valueOf(rows)));
  }

  BuildingData buildings() {
    return new BuildingData(workspace(), rows);
  }

  boolean selects(String contender) {
    return only.matcher(contender).matches();
  }

  /** Heap first, so that the user's options override it. */
  List<String> measuredJvmOptions() {
    return Stream.concat(Stream.of("-Xmx4g", "-Duser.timezone=UTC"), jvmOptions.stream()).toList();
  }
}
