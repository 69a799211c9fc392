package org.inlay.preview;

import static org.geotools.api.filter.sort.SortOrder.ASCENDING;
import static org.geotools.api.filter.sort.SortOrder.DESCENDING;
import static org.inlay.preview.Layer.FILTERS;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.geotools.api.data.Query;
import org.geotools.api.filter.sort.SortBy;
import org.geotools.geometry.jts.LiteCoordinateSequenceFactory;
import org.geotools.util.factory.Hints;
import org.inlay.output.features.Gml;

/** WFS 2.0, one layer to a request. */
record Wfs(Catalog catalog) {
  /** The page size of a request that names none, as in GeoServer. */
  static final int DEFAULT_COUNT = 1_000_000;

  Reply answer(Request request) throws IOException {
    if (request.operation().equals("getcapabilities")) {
      return Capabilities.wfs(catalog, request);
    }
    if (!request.optional("VERSION").orElse("2.0").startsWith("2.0")) {
      throw BadRequest.invalid("VERSION must be 2.0.0");
    }
    return switch (request.operation()) {
      case "describefeaturetype" ->
          WfsDocuments.schema(
              request.optional("TYPENAMES", "TYPENAME").isPresent()
                  ? catalog.named(request.list("TYPENAMES", "TYPENAME"))
                  : catalog.layers());
      case "getfeature" -> features(request);
      default -> throw request.unsupported("WFS");
    };
  }

  private Reply features(Request request) throws IOException {
    Optional<String> layerOfId =
        request.optional("RESOURCEID").map(ids -> ids.replaceFirst("\\.[^.,]*(,.*)?$", ""));
    Optional<String> name = request.optional("TYPENAMES", "TYPENAME").or(() -> layerOfId);
    Layer layer = catalog.layer(name.orElseGet(() -> request.required("TYPENAMES")));
    Srs srs = Srs.parse(request.optional("SRSNAME").orElse(Srs.urn(layer.epsg())), false);
    Query query = new Query(layer.name(), WfsFilter.of(request, layer));
    int matched = layer.source().getFeatures(query).size();
    int start = request.integerOr(0, 0, Integer.MAX_VALUE, "STARTINDEX");
    int count =
        request.optional("RESULTTYPE").orElse("").equalsIgnoreCase("hits")
            ? 0
            : request.integerOr(DEFAULT_COUNT, 0, Integer.MAX_VALUE, "COUNT", "MAXFEATURES");
    int returned = Math.max(0, Math.min(count, matched - start));
    query.setStartIndex(start);
    query.setMaxFeatures(returned);
    query.setHints(
        new Hints(Hints.JTS_COORDINATE_SEQUENCE_FACTORY, new LiteCoordinateSequenceFactory()));
    selectAndSort(request, layer, query);

    Map<String, Object> totals =
        Map.of(
            "numberMatched", matched,
            "numberReturned", returned,
            "timeStamp", Instant.now().toString());
    String format = request.optional("OUTPUTFORMAT").orElse(Gml.TYPE);
    return WfsDocuments.features(layer.source().getFeatures(query), format, srs, totals);
  }

  private static void selectAndSort(Request request, Layer layer, Query query) throws IOException {
    if (request.optional("PROPERTYNAME").isPresent()) {
      String names = request.required("PROPERTYNAME").replaceAll("[()]", "");
      query.setPropertyNames(layer.attributes(names));
    }
    if (request.optional("SORTBY").isPresent()) {
      List<SortBy> keys = new ArrayList<>();
      for (String key : request.list("SORTBY")) {
        String[] words = key.strip().split(" +", 2);
        boolean descending = words.length == 2 && words[1].matches("(?i)D(ESC)?");
        keys.add(FILTERS.sort(layer.attribute(words[0]), descending ? DESCENDING : ASCENDING));
      }
      query.setSortBy(keys.toArray(SortBy[]::new));
    }
  }
}
