package org.inlay.core.filter;

import java.io.IOException;
import org.inlay.core.read.Extent;
import org.inlay.core.read.MembershipFilter;
import org.inlay.core.read.ValueRange;
import org.inlay.core.schema.Attribute;
import org.jspecify.annotations.Nullable;

/** What is known, without reading them, of the rows of a file, a row group or a page. */
public interface Statistics {
  long firstId();

  long rows();

  ValueRange range(Attribute attribute) throws IOException;

  Extent extent(Attribute geometry) throws IOException;

  /** Only row groups have dictionaries and bloom filters. */
  default @Nullable MembershipFilter membership(Attribute attribute) throws IOException {
    return null;
  }
}
