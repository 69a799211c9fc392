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
    List<Input> inputs,
    double secondsPerCell,
    Pattern only,
    Pattern cases,
    boolean loadOnly,
    @Nullable Path python,
    List<String> jvmOptions) {

  Settings withRows(int count) {
    return new Settings(
        work, count, inputs, secondsPerCell, only, cases, loadOnly, python, jvmOptions);
  }

  Workspace workspace() {
    return new Workspace(work.resolve(String.valueOf(rows)));
  }

  Settings withTimesTheRows(int factor) {
    return new Settings(
        work, factor * rows, inputs, secondsPerCell, only, cases, loadOnly, python, jvmOptions);
  }

  Copies copies(Input input) {
    return new Copies(input, this);
  }

  BuildingData buildings() {
    return new BuildingData(copies(Input.BUILDINGS), rows);
  }

  boolean selects(String contender) {
    return only.matcher(contender).matches();
  }

  boolean selects(Cell cell) {
    return selects(cell.contender()) && cases.matcher(cell.table() + ": " + cell.row()).find();
  }

  /** A heap that grows, and meets each page of memory for the first time, makes figures wander. */
  List<String> measuredJvmOptions() {
    Stream<String> defaults =
        Stream.of("-Xms3g", "-Xmx3g", "-XX:+AlwaysPreTouch", "-Duser.timezone=UTC");
    return Stream.concat(defaults, jvmOptions.stream()).toList();
  }
}
