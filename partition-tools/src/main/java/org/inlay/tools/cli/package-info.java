/** The inlay command line: one class for each command. */
@NullMarked
package org.inlay.tools.cli;

import org.jspecify.annotations.NullMarked;
