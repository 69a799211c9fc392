package org.inlay.geoserver.wfs;

import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.geotools.api.data.SimpleFeatureReader;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.feature.simple.SimpleFeatureType;
import org.inlay.output.features.FeatureEncoder;
import org.inlay.output.features.Gml;
import org.inlay.output.features.GmlLayout;
import org.inlay.output.features.Notation;
import org.jspecify.annotations.Nullable;

/** GeoServer's GML 3.2 answer, with the features written by Inlay. */
record GmlDocument(Sample.Frame frame, Function<OutputStream, FeatureEncoder> encoders)
    implements TextDocument {
  private static final String MEMBER = "<wfs:member>";
  private static final String MEMBER_END = "</wfs:member>";

  /** Those of XML Schema and its instances, WFS, GML and the layer. */
  private static final int NAMESPACES = 5;

  /** Returns null if the sample is missing, or is not as Inlay would write it. */
  static @Nullable GmlDocument matching(@Nullable Sample sample, Notation notation)
      throws IOException {
    GmlLayout layout = sample == null ? null : layoutOf(sample);
    if (sample == null || layout == null) {
      return null;
    }
    boolean indented = sample.document().contains("  " + MEMBER);
    Function<OutputStream, FeatureEncoder> encoders =
        out -> new Gml(out, notation, type -> layout, indented, false);
    Sample.Frame frame = sample.frameFor(encoders);
    return frame == null ? null : new GmlDocument(frame, encoders);
  }

  /** The same document with another request's counts, links and bounds. */
  GmlDocument with(GmlHead head) {
    return new GmlDocument(new Sample.Frame(head.fill(frame.head()), frame.tail()), encoders);
  }

  /**
   * Whether it can serve other requests. One that declares the namespaces of other workspaces
   * cannot, because not every user may see those.
   */
  boolean isReusable(GmlHead head) {
    return head.matches(frame.head()) && frame.head().split(" xmlns:", -1).length <= NAMESPACES + 1;
  }

  /**
   * Reads off which elements GeoServer gives a feature. Its settings decide whether a column such
   * as {@code name} comes first and in GML's namespace, and how a coordinate system is named.
   */
  private static @Nullable GmlLayout layoutOf(Sample sample) {
    int start = sample.document().indexOf(MEMBER);
    int end = sample.document().indexOf(MEMBER_END);
    if (start < 0 || end < start) {
      return null;
    }
    XMLInputFactory parsers = XMLInputFactory.newDefaultFactory();
    parsers.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    try {
      String feature = sample.document().substring(start + MEMBER.length(), end);
      XMLStreamReader xml = parsers.createXMLStreamReader(new StringReader(feature));
      xml.nextTag();
      String element = xml.getLocalName();
      List<GmlLayout.Property> properties = new ArrayList<>();
      while (xml.nextTag() == XMLStreamReader.START_ELEMENT) {
        properties.add(property(xml, sample.feature().getFeatureType()));
      }
      return new GmlLayout(element, properties);
    } catch (XMLStreamException notWellFormed) {
      return null;
    }
  }

  /** Reads from a property's start tag to its end tag. */
  private static GmlLayout.Property property(XMLStreamReader xml, SimpleFeatureType type)
      throws XMLStreamException {
    String element = xml.getLocalName();
    String codeSpace = attribute(xml, "codeSpace");
    String srsName = "";
    for (int depth = 1; depth > 0; ) {
      xml.next();
      depth += xml.isStartElement() ? 1 : xml.isEndElement() ? -1 : 0;
      srsName = xml.isStartElement() && depth == 2 ? attribute(xml, "srsName") : srsName;
    }
    int attribute =
        element.equals("gml:boundedBy")
            ? GmlLayout.BOUNDS
            : type.indexOf(element.substring(element.indexOf(':') + 1));
    return new GmlLayout.Property(element, attribute, codeSpace, srsName);
  }

  private static String attribute(XMLStreamReader xml, String name) {
    return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "");
  }

  @Override
  public void write(SimpleFeature first, SimpleFeatureReader rest, OutputStream out)
      throws IOException {
    FeatureEncoder gml = encoders.apply(out);
    gml.writeVerbatim(frame.head());
    gml.write(first);
    while (rest.hasNext()) {
      gml.write(rest.next());
    }
    gml.writeVerbatim(frame.tail());
    gml.drain();
  }
}
