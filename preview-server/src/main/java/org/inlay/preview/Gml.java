package org.inlay.preview;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.util.Collection;
import java.util.Map;
import java.util.StringJoiner;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamException;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.feature.type.AttributeDescriptor;
import org.inlay.core.schema.AttributeType;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;

/** GML 3.2 features and their schemas. */
final class Gml {
  static final String TYPE = "application/gml+xml; version=3.2";

  private static final String NAMESPACE = "http://www.opengis.net/gml/3.2";
  private static final Map<String, String> KINDS =
      Map.of(
          "Point", "Point",
          "LineString", "Curve",
          "Polygon", "Surface",
          "MultiPoint", "MultiPoint",
          "MultiLineString", "MultiCurve",
          "MultiPolygon", "MultiSurface",
          "GeometryCollection", "MultiGeometry");
  private static final Map<String, String> MEMBERS =
      Map.of("MultiPoint", "point", "MultiCurve", "curve", "MultiSurface", "surface");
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

  private final Xml xml;
  private final Srs srs;
  private final String srsName;
  private long geometries;

  private Gml(Xml xml, Srs srs) {
    this.xml = xml;
    this.srs = srs;
    srsName = srs.name();
  }

  /** Opens a document element that declares every namespace of WFS. */
  static void root(Xml xml, String name, Object... attributes) throws XMLStreamException {
    xml.open(name, attributes).attributes("xmlns:wfs", "http://www.opengis.net/wfs/2.0");
    xml.attributes("xmlns:gml", NAMESPACE, "xmlns:ows", Xml.OWS, "xmlns:xlink", Xml.XLINK);
    xml.attributes("xmlns:" + Catalog.PREFIX, Catalog.NAMESPACE);
  }

  static Reply schema(Collection<Layer> layers) {
    return Xml.reply(
        TYPE,
        xml -> {
          root(xml, "xsd:schema", "xmlns:xsd", XMLConstants.W3C_XML_SCHEMA_NS_URI);
          xml.attributes("targetNamespace", Catalog.NAMESPACE, "elementFormDefault", "qualified");
          xml.open("xsd:import", "namespace", NAMESPACE);
          xml.attributes("schemaLocation", "http://schemas.opengis.net/gml/3.2.1/gml.xsd").close(1);
          for (Layer layer : layers) {
            xml.open("xsd:complexType", "name", layer.name() + "Type").open("xsd:complexContent");
            xml.open("xsd:extension", "base", "gml:AbstractFeatureType").open("xsd:sequence");
            for (AttributeDescriptor attribute : layer.schema().getAttributeDescriptors()) {
              Class<?> binding = attribute.getType().getBinding();
              String type =
                  Geometry.class.isAssignableFrom(binding)
                      ? "gml:"
                          + KINDS.getOrDefault(binding.getSimpleName(), "Geometry")
                          + "PropertyType"
                      : "xsd:" + SCHEMA_TYPES.getOrDefault(binding, "string");
              xml.open("xsd:element", "name", attribute.getLocalName(), "type", type);
              xml.attributes("minOccurs", 0, "nillable", true).close(1);
            }
            xml.close(4).open("xsd:element", "name", layer.name());
            xml.attributes("type", Catalog.PREFIX + ":" + layer.name() + "Type");
            xml.attributes("substitutionGroup", "gml:AbstractFeature").close(1);
          }
        });
  }

  static Reply features(Features features, Srs srs, Map<String, Object> totals) {
    return Xml.reply(
        TYPE,
        xml -> {
          root(xml, "wfs:FeatureCollection");
          for (var total : totals.entrySet()) {
            xml.attributes(total.getKey(), total.getValue());
          }
          Gml gml = new Gml(xml, srs);
          features.sendTo(feature -> gml.feature(srs.project(feature)));
        });
  }

  private void feature(SimpleFeature feature) throws XMLStreamException {
    String layer = feature.getType().getTypeName();
    xml.open("wfs:member").open(Catalog.PREFIX + ":" + layer, "gml:id", feature.getID());
    for (int i = 0; i < feature.getAttributeCount(); i++) {
      String name = Catalog.PREFIX + ":" + feature.getType().getDescriptor(i).getLocalName();
      Object value = feature.getAttribute(i);
      if (value instanceof Geometry geometry) {
        if (!geometry.isEmpty()) {
          xml.open(name);
          geometry(geometry, "srsName", srsName);
          xml.close(1);
        }
      } else if (value != null) {
        String text = AttributeType.format(value);
        xml.leaf(name, value instanceof Number ? text.replace("Infinity", "INF") : text);
      }
    }
    xml.close(2);
  }

  private void geometry(Geometry geometry, Object... attributes) throws XMLStreamException {
    String type = geometry.getGeometryType();
    boolean single = geometry instanceof Polygon || geometry instanceof LineString;
    String kind = single ? type : KINDS.getOrDefault(type, type);
    xml.open("gml:" + kind, attributes).attributes("gml:id", "g" + geometries++);
    if (geometry instanceof Point || geometry instanceof LineString) {
      positions(geometry);
    } else if (geometry instanceof Polygon polygon) {
      for (int i = 0; i <= polygon.getNumInteriorRing(); i++) {
        xml.open(i == 0 ? "gml:exterior" : "gml:interior").open("gml:LinearRing");
        positions(i == 0 ? polygon.getExteriorRing() : polygon.getInteriorRingN(i - 1));
        xml.close(2);
      }
    } else {
      for (int i = 0; i < geometry.getNumGeometries(); i++) {
        if (!geometry.getGeometryN(i).isEmpty()) {
          xml.open("gml:" + MEMBERS.getOrDefault(kind, "geometry") + "Member");
          geometry(geometry.getGeometryN(i));
          xml.close(1);
        }
      }
    }
    xml.close(1);
  }

  private void positions(Geometry geometry) throws XMLStreamException {
    boolean hasZ = !Double.isNaN(geometry.getCoordinate().getZ());
    StringJoiner text = new StringJoiner(" ");
    for (Coordinate c : geometry.getCoordinates()) {
      text.add(
          (srs.northFirst() ? c.y + " " + c.x : c.x + " " + c.y) + (hasZ ? " " + c.getZ() : ""));
    }
    xml.leaf(
        geometry instanceof Point ? "gml:pos" : "gml:posList", text, "srsDimension", hasZ ? 3 : 2);
  }
}
