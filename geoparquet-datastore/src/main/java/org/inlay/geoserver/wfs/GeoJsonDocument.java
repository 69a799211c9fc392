package org.inlay.geoserver.wfs;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.geotools.api.data.SimpleFeatureReader;
import org.geotools.api.feature.simple.SimpleFeature;
import org.inlay.output.features.GeoJson;
import org.inlay.output.features.Notation;
import org.jspecify.annotations.Nullable;

/** GeoServer's GeoJSON or JSONP answer, with the features written by Inlay. */
record GeoJsonDocument(Sample.Frame frame, Notation notation, boolean bounding, LayerFeatures layer)
    implements TextDocument {
  private static final String COUNT = "\"numberReturned\":";
  private static final Pattern BOX = Pattern.compile(",\"bbox\":\\[[^]]*]");

  /** Returns null if the sample is missing, or is not as Inlay would write it. */
  static @Nullable TextDocument matching(
      @Nullable Sample sample, int decimals, boolean bounding, LayerFeatures layer)
      throws IOException {
    if (sample == null) {
      return null;
    }
    for (boolean version3 : List.of(false, true)) {
      Notation notation = Notation.ofGeoServer(decimals, version3);
      Sample.Frame frame = sample.frameFor(out -> new GeoJson(out, notation, bounding));
      if (frame != null && frame.tail().contains(COUNT + "1,")) {
        return new GeoJsonDocument(frame, notation, bounding, layer);
      }
    }
    return null;
  }

  @Override
  public void write(SimpleFeature first, SimpleFeatureReader rest, OutputStream out)
      throws IOException {
    GeoJson json = new GeoJson(out, notation, bounding);
    json.writeVerbatim(frame.head());
    json.write(first);
    while (rest.hasNext()) {
      json.write(rest.next());
    }
    String tail = frame.tail().replace(COUNT + "1,", COUNT + json.count() + ",");
    Matcher box = BOX.matcher(tail);
    if (box.find()) {
      json.writeVerbatim(tail.substring(0, box.start()));
      json.writeBox(layer.isDirect() || json.extent().isNull() ? json.extent() : layer.bounds());
      tail = tail.substring(box.end());
    }
    json.writeVerbatim(tail);
    json.drain();
  }
}
