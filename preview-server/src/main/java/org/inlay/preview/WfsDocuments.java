package org.inlay.preview;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.geotools.api.feature.simple.SimpleFeatureType;
import org.geotools.api.feature.type.AttributeDescriptor;
import org.geotools.api.feature.type.GeometryDescriptor;
import org.geotools.data.simple.SimpleFeatureCollection;
import org.geotools.data.simple.SimpleFeatureIterator;
import org.inlay.output.features.GeoJson;
import org.inlay.output.features.Gml;
import org.inlay.output.features.GmlLayout;
import org.inlay.output.features.Notation;

/** The XML documents of WFS that hold schemas and features. */
final class WfsDocuments {
  private static final Map<Class<?>, String> SCHEMA_TYPES =
      Map.of(
          Boolean.class, "boolean",
          Integer.class, "int",
          Long.class, "long",
          Float.class, "float",
          Double.class, "double",
          BigDecimal.class, "decimal",
          Timestamp.class, "dateTime",
          Date.class, "date");

  static final Xml NAMESPACES =
      new Xml(
          """
          xmlns:wfs="http://www.opengis.net/wfs/2.0" xmlns:gml="http://www.opengis.net/gml/3.2"
          xmlns:ows="http://www.opengis.net/ows/1.1" xmlns:xlink="http://www.w3.org/1999/xlink"
          xmlns:inlay="urn:inlay\"""");

  private static final String SCHEMA =
      """
      <xsd:schema xmlns:xsd="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:inlay" elementFormDefault="qualified" %s>
        <xsd:import namespace="http://www.opengis.net/gml/3.2" schemaLocation="http://schemas.opengis.net/gml/3.2.1/gml.xsd"/>
      %s</xsd:schema>""";

  private static final String FEATURE_TYPE =
      """
      <xsd:complexType name="%1$sType"><xsd:complexContent>
        <xsd:extension base="gml:AbstractFeatureType"><xsd:sequence>%2$s</xsd:sequence></xsd:extension>
      </xsd:complexContent></xsd:complexType>
      <xsd:element name="%1$s" type="inlay:%1$sType" substitutionGroup="gml:AbstractFeature"/>
      """;

  private WfsDocuments() {}

  static Reply schema(Collection<Layer> layers) throws IOException {
    List<Xml> types = new ArrayList<>();
    for (Layer layer : layers) {
      var attributes = layer.schema().getAttributeDescriptors().stream().map(WfsDocuments::element);
      types.add(Xml.of(FEATURE_TYPE, layer.name(), attributes.toList()));
    }
    return Reply.xml(Gml.TYPE, Xml.of(SCHEMA, NAMESPACES, types));
  }

  private static Xml element(AttributeDescriptor attribute) {
    Class<?> binding = attribute.getType().getBinding();
    String type = "xsd:" + SCHEMA_TYPES.getOrDefault(binding, "string");
    if (attribute instanceof GeometryDescriptor) {
      String gml =
          binding.getSimpleName().replace("LineString", "Curve").replace("Polygon", "Surface");
      type = "gml:" + gml.replace("GeometryCollection", "MultiGeometry") + "PropertyType";
    }
    String template = "<xsd:element name=\"%s\" type=\"%s\" minOccurs=\"0\" nillable=\"true\"/>";
    return Xml.of(template, attribute.getLocalName(), type);
  }

  /** The features are read as they are written out, as GML or GeoJSON. */
  static Reply features(
      SimpleFeatureCollection features, String format, Srs srs, Map<String, Object> totals) {
    if (format.matches("(?i)gml(32)?|.*gml.*3\\.2.*")) {
      return new Reply(Gml.TYPE, out -> writeGml(features, srs, totals, out));
    }
    if (!format.matches("(?i).*json")) {
      throw new BadRequest(
          "InvalidFormat", "the format must be " + Gml.TYPE + " or " + GeoJson.TYPE);
    }
    return new Reply(
        GeoJson.TYPE,
        out -> {
          GeoJson json = GeoJson.startCollection(out, totals);
          try (SimpleFeatureIterator each = features.features()) {
            while (each.hasNext()) {
              json.write(srs.project(each.next()));
            }
          }
          json.endCollection(srs.epsg());
        });
  }

  private static void writeGml(
      SimpleFeatureCollection features, Srs srs, Map<String, Object> totals, OutputStream out)
      throws IOException {
    List<Xml> attributes = new ArrayList<>(List.of(NAMESPACES));
    totals.forEach((name, value) -> attributes.add(Xml.of(" %s=\"%s\"", name, value)));
    String srsName = srs.name();
    Function<SimpleFeatureType, GmlLayout> layouts =
        type -> GmlLayout.plain(type, "inlay", srsName);
    Gml gml = new Gml(out, Notation.EXACT, layouts, false, srs.northFirst());
    gml.writeVerbatim(Xml.of("<wfs:FeatureCollection %s>", attributes).document());
    try (SimpleFeatureIterator each = features.features()) {
      while (each.hasNext()) {
        gml.write(srs.project(each.next()));
      }
    }
    gml.writeVerbatim("</wfs:FeatureCollection>");
    gml.drain();
  }
}
