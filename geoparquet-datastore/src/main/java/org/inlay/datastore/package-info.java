/** The GeoTools DataStore: a thin adapter over the engine. */
@NullMarked
package org.inlay.datastore;

import org.jspecify.annotations.NullMarked;
