package org.inlay.tools.partition.output;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.inlay.core.storage.ScratchFile;
import org.inlay.tools.overview.RowBoxSource;

/**
 * Keeps the bounding boxes of written rows in a temporary file, until overviews are made of them.
 * Reading them back from the files' thousands of small pages would take several times as long, and
 * over a network far longer.
 */
public final class BoxLog implements Closeable {
  private static final int BOX_BYTES = 4 * Float.BYTES;
  private static final int BUFFER_BYTES = 64 * 1024;

  private final ScratchFile log;
  private final ByteBuffer appending = newBuffer();
  private final Map<String, RowBoxSource> files = new HashMap<>();
  private long size;

  public BoxLog(Path directory) throws IOException {
    log = new ScratchFile(directory);
  }

  /** Adds the next boxes of a file. Files come one after another. */
  public void add(String file, float[] boxes) throws IOException {
    long start = size;
    files.putIfAbsent(file, (firstRow, count) -> read(start + BOX_BYTES * firstRow, count));
    for (int done = 0; done < boxes.length; done += BUFFER_BYTES / Float.BYTES) {
      int floats = Math.min(BUFFER_BYTES / Float.BYTES, boxes.length - done);
      appending.clear().limit(Float.BYTES * floats).asFloatBuffer().put(boxes, done, floats);
      log.append(appending);
    }
    size += (long) Float.BYTES * boxes.length;
  }

  /** By each file's path without generation or extension. Any thread may read them. */
  public Map<String, RowBoxSource> files() {
    return files;
  }

  private float[] read(long offset, int count) throws IOException {
    float[] boxes = new float[4 * count];
    ByteBuffer buffer = newBuffer();
    for (int done = 0; done < boxes.length; done += BUFFER_BYTES / Float.BYTES) {
      int floats = Math.min(BUFFER_BYTES / Float.BYTES, boxes.length - done);
      log.read(offset + (long) Float.BYTES * done, buffer.clear().limit(Float.BYTES * floats));
      buffer.flip().asFloatBuffer().get(boxes, done, floats);
    }
    return boxes;
  }

  private static ByteBuffer newBuffer() {
    return ByteBuffer.allocate(BUFFER_BYTES).order(ByteOrder.nativeOrder());
  }

  @Override
  public void close() throws IOException {
    log.close();
  }
}
