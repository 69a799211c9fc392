/**
 * The strategies, and the sort key that they give a row. Nothing here reads or writes data files.
 */
@NullMarked
package org.inlay.tools.partition.key;

import org.jspecify.annotations.NullMarked;
