package org.inlay.datastore;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.geotools.api.data.DataAccessFactory.Param;
import org.geotools.util.URLs;
import org.inlay.core.index.Index;
import org.jspecify.annotations.Nullable;

/**
 * Internal: a local path, given as such or as a {@code file:} URL. It is typed File because
 * GeoServer's sandbox checks only such parameters, and checks exactly what {@link #lookUp} returns.
 */
public final class PathParam extends Param {
  private static final Pattern ADDRESS =
      Pattern.compile("(?i)(?!file:)[a-z][a-z0-9+.-]+:/|https?:");

  PathParam(String key, String help) {
    super(key, File.class, help, false);
  }

  /**
   * GeoServer's sandbox would hide a refusal's message, so that waits until the store is opened.
   */
  @Override
  public @Nullable Object lookUp(Map<String, ?> parameters) {
    try {
      return fileIn(parameters);
    } catch (IOException refused) {
      return null;
    }
  }

  /** Null if the parameter is not given. */
  @Nullable File fileIn(Map<String, ?> parameters) throws IOException {
    String text = Objects.toString(parameters.get(key), "").strip();
    return text.isEmpty() ? null : toFile(key, text);
  }

  /** The file or folder that a value of the parameter names. It reads nothing. */
  public static File toFile(String key, String text) throws IOException {
    String advice = "; an address such as https:// or s3:// goes in remote_uri";
    if (ADDRESS.matcher(text).lookingAt()) {
      throw new IOException(key + " takes a path on this server" + advice);
    }
    boolean isUrl = text.regionMatches(true, 0, "file:", 0, 5);
    File file = (isUrl ? URLs.urlToFile(new URL(text)) : new File(text)).getAbsoluteFile();
    // GeoServer's Browse button can only choose a file.
    File chosen = file.getName().equals(Index.FILE_NAME) ? file.getParentFile() : file;
    if (chosen.toURI().normalize().getPath().equals("/")) {
      throw new IOException(key + " names the whole file system, not a dataset's folder" + advice);
    }
    return chosen;
  }
}
