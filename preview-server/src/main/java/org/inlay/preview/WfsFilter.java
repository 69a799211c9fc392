package org.inlay.preview;

import static org.inlay.preview.Layer.FILTERS;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.geotools.api.filter.Filter;

/**
 * The conditions of a GetFeature request. Of XML filters it reads a box or a list of ids, which is
 * all that QGIS and GDAL send to a server that advertises no operators.
 */
final class WfsFilter {
  private WfsFilter() {}

  static Filter of(Request request, Layer layer) throws IOException {
    List<Filter> conditions = new ArrayList<>();
    if (request.optional("BBOX").isPresent()) {
      List<String> parts = request.list("BBOX");
      conditions.add(box(layer, parts, parts.size() > 4 ? parts.get(4) : Srs.urn(layer.epsg())));
    }
    if (request.optional("RESOURCEID", "FEATUREID").isPresent()) {
      conditions.add(ids(request.list("RESOURCEID", "FEATUREID")));
    }
    if (request.optional("FILTER").isPresent()) {
      try {
        conditions.add(parse(request.required("FILTER"), layer));
      } catch (XMLStreamException e) {
        throw BadRequest.invalid("FILTER is not well-formed XML");
      }
    }
    conditions.add(request.ecql(layer));
    conditions.remove(Filter.INCLUDE);
    return conditions.stream().reduce(FILTERS::and).orElse(Filter.INCLUDE);
  }

  private static Filter parse(String text, Layer layer) throws IOException, XMLStreamException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    XMLStreamReader xml = factory.createXMLStreamReader(new StringReader(text));
    String srs = Srs.urn(layer.epsg());
    List<String> numbers = new ArrayList<>();
    List<String> ids = new ArrayList<>();
    while (xml.hasNext()) {
      if (xml.next() == XMLStreamReader.START_ELEMENT) {
        switch (xml.getLocalName()) {
          case "Filter", "BBOX", "ValueReference", "PropertyName" -> {}
          case "Envelope", "Box" ->
              srs = Objects.requireNonNullElse(xml.getAttributeValue(null, "srsName"), srs);
          case "lowerCorner", "upperCorner", "coordinates" ->
              numbers.addAll(List.of(xml.getElementText().strip().split("[\\s,]+", -1)));
          case "ResourceId" -> ids.add(Objects.toString(xml.getAttributeValue(null, "rid")));
          default ->
              throw BadRequest.invalid(
                  "FILTER takes a BBOX or ids; use CQL_FILTER for " + xml.getLocalName());
        }
      }
    }
    return ids.isEmpty() ? box(layer, numbers, srs) : ids(ids);
  }

  private static Filter box(Layer layer, List<String> numbers, String srsName) throws IOException {
    Srs srs = Srs.parse(srsName, false);
    return layer.within(Layer.transform(Request.box(numbers, srs), srs.crs(), layer.crs()));
  }

  private static Filter ids(List<String> ids) {
    return FILTERS.id(ids.stream().map(FILTERS::featureId).collect(Collectors.toSet()));
  }
}
