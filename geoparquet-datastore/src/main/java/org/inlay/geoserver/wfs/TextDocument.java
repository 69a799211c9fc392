package org.inlay.geoserver.wfs;

import java.io.IOException;
import java.io.OutputStream;
import org.geotools.api.data.SimpleFeatureReader;
import org.geotools.api.feature.simple.SimpleFeature;

/**
 * Writes a GetFeature response as GeoJSON or GML, in a form that has matched GeoServer's own on a
 * {@link Sample}.
 */
interface TextDocument {
  /** Writes the whole document. If reading fails, its end is never written. */
  void write(SimpleFeature first, SimpleFeatureReader rest, OutputStream out) throws IOException;
}
