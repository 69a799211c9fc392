/** Storage across a network: HTTP, S3, and whatever add-ons provide. */
@NullMarked
package org.inlay.core.remote;

import org.jspecify.annotations.NullMarked;
