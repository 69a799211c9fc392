/** The add-on that reads and writes Hadoop file systems. */
@NullMarked
package org.inlay.hadoop;

import org.jspecify.annotations.NullMarked;
