package org.inlay.spark;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.LineRecordReader;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.inlay.commands.JobRunner;
import org.inlay.core.DataException;
import org.inlay.core.dataset.Dataset;
import org.inlay.core.dataset.DatasetLocation;
import org.inlay.tools.bin.Binner;
import org.inlay.tools.bin.Bins;
import org.inlay.tools.bin.Counts;
import org.inlay.tools.input.CsvPartConverter;
import org.inlay.tools.input.ReadOptions;
import org.inlay.tools.input.TotalsRow;

/**
 * Runs {@code bin} on Spark over the points of a CSV or TSV file. A first pass makes sure that each
 * line is a row, and numbers the lines.
 *
 * @param name the file as the user gave it
 */
record TextBinJob(SharedPath table, String name) implements Serializable {
  /** Far more than the header is looked for in. */
  private static final int HEAD_LINES = 1000;

  /** Text is slow to read, so a task takes less of it. */
  private static final long TASK_BYTES = Cluster.USUAL_TASK_BYTES / 4;

  private static final long NOT_ROWS = -1;

  /** The lines that start in a range of bytes. */
  private record Stretch(long start, long length, long linesBefore) implements Serializable {}

  private record Result(Counts counts, TotalsRow end) implements Serializable {
    Result plus(Result other) {
      return new Result(counts.addAll(other.counts), end.plus(other.end));
    }
  }

  Counts count(Cluster cluster, ReadOptions options, Bins bins)
      throws IOException, UnsplittableInputException {
    List<Stretch> parts = split(cluster);
    CsvPartConverter format = readHead(options);
    if (!format.isSettled()) {
      throw new UnsplittableInputException(
          "its first lines do not show how coordinates are written; give --decimal");
    }
    Broadcast<Bins> shared = cluster.context().broadcast(bins);
    JavaRDD<Result> results = cluster.each(parts).map(part -> count(part, format, shared.value()));
    Result whole = cluster.run("Counting", () -> results.treeReduce(Result::plus));
    whole.end.refuse(name);
    return whole.counts;
  }

  private List<Stretch> split(Cluster cluster) throws IOException, UnsplittableInputException {
    long size = table.files().getFileStatus(table.path()).getLen();
    if (size == 0) {
      throw new DataException(name, "it is empty");
    }
    long length = 1 + size / (1 + size / cluster.taskBytes(TASK_BYTES));
    List<Stretch> stretches = new ArrayList<>();
    for (long start = 0; start < size; start += length) {
      stretches.add(new Stretch(start, Math.min(length, size - start), 0));
    }
    List<Long> lines =
        cluster.run("Checking", () -> cluster.each(stretches).map(this::countLines).collect());
    if (lines.contains(NOT_ROWS)) {
      throw new UnsplittableInputException(
          "it is UTF-16, or a field holds a line break or an unpaired quote; convert it to Parquet");
    }
    List<Stretch> parts = new ArrayList<>();
    long linesBefore = 0;
    for (int i = 0; i < stretches.size(); i++) {
      parts.add(new Stretch(stretches.get(i).start, stretches.get(i).length, linesBefore));
      linesBefore += lines.get(i);
    }
    return parts;
  }

  /** A quoted field that goes on in the next line leaves a quote open. UTF-16 has zero bytes. */
  private long countLines(Stretch stretch) throws IOException {
    Text line = new Text();
    LongWritable position = new LongWritable();
    long count = 0;
    try (LineRecordReader lines = open(stretch)) {
      for (; lines.next(position, line); count++) {
        boolean quoted = false;
        byte[] bytes = line.getBytes();
        for (int i = 0; i < line.getLength(); i++) {
          quoted ^= bytes[i] == '"';
          if (bytes[i] == 0) {
            return NOT_ROWS;
          }
        }
        if (quoted) {
          return NOT_ROWS;
        }
      }
    }
    return count;
  }

  private CsvPartConverter readHead(ReadOptions options) throws IOException {
    Path head = Files.createTempFile("inlay-", null);
    try {
      copy(new Stretch(0, Long.MAX_VALUE, 0), HEAD_LINES, head);
      return new CsvPartConverter(head, name, options);
    } finally {
      Files.delete(head);
    }
  }

  private Result count(Stretch part, CsvPartConverter format, Bins bins) throws IOException {
    Path folder = Files.createTempDirectory("inlay-");
    try {
      Path text = folder.resolve("lines");
      Path parquet = folder.resolve("points.parquet");
      copy(part, Long.MAX_VALUE, text);
      TotalsRow end = format.convert(text, part.linesBefore, parquet);
      try (Dataset dataset = JobRunner.readOnce(DatasetLocation.local(parquet))) {
        Binner binner = new Binner(dataset.snapshot(), name, bins);
        return new Result(binner.count(binner.shares(binner.bytes()).get(0)), end);
      }
    } finally {
      FileUtil.fullyDelete(folder.toFile());
    }
  }

  private void copy(Stretch stretch, long maxLines, Path file) throws IOException {
    Text line = new Text();
    LongWritable position = new LongWritable();
    try (LineRecordReader lines = open(stretch);
        OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      for (long copied = 0; copied < maxLines && lines.next(position, line); copied++) {
        out.write(line.getBytes(), 0, line.getLength());
        out.write('\n');
      }
    }
  }

  private LineRecordReader open(Stretch stretch) throws IOException {
    return new LineRecordReader(
        table.hadoop().value(),
        new FileSplit(table.path(), stretch.start, stretch.length, new String[0]));
  }
}
