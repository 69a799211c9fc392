package org.inlay.spark;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.LineRecordReader;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.inlay.core.dataset.Dataset;
import org.inlay.core.dataset.Snapshot;
import org.inlay.core.dataset.Source;
import org.inlay.tools.bin.Binner;
import org.inlay.tools.bin.Bins;
import org.inlay.tools.bin.Counts;
import org.inlay.tools.cli.Engine;
import org.inlay.tools.input.DateOrder;
import org.inlay.tools.input.DecimalMark;
import org.inlay.tools.input.Inputs;
import org.inlay.tools.input.ReadOptions;
import org.jspecify.annotations.Nullable;

/** Counts delimited text: a task puts the header above some lines and reads them as a file. */
record TextBinJob(Place table, TextBinJob.Format format, long headerLines) implements Serializable {
  /** As many as the header is looked for in, with room for blank ones. */
  private static final int HEAD_LINES = 1000;

  /** {@link ReadOptions}, with the encoding by name. */
  record Format(
      @Nullable String crs,
      @Nullable String encoding,
      @Nullable String x,
      @Nullable String y,
      @Nullable String wkt,
      @Nullable DecimalMark decimal,
      @Nullable DateOrder dates,
      List<String> text)
      implements Serializable {
    static Format of(ReadOptions given) {
      Charset encoding = given.encoding();
      return new Format(
          given.crs(),
          encoding == null ? null : encoding.name(),
          given.x(),
          given.y(),
          given.wkt(),
          given.decimalMark(),
          given.dateOrder(),
          given.textColumns());
    }

    ReadOptions options() {
      return new ReadOptions(
          "--",
          crs,
          null,
          encoding == null ? null : Charset.forName(encoding),
          x,
          y,
          wkt,
          decimal,
          dates,
          text);
    }
  }

  private record Stretch(long start, long length) implements Serializable {}

  /** Null if a line break may be something other than the end of a row. */
  static @Nullable Counts count(Cluster cluster, Place table, ReadOptions options, Bins bins)
      throws IOException {
    long size = table.files().getFileStatus(table.path()).getLen();
    long pieces = 1 + size / cluster.taskBytes(Cluster.USUAL_TASK_BYTES / 4);
    List<Stretch> all = new ArrayList<>();
    for (long i = 0; i < pieces; i++) {
      all.add(new Stretch(size * i / pieces, size * (i + 1) / pieces - size * i / pieces));
    }
    JavaRDD<Stretch> stretches = cluster.context().parallelize(all, all.size());
    TextBinJob headless = new TextBinJob(table, Format.of(options), 0);
    if (size == 0
        || !cluster.run(
            "Checking", () -> stretches.map(headless::hasRowPerLine).reduce(Boolean::logicalAnd))) {
      return null;
    }
    TextBinJob job = new TextBinJob(table, headless.format, headless.findHeader());
    Broadcast<Bins> shared = cluster.context().broadcast(bins);
    return BinJob.sum(cluster, stretches.map(stretch -> job.count(stretch, shared.value())));
  }

  private Counts count(Stretch stretch, Bins bins) throws IOException {
    Path file =
        Files.createTempFile(table.path().getName() + "-from-byte-" + stretch.start + "-", ".csv");
    try (Inputs inputs = new Inputs(null, note -> {})) {
      long lines;
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
        copy(head(), stretch.start == 0 ? 0 : headerLines, out);
        lines = copy(stretch, Long.MAX_VALUE, out);
      }
      if (lines == 0) {
        return new Counts();
      }
      try (Dataset points =
          Engine.readOnce(Source.local(inputs.asParquet(file, format.options())))) {
        Snapshot snapshot = points.snapshot();
        return Binner.count(snapshot, table.path().toString(), bins, snapshot.files().get(0), 0, 1);
      }
    } finally {
      Files.delete(file);
    }
  }

  /** A quoted field that goes on in the next line leaves a quote open. UTF-16 has zero bytes. */
  private boolean hasRowPerLine(Stretch stretch) throws IOException {
    Text line = new Text();
    LongWritable position = new LongWritable();
    try (LineRecordReader lines = open(stretch)) {
      while (lines.next(position, line)) {
        boolean quoted = false;
        byte[] bytes = line.getBytes();
        for (int i = 0; i < line.getLength(); i++) {
          quoted ^= bytes[i] == '"';
          if (bytes[i] == 0) {
            return false;
          }
        }
        if (quoted) {
          return false;
        }
      }
    }
    return true;
  }

  private long findHeader() throws IOException {
    Path file = Files.createTempFile(table.path().getName() + "-head-", ".csv");
    try (Inputs inputs = new Inputs(null, note -> {})) {
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
        copy(head(), HEAD_LINES, out);
      }
      return inputs.headerLine(file, format.options());
    } finally {
      Files.delete(file);
    }
  }

  private static Stretch head() {
    return new Stretch(0, Long.MAX_VALUE);
  }

  private long copy(Stretch stretch, long maxLines, OutputStream out) throws IOException {
    Text line = new Text();
    LongWritable position = new LongWritable();
    long copied = 0;
    try (LineRecordReader lines = open(stretch)) {
      for (; copied < maxLines && lines.next(position, line); copied++) {
        out.write(line.getBytes(), 0, line.getLength());
        out.write('\n');
      }
    }
    return copied;
  }

  private LineRecordReader open(Stretch stretch) throws IOException {
    return new LineRecordReader(
        table.hadoop().value(),
        new FileSplit(table.path(), stretch.start, stretch.length, new String[0]));
  }
}
