package org.inlay.datastore;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.geotools.api.data.FeatureReader;
import org.geotools.api.data.FeatureSource;
import org.geotools.api.data.Query;
import org.geotools.api.data.SimpleFeatureReader;
import org.geotools.api.data.SimpleFeatureSource;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.feature.simple.SimpleFeatureType;
import org.geotools.api.feature.type.AttributeDescriptor;
import org.geotools.api.filter.Filter;
import org.geotools.api.referencing.crs.GeographicCRS;
import org.geotools.data.simple.SimpleFeatureCollection;
import org.geotools.data.simple.SimpleFeatureIterator;
import org.inlay.core.StorageException;
import org.inlay.core.filter.Condition;
import org.inlay.core.filter.SpatialMatch;
import org.inlay.core.geometry.Box;
import org.inlay.core.map.MapRows;
import org.inlay.core.map.MapView;
import org.inlay.core.map.Screen;
import org.inlay.core.map.Symbology;
import org.inlay.core.scan.ScanRequest;
import org.inlay.core.schema.Attribute;
import org.inlay.output.filter.FilterTranslator;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * Internal: lets an extension read a collection's rows straight from the store, with no feature for
 * each, where that gives the same rows as the collection would.
 *
 * <p>A wrapper, such as GeoServer's security, changes rows in one of two ways. It rewrites the
 * query on its way down, and that is honoured, because the rows are read with the query that
 * reached the store. Or it changes features on their way up, and then its code is on the call stack
 * when the store is asked for one. So the collection is asked for a feature, and the store, which
 * reads nothing, looks at the stack. Any class there that is not known to leave values alone
 * refuses the hand-off.
 */
public final class Handoff {
  private static final ThreadLocal<@Nullable Handoff> PROBING = new ThreadLocal<>();

  /** These pass on every feature with its values. Some give it another type name or CRS label. */
  private static final Set<String> TRANSPARENT =
      Set.of(
          "org.geoserver.feature.RetypingFeatureCollection$RetypingIterator",
          "org.geoserver.security.decorators.SecuredFeatureIterator",
          "org.geoserver.security.decorators.SecuredSimpleFeatureIterator",
          "org.geotools.data.crs.ForceCoordinateSystemIterator",
          "org.geotools.data.store.ContentFeatureCollection$WrappingFeatureIterator",
          "org.geotools.feature.collection.DelegateFeatureIterator",
          Probe.class.getName());

  private static final String REPROJECTING = "org.geotools.data.crs.ReprojectFeatureIterator";

  /** WFS hides a geometry with this, having read it only for the feature's box. */
  private static final String NARROWING =
      "org.geoserver.wfs.FeatureBoundsFeatureCollection$BoundsIterator";

  private final SimpleFeatureType schema;
  private @Nullable Arrival arrival;
  private @Nullable String refusal = "its features do not come straight from an Inlay store";
  private boolean reprojected;
  private boolean narrowed;

  /** The query as it reached the store, and the version of the layer that it found there. */
  private record Arrival(InlayFeatureSource source, DatasetLayer.Version version, Query query) {}

  private Handoff(SimpleFeatureType schema) {
    this.schema = schema;
  }

  /** Whether a source is an Inlay layer, however it is wrapped. It does not touch the data. */
  public static boolean isInlay(FeatureSource<?, ?> source) {
    return source.getSupportedHints().contains(InlayHints.PLAN);
  }

  /** For the rows of a query in the source's own coordinates. */
  public static Handoff of(SimpleFeatureSource source, Query query) throws IOException {
    Handoff handoff = of(source.getFeatures(query));
    if (handoff.refusal == null && handoff.reprojected) {
      handoff.refusal = "its features are reprojected on the way";
    }
    return handoff;
  }

  /**
   * For a collection of an Inlay layer; of any other, one feature would be read in vain. The caller
   * must ask whether it {@linkplain #isReprojected is reprojected}.
   */
  public static Handoff of(SimpleFeatureCollection collection) throws IOException {
    Handoff handoff = new Handoff(collection.getSchema());
    PROBING.set(handoff);
    try (SimpleFeatureIterator features = collection.features()) {
      if (features.hasNext()) {
        features.next();
      }
    } catch (ProbeEnded expected) {
      if (handoff.refusal == null && !handoff.hasStoresColumns()) {
        handoff.refusal = "its attributes differ from the store's";
      }
    } finally {
      PROBING.remove();
    }
    return handoff;
  }

  /** Why the ordinary path must be taken, or null if the rows may be read here. */
  public @Nullable String refusal() {
    return refusal;
  }

  /** The type that the collection gives its features: its name and CRS may not be the store's. */
  public SimpleFeatureType schema() {
    return schema;
  }

  /** Whether the collection transforms the store's coordinates to the CRS of {@link #schema}. */
  public boolean isReprojected() {
    return reprojected;
  }

  /** Whether {@link #schema} shows only some of the properties of {@link #query}. Only WFS does. */
  public boolean isNarrowed() {
    return narrowed;
  }

  /** The store's own features for {@link #query}, with these properties or, for null, its own. */
  public FeatureReader<SimpleFeatureType, SimpleFeature> reader(@Nullable List<String> properties)
      throws IOException {
    Query asked = new Query(accepted().query);
    if (properties != null) {
      asked.setPropertyNames(properties);
    }
    return accepted().source.getReaderInternal(asked);
  }

  /** The box around the default geometries of {@link #query}, in the store's coordinates. */
  public Envelope bounds() throws IOException {
    return accepted().source.getBoundsInternal(accepted().query);
  }

  /**
   * The box that the files state around projected data. Data in degrees gets no limit: it is
   * thinned by each file's own latitude, so that a tile does not change with rows elsewhere.
   */
  public Box projectedExtent() {
    boolean degrees = schema.getCoordinateReferenceSystem() instanceof GeographicCRS;
    return degrees ? Box.EVERYWHERE : accepted().version.snapshot().extent();
  }

  /** The query that reached the store, on the version of the layer that it found. */
  public LayerQuery query() throws IOException {
    return new LayerQuery(accepted().version, accepted().query);
  }

  private Arrival accepted() {
    if (refusal != null) {
      throw new IllegalStateException("The rows cannot be read directly: " + refusal);
    }
    return requireNonNull(arrival);
  }

  /**
   * The rows of {@link #query} that a map needs. The query must not be sorted or paged.
   *
   * @param windows boxes in the data's coordinates, one of which a row's own box must meet
   * @param drawn a further filter, which need only spare work
   */
  public <S extends Symbology.Drawing> MapRows<S> mapRows(
      List<? extends Envelope> windows, Filter drawn, Symbology<S> symbology, Screen screen)
      throws IOException {
    return mapRows(windows, drawn, symbology, screen, List.of());
  }

  /** The same, with the values of some columns. */
  <S extends Symbology.Drawing> MapRows<S> mapRows(
      List<? extends Envelope> windows,
      Filter drawn,
      Symbology<S> symbology,
      Screen screen,
      List<Attribute> columns)
      throws IOException {
    DatasetLayer.Work<MapRows<S>> open =
        version -> {
          LayerQuery query = new LayerQuery(version, accepted().query);
          MapView<S> view = MapHint.viewOf(query, symbology, screen);
          return new MapRows<>(within(windows, drawn, query, view.geometry()), columns, view)
              .whenClosed(() -> query.logPlan("Painted"));
        };
    try {
      return open.on(accepted().version);
    } catch (StorageException e) {
      if (!e.isGone()) {
        throw e;
      }
      return accepted().source.answer(open);
    }
  }

  private static ScanRequest within(
      List<? extends Envelope> windows, Filter drawn, LayerQuery query, Attribute geometry) {
    List<Condition> boxes = new ArrayList<>();
    for (Envelope window : windows) {
      boxes.add(new SpatialMatch(geometry, Box.of(window), box -> true, null));
    }
    Condition styled = new FilterTranslator(query.mapping()).translate(drawn);
    ScanRequest all = query.request();
    return all.where(Condition.and(List.of(Condition.or(boxes), all.condition(), styled)));
  }

  private boolean hasStoresColumns() throws IOException {
    List<List<Object>> stored = columnsOf(query().type());
    return narrowed ? stored.containsAll(columnsOf(schema)) : stored.equals(columnsOf(schema));
  }

  private static List<List<Object>> columnsOf(SimpleFeatureType type) {
    List<List<Object>> columns = new ArrayList<>();
    for (AttributeDescriptor column : type.getAttributeDescriptors()) {
      columns.add(List.of(column.getLocalName(), column.getType().getBinding()));
    }
    return columns;
  }

  /** The reader that the store must return if this thread is probing, or else null. */
  static @Nullable SimpleFeatureReader probe(InlayFeatureSource source, Query query)
      throws IOException {
    Handoff handoff = PROBING.get();
    if (handoff == null) {
      return null;
    }
    handoff.arrival = new Arrival(source, source.version(), query);
    return new Probe(handoff, new LayerQuery(handoff.arrival.version, query).type());
  }

  /** Ends the probe, with a refusal, unless all the callers between are transparent. */
  private void checkCallers() {
    List<String> callers =
        StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
            .walk(
                frames ->
                    frames
                        .filter(frame -> !isBridge(frame))
                        .map(StackFrame::getClassName)
                        .dropWhile(Handoff.class.getName()::equals)
                        .takeWhile(name -> !name.equals(Handoff.class.getName()))
                        .filter(name -> !TRANSPARENT.contains(name))
                        .toList());
    narrowed = callers.contains(NARROWING);
    callers = callers.stream().filter(name -> !name.equals(NARROWING)).toList();
    reprojected = callers.equals(List.of(REPROJECTING));
    if (!callers.isEmpty() && !reprojected) {
      refusal = "its features pass through " + String.join(", ", new LinkedHashSet<>(callers));
      throw new ProbeEnded();
    }
  }

  /** The compiler's bridge to {@code next} would make one reprojection look like two. */
  private static boolean isBridge(StackFrame frame) {
    return frame.getClassName().equals(REPROJECTING)
        && frame.getMethodName().equals("next")
        && frame.getMethodType().returnType() != SimpleFeature.class;
  }

  /** Promises a feature, and unwinds the stack when asked for it, so no wrapper can keep one. */
  private record Probe(Handoff handoff, SimpleFeatureType type) implements SimpleFeatureReader {
    @Override
    public SimpleFeatureType getFeatureType() {
      return type;
    }

    @Override
    public boolean hasNext() {
      handoff.checkCallers();
      return true;
    }

    @Override
    public SimpleFeature next() {
      handoff.checkCallers();
      handoff.refusal = null;
      throw new ProbeEnded();
    }

    @Override
    public void close() {}
  }

  private static final class ProbeEnded extends RuntimeException {
    private static final long serialVersionUID = 1;

    ProbeEnded() {
      super("Inlay has seen how these features would be read", null, false, false);
    }
  }
}
