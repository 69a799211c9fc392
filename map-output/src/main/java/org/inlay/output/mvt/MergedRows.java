package org.inlay.output.mvt;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Merges rows of a crowded vector tile into shared features, which keep only the rows' places and
 * their {@link Categories}.
 *
 * <p>The rows that are smaller than a cell of a grid make one dot in each cell. A dot lies in the
 * box around its rows and has about as much ink as they have, so a lone row looks as it does in a
 * tile that is not crowded, and a full cell looks full. For one thread.
 */
final class MergedRows {
  private final int cell;
  private final int pixel;
  private final int limit;
  private final Categories categories;
  private final List<Entry> entries = new ArrayList<>();
  private final Map<Integer, Dot> dots = new HashMap<>();
  private @Nullable Dot latest;
  private int leastBytes;

  private interface Entry {
    GeomType type();

    void addTo(TileGeometry feature);

    /** Polygons that share a feature must not touch. */
    boolean standsAlone();
  }

  private record Shape(TileGeometry geometry) implements Entry {
    @Override
    public GeomType type() {
      return geometry.type();
    }

    @Override
    public void addTo(TileGeometry feature) {
      feature.append(geometry);
    }

    @Override
    public boolean standsAlone() {
      return type() == GeomType.POLYGON;
    }
  }

  private final class Dot implements Entry {
    private final GeomType type;
    private final int key;
    private final int x;
    private final int y;
    private int left = Integer.MAX_VALUE;
    private int top = Integer.MAX_VALUE;
    private int right = Integer.MIN_VALUE;
    private int bottom = Integer.MIN_VALUE;

    /** The area that the rows cover, with the outline of a pixel that clients give each. */
    private double ink;

    Dot(GeomType type, int key, int x, int y) {
      this.type = type;
      this.key = key;
      this.x = x;
      this.y = y;
    }

    void include(double[] corners) {
      ink +=
          (Math.abs(corners[2] - corners[0]) + pixel) * (Math.abs(corners[3] - corners[1]) + pixel);
      for (int at = 0; at < 4; at += 2) {
        left = Math.min(left, (int) Math.rint(corners[at]));
        right = Math.max(right, (int) Math.rint(corners[at]));
        top = Math.min(top, (int) Math.rint(corners[at + 1]));
        bottom = Math.max(bottom, (int) Math.rint(corners[at + 1]));
      }
    }

    @Override
    public GeomType type() {
      return type;
    }

    /** A point stays where its first row is. A box stays a unit short of the next cell. */
    @Override
    public void addTo(TileGeometry feature) {
      if (type == GeomType.POINT) {
        feature.addBox(x, y, x, y);
        return;
      }
      if (type == GeomType.POLYGON) {
        shrinkToInk();
      }
      int minX = Math.floorDiv(x, cell) * cell;
      int minY = Math.floorDiv(y, cell) * cell;
      int maxX = Math.min(limit, minX + cell - 1);
      int maxY = Math.min(limit, minY + cell - 1);
      int west = Math.min(maxX - 1, Math.max(Math.max(minX, VectorTile.EXTENT - limit), left));
      int north = Math.min(maxY - 1, Math.max(Math.max(minY, VectorTile.EXTENT - limit), top));
      feature.addBox(
          west,
          north,
          Math.max(west + 1, Math.min(maxX, right)),
          Math.max(north + 1, Math.min(maxY, bottom)));
    }

    private void shrinkToInk() {
      int width = right - left + pixel;
      int height = bottom - top + pixel;
      double excess = Math.max(0, 1 - Math.sqrt(ink / width / height));
      int insetX = Math.min(right - left, (int) (width * excess)) / 2;
      int insetY = Math.min(bottom - top, (int) (height * excess)) / 2;
      left += insetX;
      right -= insetX;
      top += insetY;
      bottom -= insetY;
    }

    @Override
    public boolean standsAlone() {
      return false;
    }
  }

  /** The limit is the greatest coordinate. */
  MergedRows(int keys, LayerEncoder.Detail detail, int limit) {
    cell = detail.cell();
    pixel = detail.pixel();
    this.limit = limit;
    categories = new Categories(keys);
  }

  void addShape(TileGeometry geometry, TileRows row) throws IOException {
    Shape shape = new Shape(geometry.copy());
    add(shape, row, 2 * geometry.vertices() + (shape.standsAlone() ? 11 : 2));
  }

  /** Takes a row's position, which must be short of the limit, and two corners of its box. */
  void addToDot(GeomType type, int x, int y, double[] corners, TileRows row) throws IOException {
    int key = (Math.floorDiv(y, cell) * 4099 + Math.floorDiv(x, cell)) * 4 + type.number();
    Dot dot = latest != null && latest.key == key ? latest : dots.get(key);
    if (dot == null) {
      dot = new Dot(type, key, x, y);
      dots.put(key, dot);
      add(dot, row, type == GeomType.POINT ? 2 : type == GeomType.LINE ? 6 : 11);
    }
    dot.include(corners);
    latest = dot;
  }

  private void add(Entry entry, TileRows row, int bytes) throws IOException {
    entries.add(entry);
    categories.add(row);
    leastBytes += bytes;
  }

  /** The features will take at least this much. */
  int leastBytes() {
    return leastBytes;
  }

  int count() {
    return entries.size();
  }

  void writeTo(LayerMessage layer) {
    record Feature(int firstRow, TileGeometry geometry) {}
    int[] combinations = categories.combinations();
    Map<Integer, Feature> features = new LinkedHashMap<>();
    for (int row = 0; row < entries.size(); row++) {
      Entry entry = entries.get(row);
      int key = entry.standsAlone() ? -row : 4 * combinations[row] + entry.type().number();
      Feature feature = features.get(key);
      if (feature == null) {
        feature = new Feature(row, new TileGeometry().clear(entry.type()));
        features.put(key, feature);
      }
      entry.addTo(feature.geometry);
    }
    for (Feature feature : features.values()) {
      categories.tag(feature.firstRow, layer);
      layer.addFeature(TileRows.NO_ID, feature.geometry);
    }
  }
}
