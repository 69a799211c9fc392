/** A web server for testing and measuring remote reads. */
@NullMarked
package org.inlay.remote;

import org.jspecify.annotations.NullMarked;
