package org.inlay.core.dataset;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.inlay.core.DataException;
import org.inlay.core.index.Index;
import org.inlay.core.schema.HiveKeys;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.Storage;
import org.inlay.core.storage.StoredFile;
import org.jspecify.annotations.Nullable;

/** Divides a directory into datasets, one for each layer. It reads no footer. */
public final class LayerDiscovery {
  private LayerDiscovery() {}

  /**
   * The layers by name.
   *
   * @param depth each file or folder this many levels down is a layer. Null means 0, or 1 for a
   *     directory that has indexed datasets in it
   */
  public static Map<String, DatasetLocation> of(DatasetLocation root, @Nullable Integer depth)
      throws IOException {
    root.requireFolder();
    int levels = depth != null ? depth : holdsIndexedDatasets(root) ? 1 : 0;
    if (levels == 0 || root.onlyFile() != null) {
      return Map.of(root.stem(), root);
    }
    Map<String, DatasetLocation> byPath = new LinkedHashMap<>();
    collect(root, "", levels, byPath);
    if (byPath.isEmpty()) {
      throw new DataException(root.location(), "no Parquet data at layer_depth " + levels);
    }
    Map<String, Long> uses =
        byPath.keySet().stream()
            .collect(Collectors.groupingBy(LayerDiscovery::shortName, Collectors.counting()));
    Map<String, DatasetLocation> layers = new LinkedHashMap<>();
    byPath.forEach(
        (path, source) -> {
          String name =
              uses.getOrDefault(shortName(path), 0L) == 1 ? shortName(path) : longName(path);
          layers.put(layers.containsKey(name) ? path : name, source);
        });
    return layers;
  }

  private static boolean holdsIndexedDatasets(DatasetLocation root) throws IOException {
    Storage sidecars = root.sidecars();
    if (!root.data().canList()
        || root.onlyFile() != null
        || sidecars == null
        || sidecars.stat(Index.FILE_NAME) != null) {
      return false;
    }
    int balance = 0;
    boolean any = false;
    for (String child : root.data().children()) {
      if (root.data().stat(child) == null) {
        boolean indexed = sidecars.stat(child + "/" + Index.FILE_NAME) != null;
        any |= indexed;
        // An index in a few of its partitions does not split a hive-partitioned dataset.
        balance += indexed ? 1 : child.contains("=") ? -1 : 0;
      }
    }
    return any && balance >= 0;
  }

  /** Looks no further than the first file that is meant to be data. */
  private static boolean holdsData(Storage folder) throws IOException {
    for (String child : folder.children()) {
      FileInfo file = folder.stat(child);
      if (file == null) {
        try (Storage inner = folder.folder(child)) {
          if (holdsData(inner)) {
            return true;
          }
        }
      } else if (DatasetLayout.isParquet(new StoredFile(folder, file), new IoCounters())) {
        return true;
      }
    }
    return false;
  }

  private static void collect(
      DatasetLocation parent, String path, int levels, Map<String, DatasetLocation> layers)
      throws IOException {
    Storage sidecars = parent.sidecars();
    List<String> children = parent.data().children();
    DatasetLayout.refuseTable(parent.data(), children);
    for (String child : children) {
      FileInfo file = parent.data().stat(child);
      if (file == null) {
        DatasetLocation folder = DatasetLocation.folder(child, parent.data().folder(child));
        if (sidecars != null && !sidecars.equals(parent.data())) {
          folder = folder.withSidecarsIn(sidecars.folder(child));
        }
        if (levels > 1) {
          collect(folder, path + child + "/", levels - 1, layers);
        } else if (folder.isRemote() || holdsData(folder.data())) {
          // A remote folder is not looked into, as that would take a request for each layer.
          layers.put(path + child, folder);
        }
      } else if (levels == 1
          && file.size() > 0
          && DatasetLayout.hasParquetExtension(child)
          && DatasetLayout.isParquet(new StoredFile(parent.data(), file), new IoCounters())) {
        layers.put(path + child, new DatasetLocation(child, parent.data().folder(""), child, null));
      }
    }
  }

  private static String shortName(String path) {
    return label(path.substring(path.lastIndexOf('/') + 1));
  }

  private static String longName(String path) {
    List<String> labels = new ArrayList<>(Arrays.asList(path.split("/", -1)));
    labels.replaceAll(LayerDiscovery::label);
    return String.join("_", labels);
  }

  /** "type=building" and "building.parquet" are both "building". */
  private static String label(String segment) {
    int equals = segment.indexOf('=');
    String value = equals < 0 ? segment : HiveKeys.unescape(segment.substring(equals + 1));
    return DatasetLayout.withoutExtension(value);
  }
}
