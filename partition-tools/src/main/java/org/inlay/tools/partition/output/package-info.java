/** Where datasets are written, and how a new version replaces the old one. */
@NullMarked
package org.inlay.tools.partition.output;

import org.jspecify.annotations.NullMarked;
