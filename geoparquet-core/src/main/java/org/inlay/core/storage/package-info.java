/** Where bytes come from: listings and positioned reads. */
@NullMarked
package org.inlay.core.storage;

import org.jspecify.annotations.NullMarked;
