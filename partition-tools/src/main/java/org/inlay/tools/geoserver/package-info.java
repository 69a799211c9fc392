/** Drives GeoServer: its REST API, and throw-away copies of it for demos, tests and benchmarks. */
@NullMarked
package org.inlay.tools.geoserver;

import org.jspecify.annotations.NullMarked;
