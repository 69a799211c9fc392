package org.inlay.geoserver.mvt;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.geoserver.platform.ExtensionPriority;
import org.geoserver.platform.GeoServerExtensions;
import org.geoserver.platform.ServiceException;
import org.geoserver.wms.GetMapOutputFormat;
import org.geoserver.wms.MapProducerCapabilities;
import org.geoserver.wms.WMS;
import org.geoserver.wms.WMSMapContent;
import org.geoserver.wms.WebMap;
import org.geoserver.wms.map.RawMap;
import org.geotools.map.Layer;
import org.inlay.geoserver.Hook;
import org.inlay.geoserver.InlayLayers;
import org.inlay.output.mvt.VectorTile;
import org.jspecify.annotations.Nullable;

/**
 * The WMS format of vector tiles. It comes before that of GeoServer's vector tiles extension, and
 * where that is installed, leaves it the layers of other stores.
 */
public final class VectorTileFormat implements GetMapOutputFormat, ExtensionPriority {
  /** A name of the format that the tile cache does not know, and so leaves to WMS. */
  static final String UNCACHED_NAME = "pbf";

  private static final Set<String> NAMES =
      Set.of(VectorTile.TYPE, "application/x-protobuf;type=mapbox-vector", UNCACHED_NAME);

  private final Hook hook = new Hook("vector tiles");

  @Override
  public WebMap produceMap(WMSMapContent content) throws IOException {
    return hook.attempt(() -> encode(content), () -> handOver(content));
  }

  private static WebMap encode(WMSMapContent content) throws IOException {
    List<Layer> layers = content.layers();
    if (layers.stream().noneMatch(InlayLayers::isInlay)) {
      return handOver(content);
    }
    List<Layer> suited =
        layers.stream()
            .filter(InlayLayers::isInlay)
            .filter(layer -> !usesExtension(layer))
            .toList();
    boolean alone = suited.size() == layers.size() || extension() == null;
    List<Layer> ours = alone ? layers : suited;
    int millis = WMS.get().getMaxRenderingTime(content.getRequest());
    byte[] tile = TimeLimit.run(millis, () -> new GetMapTileEncoder(content).encode(ours));
    if (alone) {
      return new RawMap(content, tile, VectorTile.TYPE);
    }
    // A tile is a list of layers, so two tiles are joined by writing one after the other.
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    joined.write(tile);
    ours.forEach(layers::remove);
    ((RawMap) handOver(content)).writeTo(joined);
    return new RawMap(content, joined.toByteArray(), VectorTile.TYPE);
  }

  /** Whether the style asks for the extension's label points, merging or choice of attributes. */
  private static boolean usesExtension(Layer layer) {
    return layer.getStyle().featureTypeStyles().stream()
        .flatMap(pass -> pass.getOptions().keySet().stream())
        .anyMatch(option -> option.startsWith("vt-"));
  }

  private static WebMap handOver(WMSMapContent content) throws IOException {
    GetMapOutputFormat extension = extension();
    if (extension == null) {
      throw new ServiceException(
          "Vector tiles of these layers need GeoServer's vector tiles extension", "InvalidFormat");
    }
    return extension.produceMap(content);
  }

  private static @Nullable GetMapOutputFormat extension() {
    return GeoServerExtensions.extensions(GetMapOutputFormat.class).stream()
        .filter(format -> !(format instanceof VectorTileFormat))
        .filter(format -> format.getOutputFormatNames().contains(VectorTile.TYPE))
        .findFirst()
        .orElse(null);
  }

  @Override
  public Set<String> getOutputFormatNames() {
    return NAMES;
  }

  @Override
  public String getMimeType() {
    return VectorTile.TYPE;
  }

  /** Only image formats have any. */
  @Override
  public @Nullable MapProducerCapabilities getCapabilities(String format) {
    return null;
  }

  /** Lower numbers come first, and a format that states none has 100. */
  @Override
  public int getPriority() {
    return 50;
  }
}
