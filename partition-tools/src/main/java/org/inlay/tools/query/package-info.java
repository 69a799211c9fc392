/** What {@code inlay query} reads from its options, and how it prints results. */
@NullMarked
package org.inlay.tools.query;

import org.jspecify.annotations.NullMarked;
