package org.inlay.core.sidecar;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.SortedMap;
import java.util.TreeMap;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.Storage;

/** Writes the format that {@link Sidecar} describes, streaming the entries in any order. */
public final class SidecarWriter {
  private record Line(long offset, int length, int checksum) {}

  private final SortedMap<Long, Line> lines = new TreeMap<>();
  private OutputStream out = OutputStream.nullOutputStream();
  private long size;

  @FunctionalInterface
  public interface Entries {
    void addTo(SidecarWriter writer) throws IOException;
  }

  private SidecarWriter() {}

  /** Writes a sidecar of this name in the sidecar folder. */
  public static FileInfo write(Storage storage, String name, Entries entries) throws IOException {
    SidecarWriter writer = new SidecarWriter();
    String path = Sidecar.FOLDER + "/" + name;
    storage.write(
        path,
        out -> {
          writer.out = out;
          entries.addTo(writer);
          writer.finish();
        });
    return FileInfo.ofAnyAge(path, writer.size);
  }

  public void put(long key, byte[] entry) throws IOException {
    lines.put(key, new Line(size, entry.length, Sidecar.checksum(entry)));
    append(entry);
  }

  /** The bytes written so far. */
  public long size() {
    return size;
  }

  private void finish() throws IOException {
    ByteBuffer directory = ByteBuffer.allocate(Sidecar.LINE_BYTES * lines.size());
    lines.forEach(
        (key, line) ->
            directory.putLong(key).putLong(line.offset).putInt(line.length).putInt(line.checksum));
    append(directory.array());
    append(
        ByteBuffer.allocate(Sidecar.TRAILER_BYTES)
            .putInt(lines.size())
            .putInt(Sidecar.checksum(directory.array()))
            .putInt(Sidecar.MAGIC)
            .array());
  }

  private void append(byte[] bytes) throws IOException {
    out.write(bytes);
    size += bytes.length;
  }
}
