package org.inlay.core.prune;

import java.io.IOException;
import org.inlay.core.filter.Statistics;
import org.inlay.core.read.DataFile;
import org.inlay.core.read.Extent;
import org.inlay.core.read.MembershipFilter;
import org.inlay.core.read.RowGroupReader;
import org.inlay.core.read.ValueRange;
import org.inlay.core.schema.Attribute;
import org.jspecify.annotations.Nullable;

/** The rows of one file, row group or page, with their statistics. */
public sealed interface RowRange extends Statistics {
  record File(DataFile file) implements RowRange {
    @Override
    public long firstId() {
      return file.entry().firstId();
    }

    @Override
    public long rows() {
      return file.entry().rows();
    }

    @Override
    public ValueRange range(Attribute attribute) {
      return file.range(attribute);
    }

    @Override
    public Extent extent(Attribute geometry) {
      return file.extent(geometry);
    }
  }

  /** Its dictionaries and bloom filters count among its statistics if it tests membership. */
  record RowGroup(RowGroupReader reader, boolean testsMembership) implements RowRange {
    @Override
    public long firstId() {
      return reader.firstId();
    }

    @Override
    public long rows() {
      return reader.rows();
    }

    @Override
    public ValueRange range(Attribute attribute) {
      return reader.range(attribute);
    }

    @Override
    public Extent extent(Attribute geometry) {
      return reader.extent(geometry);
    }

    @Override
    public @Nullable MembershipFilter membership(Attribute attribute) throws IOException {
      return testsMembership ? reader.membership(attribute) : null;
    }
  }

  record Page(RowGroupReader reader, int firstRow, int endRow) implements RowRange {
    @Override
    public long firstId() {
      return reader.firstId() + firstRow;
    }

    @Override
    public long rows() {
      return (long) endRow - firstRow;
    }

    @Override
    public ValueRange range(Attribute attribute) throws IOException {
      return attribute.isGeometry()
          ? extent(attribute).nullness()
          : reader.range(attribute, firstRow, endRow);
    }

    @Override
    public Extent extent(Attribute geometry) throws IOException {
      return reader.extent(geometry, firstRow, endRow);
    }
  }
}
