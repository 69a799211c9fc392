/** Orders rows in space, cuts them into files and commits those as a dataset. */
@NullMarked
package org.inlay.tools.partition;

import org.jspecify.annotations.NullMarked;
