package org.inlay.tools.inspect;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.inlay.core.geometry.Box;
import org.jspecify.annotations.Nullable;

/**
 * What {@code inlay inspect} finds. Its JSON form is this record.
 *
 * @param crs null if it is unknown
 * @param bounds null without geometries
 * @param overlap the areas of the files' boxes, summed, over the area that they cover; 1 is none
 * @param rangeColumn the column that the files' minimum and maximum are of
 * @param ordered whether those ranges overlap in no folder
 * @param tilePlaces where the tiles were measured; reports with the same places can be compared
 */
public record Report(
    String dataset,
    long rows,
    long bytes,
    boolean indexed,
    @Nullable String crs,
    @Nullable Box bounds,
    List<Column> columns,
    Sizes sizes,
    double overlap,
    @Nullable String rangeColumn,
    boolean ordered,
    long antimeridianCrossings,
    List<Place> tilePlaces,
    List<Tile> tiles,
    List<File> files) {

  @JsonProperty
  public List<String> advice() {
    return Recommendations.of(this);
  }

  public record Column(String name, String type) {}

  public record Place(double x, double y) {}

  /**
   * Of the files, in bytes.
   *
   * @param skew the largest over the median
   */
  public record Sizes(long min, long median, long max, double skew, List<Bar> distribution) {}

  /** The files of at least {@code from} bytes and fewer than {@code to}. */
  public record Bar(long from, long to, int files) {}

  /** The median work for a tile that has data: what its box does not rule out. */
  public record Tile(
      int zoom, long files, long rowGroups, long pages, long rows, long geometryBytes) {}

  /**
   * @param sample the centres of evenly spaced rows, for a map; empty unless it was asked for
   */
  public record File(
      String name,
      long rows,
      long bytes,
      int rowGroups,
      @Nullable Box bounds,
      @Nullable String min,
      @Nullable String max,
      @JsonIgnore List<Place> sample) {}
}
