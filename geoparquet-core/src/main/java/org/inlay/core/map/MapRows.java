package org.inlay.core.map;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.inlay.core.filter.Condition;
import org.inlay.core.filter.Statistics;
import org.inlay.core.geometry.Box;
import org.inlay.core.geometry.FlatGeometry;
import org.inlay.core.geometry.GeometryType;
import org.inlay.core.geometry.Wkb;
import org.inlay.core.geometry.WkbBounds;
import org.inlay.core.geometry.WkbReader;
import org.inlay.core.map.Symbology.GeometryUse;
import org.inlay.core.overview.SimplifiedPages;
import org.inlay.core.overview.ThinnedLevels;
import org.inlay.core.read.GeometryReader;
import org.inlay.core.scan.RowCursor;
import org.inlay.core.scan.ScanRequest;
import org.inlay.core.scan.StatisticsShortcut;
import org.inlay.core.schema.Attribute;
import org.inlay.core.storage.IoThreads;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/**
 * The matching rows that a map needs, each with its symbol, in the order to draw them. A row is
 * left out only where that changes nothing in the picture:
 *
 * <ul>
 *   <li>no rule draws it;
 *   <li>it is a tiny line or polygon, and the renderer would drop it as its pixel is claimed; or
 *   <li>it is an opaque point, and a later one with the same symbol lies in its pixel.
 * </ul>
 *
 * <p>Where all rows have one such symbol, files are read from their thinned levels. Large
 * geometries come simplified, and tiny ones are not decoded. For one thread.
 */
public final class MapRows<S extends Symbology.Drawing> implements RowCursor {
  /** A mark would visibly move if the rounding of its point's box were more of a span than this. */
  private static final double POINT_ROUNDING = 1 / 16.0;

  /**
   * The tolerance of simplified shapes, in spans. At 1, a winding line is drawn visibly lighter.
   */
  private static final double SIMPLIFICATION = 0.6;

  private final MapView<S> view;
  private final List<Attribute> columns;
  private final double spanX;
  private final double spanY;
  private final @Nullable GeometryType commonType;
  private final @Nullable S commonSymbol;
  private final PixelGrid grid;
  private final PixelOccupancy pixels;
  private final RowSymbols<S> symbols;
  private final PointBuffer<S> points = new PointBuffer<>();
  private final @Nullable SimplifiedPages simplified;
  private final FlatGeometry shape = new FlatGeometry();
  private final BoxedRows rows;

  /**
   * Whether a tiny row in a pixel that all passes have claimed is unneeded, whatever its values.
   */
  private final boolean claimsSettle;

  private final long allClaims;

  private Runnable closed = () -> {};
  private int count;
  private int index = -1;

  /** Whether the buffered points are being given out. The row at the index comes after them. */
  private boolean emptying;

  private boolean rowWaits;
  private @Nullable S symbol;
  private GeometryType type = GeometryType.POINT;
  private boolean tiny;

  /** Whether the row's box is all that its drawing needs. */
  private boolean boxSuffices;

  /** The columns are those that {@link #value} and {@link #geometry} will be asked for. */
  public MapRows(ScanRequest request, List<Attribute> columns, MapView<S> view) throws IOException {
    this.view = view;
    this.columns = columns;
    spanX = view.screen().spanX();
    spanY = view.screen().spanY();
    commonType = view.commonType();
    grid = new PixelGrid(view.screen());
    pixels = new PixelOccupancy(view.screen(), grid);
    symbols = new RowSymbols<>(view);
    commonSymbol =
        commonType != null && symbols.dependsOnTypeAlone() ? symbols.of(commonType) : null;
    boolean ofPoints =
        !view.symbology().pointsClaim()
            && (commonType == null || commonType.part() == GeometryType.POINT);
    claimsSettle =
        !ofPoints
            && !(commonSymbol == null
                ? view.symbology().drawsUnclaimed()
                : commonSymbol.drawsUnclaimed());
    allClaims = commonSymbol == null ? view.symbology().claims() : commonSymbol.claims();
    boolean primary = view.geometry().equals(request.snapshot().schema().geometry());
    boolean trueShapes = view.symbology().geometryUse() == GeometryUse.SHAPE;
    double span = primary ? Math.min(spanX, spanY) : 0;
    simplified = span > 0 && !trueShapes ? new SimplifiedPages(SIMPLIFICATION * span) : null;
    boolean thins =
        commonSymbol == null
            ? commonType == null && symbols.dependsOnTypeAlone() && view.screen().blursTypes()
            : ofPoints ? commonSymbol.isOpaque() : claimsSettle;
    ThinnedLevels levels = new ThinnedLevels(span, view.screen()::spanWithin, request.plan().io());
    MapPrefetch substitutes =
        new MapPrefetch(
            view.geometry(),
            !trueShapes && (claimsSettle || (thins && commonType != null)) ? view.screen() : null,
            simplified,
            thins && span > 0 ? levels : null);
    // A remote file's level would cost it round trips that the prefetcher has not planned.
    StatisticsShortcut covered =
        claimsSettle && span > 0 && !request.snapshot().isRemote()
            ? new DrawnPixelPruner(view, levels, grid, pixels, allClaims)
            : StatisticsShortcut.NONE;
    List<Attribute> read =
        Stream.of(List.of(view.geometry()), view.styled(), columns)
            .flatMap(List::stream)
            .distinct()
            .toList();
    rows = new BoxedRows(request, read, substitutes, this::isUnneeded, covered);
    // Files that have gone are met here, while the caller can still try the dataset's next version.
    try {
      count = rows.nextBatch();
    } catch (IOException | RuntimeException e) {
      rows.close();
      throw e;
    }
  }

  private boolean isUnneeded(Statistics region, Condition remaining) throws IOException {
    return claimsSettle && pixels.isClaimed(region.extent(view.geometry()).box(), allClaims);
  }

  @Override
  public boolean next() throws IOException {
    if (!emptying) {
      rowWaits = findRow();
    }
    emptying = !points.isEmpty() && points.next();
    if (!emptying && !rowWaits && count > 0) {
      return next();
    }
    return emptying || rowWaits;
  }

  /** Finds a row that is not buffered. Returns false at the end, or when the buffer is full. */
  private boolean findRow() throws IOException {
    IoThreads.checkInterrupted();
    while (!points.isFull()) {
      if (++index >= count) {
        count = rows.nextBatch();
        index = 0;
        if (count == 0) {
          return false;
        }
      }
      if (isNeeded(rows.boxes(), 4 * index)) {
        return true;
      }
    }
    return false;
  }

  private boolean isNeeded(float[] boxes, int at) throws IOException {
    double width = (double) boxes[at + 2] - boxes[at];
    double height = (double) boxes[at + 3] - boxes[at + 1];
    if (!(height >= 0)) {
      return false;
    }
    tiny = width < spanX && height < spanY;
    double x = boxes[at] + width / 2;
    double y = boxes[at + 1] + height / 2;
    long pixel = tiny ? grid.pixelAt(x, y) : PixelGrid.NOWHERE;
    if ((tiny && claimsSettle && pixels.isClaimed(pixel, allClaims))
        || !rows.matches(index, tiny)) {
      return false;
    }
    if (commonType == null && tiny && rows.isThinned()) {
      // The screen blurs types, and a tiny line is drawn from its box alone.
      type = GeometryType.LINESTRING;
      symbol = symbols.of(type);
    } else {
      type = commonType != null ? commonType : ownType();
      symbol = commonSymbol != null ? commonSymbol : symbols.of(rows, index, type);
    }
    boxSuffices = false;
    if (symbol == null || !tiny) {
      return symbol != null;
    }
    if (type.part() == GeometryType.POINT && !view.symbology().pointsClaim()) {
      tiny = width <= spanX * POINT_ROUNDING && height <= spanY * POINT_ROUNDING;
      if (tiny && pixel != PixelGrid.NOWHERE && symbol.isOpaque()) {
        points.add(pixel, symbol, rows.id(index), x, y);
        return false;
      }
      return true;
    }
    if (!symbol.drawsUnclaimed() && pixels.isClaimed(pixel, symbol.claims())) {
      return false;
    }
    boxSuffices =
        pixels.claim(pixel, symbol.claims())
            && !symbol.drawsUnclaimed()
            && !symbol.needsTrueShape()
            && type != GeometryType.GEOMETRYCOLLECTION;
    return true;
  }

  private GeometryType ownType() throws IOException {
    WkbBounds measured = rows.geometries(index).measure(rows.row(index));
    return measured == null ? GeometryType.GEOMETRYCOLLECTION : measured.type();
  }

  public S symbol() {
    return emptying ? points.symbol() : requireNonNull(symbol);
  }

  /**
   * Whether the row is under a span in both directions or, if it is of points, whether {@link
   * #centerX} and {@link #centerY} are near enough to draw them at.
   */
  public boolean isTiny() {
    return emptying || tiny;
  }

  /** It may be a multi-geometry's part type, where the style cannot tell the two apart. */
  public GeometryType type() {
    return !emptying ? type : commonType != null ? commonType : GeometryType.POINT;
  }

  public double centerX() {
    return emptying ? points.x() : rows.boxes()[4 * index] + width() / 2;
  }

  public double centerY() {
    return emptying ? points.y() : rows.boxes()[4 * index + 1] + height() / 2;
  }

  public double width() {
    return emptying ? 0 : (double) rows.boxes()[4 * index + 2] - rows.boxes()[4 * index];
  }

  public double height() {
    return emptying ? 0 : (double) rows.boxes()[4 * index + 3] - rows.boxes()[4 * index + 1];
  }

  /** The row's coordinates, simplified where the symbol allows. Valid until the next call. */
  public FlatGeometry shape() throws IOException {
    if (emptying) {
      return shape.point(points.x(), points.y());
    }
    GeometryReader geometries = rows.geometries(index);
    Wkb copy = simplifiedCopy();
    try {
      return shape.read(copy != null ? copy : requireNonNull(geometries.wkb(rows.row(index))));
    } catch (IllegalArgumentException e) {
      throw geometries.fault(rows.row(index), "is not valid WKB: " + e.getMessage(), e);
    }
  }

  private @Nullable Wkb simplifiedCopy() throws IOException {
    return simplified == null || tiny || symbol().needsTrueShape()
        ? null
        : simplified.find(rows.group(index), rows.geometries(index), rows.row(index));
  }

  @Override
  public long id() {
    return emptying ? points.id() : rows.id(index);
  }

  /**
   * An opaque point has the values of some row with its symbol, and null for attributes that the
   * symbol does not depend on.
   */
  @Override
  public @Nullable Object value(int column) throws IOException {
    if (!emptying) {
      return rows.reader(columns.get(column), index).get(rows.row(index));
    }
    int styled = view.styled().indexOf(columns.get(column));
    return styled < 0 ? null : points.symbol().value(styled);
  }

  @Override
  public @Nullable Geometry geometry(int column, WkbReader decoder) throws IOException {
    if (!columns.get(column).equals(view.geometry())) {
      return !emptying && rows.reader(columns.get(column), index) instanceof GeometryReader other
          ? other.read(rows.row(index), decoder)
          : null;
    }
    if (emptying) {
      return StandIn.of(type(), new Box(points.x(), points.y(), points.x(), points.y()), decoder);
    }
    if (boxSuffices) {
      return StandIn.of(type, Box.load(rows.boxes(), index), decoder);
    }
    Wkb copy = simplifiedCopy();
    return copy == null
        ? rows.geometries(index).read(rows.row(index), decoder)
        : decoder.read(copy);
  }

  /** Adds an action that follows closing. */
  public MapRows<S> whenClosed(Runnable action) {
    closed = action;
    return this;
  }

  @Override
  public void close() {
    rows.close();
    closed.run();
  }
}
