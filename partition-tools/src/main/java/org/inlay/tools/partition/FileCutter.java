package org.inlay.tools.partition;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.inlay.core.write.EncodedRowGroup;
import org.inlay.core.write.GeoParquetWriter;
import org.inlay.core.write.OutputLayout;
import org.inlay.tools.partition.RowGroupCutter.Cut;
import org.inlay.tools.partition.RowGroupCutter.FileStart;
import org.inlay.tools.partition.output.FileSink;
import org.jspecify.annotations.Nullable;

/**
 * Writes encoded row groups in order, and starts a new file where the layout calls for one. It sees
 * their compressed sizes, so files fit the preset however well the rows compress.
 */
final class FileCutter implements Closeable {
  private final FileSink destination;
  private final OutputLayout layout;
  private final Preset preset;
  private final Map<String, Integer> partsInDirectory = new HashMap<>();
  private final List<WrittenFile> written = new ArrayList<>();
  private @Nullable OpenFile file;
  private @Nullable GroupSize group;
  private long groupBytesBefore;
  private long groupBytesAfter;
  private long fileBytes;

  private record OpenFile(String name, OutputStream out, GeoParquetWriter writer) {}

  FileCutter(FileSink destination, OutputLayout layout, Preset preset) {
    this.destination = destination;
    this.layout = layout;
    this.preset = preset;
  }

  /** Returns the name of the file that took the rows. */
  @SuppressWarnings("ReferenceEquality") // each group is one object
  String add(Cut cut, EncodedRowGroup rows) throws IOException {
    long size = rows.size();
    if (cut.group() != group) {
      group = cut.group();
      groupBytesBefore = 0;
      groupBytesAfter = 0;
    }
    groupBytesBefore += cut.rows().weight();
    groupBytesAfter += size;
    OpenFile current = file;
    if (current == null
        || cut.fileStart() == FileStart.ALWAYS
        || (cut.fileStart() == FileStart.IF_FULL && isFull(cut.group(), size))) {
      current = start(cut.group().isCell() ? cut.group().path() : nextPart(cut.group().path()));
    }
    current.writer.append(rows);
    fileBytes += size;
    return current.name;
  }

  /** Whether the file is nearer its even share of the group's remaining bytes without the next. */
  private boolean isFull(GroupSize current, long nextBytes) {
    double compression = (double) groupBytesAfter / groupBytesBefore;
    double remaining = fileBytes + nextBytes + compression * (current.bytes - groupBytesBefore);
    double share = remaining / Math.ceil(remaining / preset.targetFileBytes);
    return fileBytes + nextBytes / 2.0 > share || fileBytes + nextBytes > preset.maxFileBytes;
  }

  private String nextPart(String directory) {
    int number = partsInDirectory.merge(directory, 1, Integer::sum) - 1;
    return WrittenFile.partName(directory, number);
  }

  private OpenFile start(String name) throws IOException {
    endFile();
    OutputStream out = destination.create(name);
    file = new OpenFile(name, out, new GeoParquetWriter(out, layout));
    fileBytes = 0;
    return file;
  }

  private void endFile() throws IOException {
    OpenFile ending = file;
    if (ending != null) {
      written.add(new WrittenFile(ending.name, ending.writer.rows(), ending.writer.finish()));
      close();
    }
  }

  /** Ends the last file. With no rows at all, one empty file keeps the schema. */
  List<WrittenFile> finish() throws IOException {
    if (file == null) {
      start(nextPart(""));
    }
    endFile();
    return written;
  }

  @Override
  public void close() throws IOException {
    OpenFile closing = file;
    file = null;
    if (closing != null) {
      closing.out.close();
    }
  }
}
