/** Describes a dataset's layout, and checks it for damage. */
@NullMarked
package org.inlay.tools.inspect;

import org.jspecify.annotations.NullMarked;
