/** Shares out the work of the partition, index and bin commands with Apache Spark. */
@NullMarked
package org.inlay.spark;

import org.jspecify.annotations.NullMarked;
