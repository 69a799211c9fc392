/** Running a request: the scan, its plan, sorting and aggregates. */
@NullMarked
package org.inlay.core.scan;

import org.jspecify.annotations.NullMarked;
