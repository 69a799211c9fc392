package org.inlay.geoserver.wfs;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Optional;
import java.util.logging.Logger;
import org.geoserver.config.GeoServer;
import org.geoserver.ows.URLMangler.URLType;
import org.geoserver.ows.util.ResponseUtils;
import org.geoserver.platform.Operation;
import org.geoserver.wfs.WFSGetFeatureOutputFormat;
import org.geoserver.wfs.request.FeatureCollectionResponse;
import org.geoserver.wfs.request.GetFeatureRequest;
import org.geotools.api.data.SimpleFeatureReader;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.geometry.BoundingBox;
import org.geotools.data.simple.SimpleFeatureCollection;
import org.geotools.geometry.jts.ReferencedEnvelope;
import org.geotools.util.factory.Hints;
import org.geotools.util.logging.Logging;
import org.inlay.geoserver.Hook;
import org.inlay.output.features.Notation;
import org.jspecify.annotations.Nullable;

/**
 * Writes the response to one GetFeature on an Inlay layer, in place of the format that GeoServer
 * chose and with its headers. Inlay's encoder is used where it gives the same bytes, and
 * GeoServer's everywhere else.
 */
final class Download extends WFSGetFeatureOutputFormat {
  private static final Logger LOG = Logging.getLogger(Download.class);
  private static final String GEOJSON = "org.geoserver.wfs.json.GeoJSONGetFeatureResponse";
  private static final String GML = "org.geoserver.wfs.xml.GML32OutputFormat";

  /**
   * GeoServer takes as long to write a sample in GML as Inlay takes for thousands of features, so a
   * client that pages through a layer reuses it. Entries expire because a reload counts no change.
   */
  private static final Cache<Object, GmlDocument> GML_DOCUMENTS =
      Caffeine.newBuilder()
          .maximumSize(256)
          .expireAfterWrite(Duration.ofSeconds(10))
          .executor(Runnable::run)
          .build();

  private final WFSGetFeatureOutputFormat ordinary;
  private final boolean soap;
  private final String encoder;
  private final Hook hook;

  /** The encoder is "geoserver" or "inlay" to insist on one, and anything else to choose. */
  Download(
      GeoServer geoServer,
      WFSGetFeatureOutputFormat ordinary,
      String encoder,
      boolean soap,
      Hook hook) {
    super(geoServer, ordinary.getOutputFormats());
    this.ordinary = ordinary;
    this.encoder = encoder;
    this.soap = soap;
    this.hook = hook;
  }

  @Override
  public String getMimeType(Object value, Operation operation) {
    return ordinary.getMimeType(value, operation);
  }

  @Override
  public String[][] getHeaders(Object value, Operation operation) {
    return ordinary.getHeaders(value, operation);
  }

  @Override
  public String getPreferredDisposition(Object value, Operation operation) {
    return ordinary.getPreferredDisposition(value, operation);
  }

  @Override
  public String getAttachmentFileName(Object value, Operation operation) {
    return ordinary.getAttachmentFileName(value, operation);
  }

  @Override
  public String getCharset(Operation operation) {
    return ordinary.getCharset(operation);
  }

  @Override
  protected void write(FeatureCollectionResponse results, OutputStream output, Operation operation)
      throws IOException {
    AbortingStream.run(
        output,
        out -> {
          String refusal = refusal(results);
          if (refusal == null && encode(results, out, operation)) {
            return;
          }
          String why = refusal == null ? "GeoServer's settings call for other bytes" : refusal;
          if (encoder.equalsIgnoreCase("inlay")) {
            throw new IOException("Inlay's encoder does not cover this request: " + why);
          }
          LOG.fine(() -> "GeoServer's encoder writes this download: " + why);
          if (isFormat(GEOJSON)) {
            JsonValues.embedIn(
                results, each -> LayerFeatures.inlayLayer(each, gs.getCatalog()) != null);
          }
          ordinary.write(results, out, operation);
        });
  }

  private boolean isFormat(String className) {
    return ordinary.getClass().getName().equals(className);
  }

  private @Nullable String refusal(FeatureCollectionResponse results) {
    if (encoder.equalsIgnoreCase("geoserver")) {
      return "it was asked for";
    } else if (!isFormat(GEOJSON) && !isFormat(GML)) {
      return "the format is neither GeoJSON nor GML 3.2";
    } else if (results.getFeatures().size() > 1 || results.isGetFeatureById()) {
      return "the answer is not one collection";
    }
    return Boolean.TRUE.equals(Hints.getSystemDefault(Hints.LOCAL_DATE_TIME_HANDLING))
        ? "times are written in the local zone"
        : null;
  }

  /** Returns false, having written nothing, if GeoServer would write other bytes. */
  private boolean encode(FeatureCollectionResponse results, OutputStream out, Operation operation)
      throws IOException {
    SimpleFeatureCollection collection = (SimpleFeatureCollection) results.getFeatures().get(0);
    LayerFeatures layer =
        hook.attempt(
            () -> LayerFeatures.of(collection, gs.getCatalog()),
            () -> LayerFeatures.wrapped(collection));
    try (SimpleFeatureReader features = layer.open()) {
      if (!features.hasNext()) {
        ordinary.write(results, out, operation);
        return true;
      }
      SimpleFeature first = features.next();
      Optional<TextDocument> document =
          hook.attempt(
              () -> Optional.ofNullable(document(results, operation, layer, first)),
              Optional::empty);
      if (document.isPresent()) {
        document.get().write(first, features, out);
      }
      return document.isPresent();
    }
  }

  private @Nullable TextDocument document(
      FeatureCollectionResponse results,
      Operation operation,
      LayerFeatures layer,
      SimpleFeature first)
      throws IOException {
    int decimals = getNumDecimals(results.getFeatures(), gs, gs.getCatalog());
    if (decimals < 0 || decimals > Notation.MOST_DECIMALS) {
      return null;
    }
    boolean bounding = getInfo().isFeatureBounding();
    if (isFormat(GEOJSON)) {
      Sample sample = Sample.write(first, first.getBounds(), results, ordinary, operation, true);
      return GeoJsonDocument.matching(sample, decimals, bounding, layer);
    }
    return gml(
        results, operation, first, bounding ? layer.bounds() : new ReferencedEnvelope(), decimals);
  }

  private @Nullable GmlDocument gml(
      FeatureCollectionResponse results,
      Operation operation,
      SimpleFeature first,
      BoundingBox bounds,
      int decimals)
      throws IOException {
    Notation notation = Notation.ofGeoServer(decimals, false);
    GmlHead head = new GmlHead(results, bounds, notation);
    Object key =
        head.isPlainText() && !soap && results.getLockId() == null
            ? gmlKey(operation, first, head)
            : null;
    GmlDocument known = key == null ? null : GML_DOCUMENTS.getIfPresent(key);
    if (known != null) {
      return known.with(head);
    }
    Sample sample = Sample.write(first, bounds, results, ordinary, operation, false);
    GmlDocument document = GmlDocument.matching(sample, notation);
    if (key != null && document != null && document.isReusable(head)) {
      GML_DOCUMENTS.put(key, document);
    }
    return document;
  }

  /**
   * All that a GML document depends on, besides the values in its head. The update sequence counts
   * changes to layers and settings. The service's address may hold a user's key or a proxy's name.
   */
  private Object gmlKey(Operation operation, SimpleFeature first, GmlHead head) {
    GetFeatureRequest request = GetFeatureRequest.adapt(operation.getParameters()[0]);
    BoundingBox box = first.getBounds();
    return Arrays.asList(
        gs.getGlobal().getUpdateSequence(),
        getInfo().getId(),
        ResponseUtils.buildURL(request.getBaseUrl(), "wfs", new HashMap<>(), URLType.SERVICE),
        request.getVersion(),
        first.getFeatureType(),
        box.getCoordinateReferenceSystem(),
        box.isEmpty(),
        head.names());
  }
}
