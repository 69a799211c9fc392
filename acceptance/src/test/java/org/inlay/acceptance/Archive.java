package org.inlay.acceptance;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The command-line archive, unpacked outside the checkout in a folder whose name has a space. */
final class Archive {
  static final String VERSION = System.getProperty("inlay.version");

  private Archive() {}

  static Path zip(String kind) {
    return Datasets.ROOT.resolve("distribution/target/inlay-" + VERSION + "-" + kind + ".zip");
  }

  static synchronized Path home() throws Exception {
    Path folder = Datasets.path("my programs");
    if (!Files.exists(folder)) {
      Program.run(Program.find("unzip"), "-q", zip("cli"), "-d", folder);
    }
    return folder.resolve("inlay-" + VERSION);
  }

  static Program inlay(Map<String, String> environment, Object... arguments) throws Exception {
    Map<String, String> ownCache = new HashMap<>(environment);
    ownCache.put("XDG_CACHE_HOME", Datasets.path("my cache").toString());
    return new Program(
        ownCache,
        Stream.concat(Stream.of(home().resolve("bin/inlay")), Stream.of(arguments)).toArray());
  }
}
