package org.inlay.datastore;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.Map;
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

  @Override
  public @Nullable Object lookUp(Map<String, ?> parameters) throws IOException {
    Object value = parameters.get(key);
    boolean named = value instanceof URL || value instanceof URI || value instanceof Path;
    if (named || value instanceof String) {
      String text = String.valueOf(value).strip();
      return text.isEmpty() ? null : parse(text);
    }
    return super.lookUp(parameters);
  }

  @Override
  public Object parse(String text) throws IOException {
    return toFile(key, text);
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
