/** How Parquet columns, GeoParquet metadata and hive keys become attributes. */
@NullMarked
package org.inlay.core.schema;

import org.jspecify.annotations.NullMarked;
