package org.inlay.preview;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.inlay.output.features.Gml;
import org.locationtech.jts.geom.Envelope;

/** The documents from which a client learns the layers and what it may ask. */
final class Capabilities {
  /** GeoJSON is not offered: QGIS would choose it, then miss the JDK's spelling of Content-type. */
  private static final String WMS =
      """
      <Service><Name>%1$s</Name><Title>Inlay preview</Title>%2$s</Service>
      <Capability>
        <Request>
          <GetCapabilities><Format>text/xml</Format>%3$s</GetCapabilities>
          <GetMap><Format>image/png</Format>%3$s</GetMap>
          <GetFeatureInfo><Format>%4$s</Format>%3$s</GetFeatureInfo>
        </Request>
        <Exception><Format>%5$s</Format></Exception>
        <Layer><Title>Inlay preview</Title>%6$s</Layer>
      </Capability>""";

  private static final String WMS_LINK =
      "<OnlineResource xmlns:xlink=\"http://www.w3.org/1999/xlink\" xlink:href=\"%s?\"/>";

  private static final String WMS_LAYER =
      """
      <Layer queryable="1"><Name>%1$s</Name><Title>%1$s</Title>%2$s%3$s
        <BoundingBox %4$s="EPSG:%5$s" %6$s/></Layer>""";

  private static final String WMS_13_DEGREES =
      """
      <EX_GeographicBoundingBox>
        <westBoundLongitude>%s</westBoundLongitude><eastBoundLongitude>%s</eastBoundLongitude>
        <southBoundLatitude>%s</southBoundLatitude><northBoundLatitude>%s</northBoundLatitude>
      </EX_GeographicBoundingBox>""";

  private static final String WFS =
      """
      <wfs:WFS_Capabilities version="2.0.0" %1$s>
        <ows:ServiceIdentification>
          <ows:Title>Inlay preview</ows:Title>
          <ows:ServiceType>WFS</ows:ServiceType><ows:ServiceTypeVersion>2.0.0</ows:ServiceTypeVersion>
        </ows:ServiceIdentification>
        <ows:OperationsMetadata>
          <ows:Operation name="GetCapabilities">%2$s</ows:Operation>
          <ows:Operation name="DescribeFeatureType">%2$s</ows:Operation>
          <ows:Operation name="GetFeature">%2$s<ows:Parameter name="resultType">
            <ows:AllowedValues><ows:Value>results</ows:Value><ows:Value>hits</ows:Value></ows:AllowedValues>
          </ows:Parameter></ows:Operation>
          <ows:Constraint name="ImplementsResultPaging"><ows:NoValues/><ows:DefaultValue>TRUE</ows:DefaultValue></ows:Constraint>
          <ows:Constraint name="CountDefault"><ows:NoValues/><ows:DefaultValue>%3$s</ows:DefaultValue></ows:Constraint>
        </ows:OperationsMetadata>
        <wfs:FeatureTypeList>%4$s</wfs:FeatureTypeList>
      </wfs:WFS_Capabilities>""";

  private static final String WFS_LAYER =
      """
      <wfs:FeatureType>
        <wfs:Name>inlay:%1$s</wfs:Name><wfs:Title>%1$s</wfs:Title><wfs:DefaultCRS>%2$s</wfs:DefaultCRS>
        <ows:WGS84BoundingBox><ows:LowerCorner>%3$s</ows:LowerCorner><ows:UpperCorner>%4$s</ows:UpperCorner></ows:WGS84BoundingBox>
      </wfs:FeatureType>""";

  private Capabilities() {}

  static Reply wms(Catalog catalog, Request request) throws IOException {
    boolean modern = !request.optional("VERSION").orElse("").startsWith("1.1");
    List<Xml> layers = new ArrayList<>();
    for (Layer layer : catalog.layers()) {
      layers.add(wmsLayer(layer, modern));
    }
    Xml link = Xml.of(WMS_LINK, request.endpoint());
    Xml get = Xml.of("<DCPType><HTTP><Get>%s</Get></HTTP></DCPType>", link);
    String exceptions = modern ? "XML" : "application/vnd.ogc.se_xml";
    Xml body = Xml.of(WMS, modern ? "WMS" : "OGC:WMS", link, get, Gml.TYPE, exceptions, layers);
    String root =
        modern
            ? "<WMS_Capabilities version=\"1.3.0\" xmlns=\"http://www.opengis.net/wms\">%s</WMS_Capabilities>"
            : "<WMT_MS_Capabilities version=\"1.1.1\">%s</WMT_MS_Capabilities>";
    return Reply.xml("text/xml", Xml.of(root, body));
  }

  static Reply wfs(Catalog catalog, Request request) throws IOException {
    List<Xml> layers = new ArrayList<>();
    for (Layer layer : catalog.layers()) {
      Envelope box = degrees(layer);
      String lower = box.getMinX() + " " + box.getMinY();
      String upper = box.getMaxX() + " " + box.getMaxY();
      layers.add(Xml.of(WFS_LAYER, layer.name(), Srs.urn(layer.epsg()), lower, upper));
    }
    Xml get =
        Xml.of(
            "<ows:DCP><ows:HTTP><ows:Get xlink:href=\"%s?\"/></ows:HTTP></ows:DCP>",
            request.endpoint());
    return Reply.xml(
        "text/xml", Xml.of(WFS, WfsDocuments.NAMESPACES, get, Wfs.DEFAULT_COUNT, layers));
  }

  private static Xml wmsLayer(Layer layer, boolean modern) throws IOException {
    String key = modern ? "CRS" : "SRS";
    List<Xml> codes =
        Stream.of(Srs.WEB_MERCATOR, Srs.LON_LAT.epsg(), layer.epsg())
            .distinct()
            .map(code -> Xml.of("<%1$s>EPSG:%2$s</%1$s>", key, code))
            .toList();
    Envelope box = degrees(layer);
    Xml degrees =
        modern
            ? Xml.of(WMS_13_DEGREES, box.getMinX(), box.getMaxX(), box.getMinY(), box.getMaxY())
            : Xml.of("<LatLonBoundingBox %s/>", corners(box, false));
    Srs own = Srs.of(layer.epsg(), modern);
    Xml corners = corners(layer.bounds(own.crs()), own.northFirst());
    return Xml.of(WMS_LAYER, layer.name(), codes, degrees, key, own.epsg(), corners);
  }

  private static Xml corners(Envelope box, boolean northFirst) {
    String template =
        northFirst
            ? "miny=\"%s\" minx=\"%s\" maxy=\"%s\" maxx=\"%s\""
            : "minx=\"%s\" miny=\"%s\" maxx=\"%s\" maxy=\"%s\"";
    return Xml.of(template, box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY());
  }

  private static Envelope degrees(Layer layer) throws IOException {
    Envelope box = layer.bounds(Srs.LON_LAT.crs());
    boolean wraps = box.getMinX() < -180 || box.getMaxX() > 180;
    return new Envelope(
        wraps ? -180 : box.getMinX(),
        wraps ? 180 : box.getMaxX(),
        Math.max(-90, box.getMinY()),
        Math.min(90, box.getMaxY()));
  }
}
