package org.inlay.preview;

import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.inlay.datastore.InlayDataStore;

/** The layers being served, in the order of their stores. */
final class Catalog {
  private final Map<String, Layer> layers = new LinkedHashMap<>();

  Catalog(List<InlayDataStore> stores) throws IOException {
    for (InlayDataStore store : stores) {
      for (String name : store.getTypeNames()) {
        if (layers.put(name, Layer.open(store, name, PreviewStyle.ink(layers.size()))) != null) {
          throw new IOException(name + ": two datasets have this name; serve them separately");
        }
      }
    }
  }

  Collection<Layer> layers() {
    return layers.values();
  }

  List<Layer> named(List<String> names) {
    return names.stream().distinct().map(this::layer).toList();
  }

  Layer layer(String name) {
    Layer layer = layers.get(name.replaceFirst("^inlay:", ""));
    if (layer == null) {
      throw new BadRequest(
          "LayerNotDefined",
          "there is no layer " + name + "; there are " + String.join(", ", layers.keySet()));
    }
    return layer;
  }
}
