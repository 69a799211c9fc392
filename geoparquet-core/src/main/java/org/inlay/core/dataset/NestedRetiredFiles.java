package org.inlay.core.dataset;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.inlay.core.Log;
import org.inlay.core.dataset.Listing.IndexVersion;
import org.inlay.core.index.FileIdentity;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.Storage;

/**
 * Finds the files that datasets in subfolders have replaced (see {@link RetiredFiles}), so that
 * reading the parent folder does not bring them back. Only a folder with a file of a later
 * generation can have retired any, which spares a request for every other.
 */
final class NestedRetiredFiles {
  private final Storage root;
  private final Log log;
  private final IoCounters io;
  private final Set<String> rewritten = new HashSet<>();
  private final Map<String, RetiredFiles> records = new HashMap<>();

  NestedRetiredFiles(Storage root, Listing listing, Log log, IoCounters io) {
    this.root = root;
    this.log = log;
    this.io = io;
    for (FileInfo file : listing.files()) {
      String name = file.name();
      if (name.contains("/") && DatasetLayout.generationOf(name) > 1) {
        for (int end = name.indexOf('/'); end >= 0; end = name.indexOf('/', end + 1)) {
          rewritten.add(name.substring(0, end));
        }
      }
    }
  }

  /** Whether a dataset that holds this file of the root has retired it. */
  boolean haveRetired(FileIdentity file) throws IOException {
    String name = file.name();
    for (int end = name.indexOf('/'); end >= 0; end = name.indexOf('/', end + 1)) {
      String folder = name.substring(0, end);
      FileIdentity own = new FileIdentity(name.substring(end + 1), file.size(), file.fingerprint());
      if (rewritten.contains(folder) && recordOf(folder).contains(own)) {
        return true;
      }
    }
    return false;
  }

  private RetiredFiles recordOf(String folder) throws IOException {
    RetiredFiles record = records.get(folder);
    if (record == null) {
      try (DatasetLocation nested = DatasetLocation.folder(folder, root.folder(folder))) {
        IndexVersion index = IndexVersion.of(new IndexFile(nested.data(), log, io));
        record = RetiredFiles.read(nested, new Listing(List.of(), index, index), io);
      }
      records.put(folder, record);
    }
    return record;
  }
}
