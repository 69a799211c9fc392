package org.inlay.geoserver;

import java.util.logging.Level;
import java.util.logging.Logger;
import org.geoserver.ows.HttpErrorCodeException;
import org.geotools.util.logging.Logging;
import org.inlay.datastore.RequestScope;

/** Reports a download that fails part-way, in GeoServer's log and in Server Status. */
public final class FailedDownloads {
  private static final Logger LOGGER = Logging.getLogger(FailedDownloads.class);

  private FailedDownloads() {}

  /** Returns the error that, once thrown, cuts the download off. */
  public static HttpErrorCodeException report(Throwable cause) {
    LOGGER.log(
        Level.SEVERE, "A download failed part-way, and is cut off: " + cause.getMessage(), cause);
    // GeoServer keeps no error for a request whose connection it drops.
    RequestScope.noteFailure(cause);
    return new HttpErrorCodeException(500, "The download failed; see GeoServer's log", cause);
  }
}
