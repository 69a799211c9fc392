package org.inlay.tools.partition.source;

import java.io.IOException;
import org.inlay.core.parquet.ColumnPage;
import org.inlay.core.parquet.LeafCursor;
import org.inlay.core.parquet.Values;
import org.inlay.tools.write.Bytes;
import org.inlay.tools.write.Leaf;

/** Copies the levels and values of a file's column, without interpreting them. */
final class LeafPacker implements CellPacker {
  private final LeafCursor cursor;
  private final LeafMapping mapping;
  private final byte[] definitions;
  private final int maxDefinition;
  private final boolean repeated;
  private final int width;
  private final boolean numeric;

  LeafPacker(LeafCursor cursor, LeafMapping mapping, Leaf target) {
    this.cursor = cursor;
    this.mapping = mapping;
    this.definitions = mapping.definitions();
    this.maxDefinition = target.maxDefinition();
    this.repeated = target.maxRepetition() > 0;
    this.width = target.width();
    this.numeric = Values.isNumeric(target.element().getType());
  }

  @Override
  public void pack(int row, Bytes out) throws IOException {
    ColumnPage page = cursor.pageOf(row);
    int inPage = row - cursor.firstRow();
    if (!repeated) {
      packEntry(page, page.firstSlot(inPage), out);
      return;
    }
    for (int slot = page.firstSlot(inPage); slot < page.firstSlot(inPage + 1); slot++) {
      if (page.repetition(slot) <= mapping.maxRepetition()) {
        out.write(page.repetition(slot));
        packEntry(page, slot, out);
      }
    }
    out.write(Leaf.END_OF_CELL);
  }

  private void packEntry(ColumnPage page, int slot, Bytes out) {
    int definition = definitions[page.definition(slot)];
    if (maxDefinition > 0) {
      out.write(definition);
    }
    if (definition == maxDefinition) {
      Values values = cursor.values();
      int index = page.index(slot);
      Widening.Conversion conversion = mapping.conversion();
      if (conversion != null) {
        conversion.write(values, index, out);
      } else if (numeric) {
        writeNumber(values.numbers()[index], width, out);
      } else if (width == Leaf.SIZED) {
        out.writeSized(values.data(), values.starts()[index], values.length(index));
      } else {
        out.write(values.data(), values.starts()[index], width);
      }
    }
  }

  /** Little-endian, so the low bytes come first. */
  private static void writeNumber(long bits, int width, Bytes out) {
    out.writeLong(bits);
    out.truncate(out.size() - Long.BYTES + width);
  }
}
