package org.inlay.geoserver;

import java.io.IOException;
import java.util.List;
import org.geoserver.security.urlchecks.AbstractURLCheck;
import org.geoserver.security.urlchecks.URLCheckDAO;
import org.inlay.core.StorageException;
import org.inlay.core.remote.AllowList;

/**
 * Holds remote stores to GeoServer's URL checks, once an administrator has defined one. GeoServer's
 * own checker is not asked, because with no check defined it refuses every address.
 */
public final class UrlChecks implements AllowList.Rule {
  private final URLCheckDAO settings;

  public UrlChecks(URLCheckDAO settings) {
    this.settings = settings;
  }

  /** Spring calls this when GeoServer starts. */
  public void install() {
    AllowList.require(this);
  }

  @Override
  public void check(String address) throws IOException {
    List<AbstractURLCheck> checks =
        settings.getChecks().stream().filter(AbstractURLCheck::isEnabled).toList();
    if (settings.isEnabled()
        && !checks.isEmpty()
        && checks.stream().noneMatch(check -> check.confirm(address))) {
      throw new StorageException(
          address, "matches none of GeoServer's URL checks; add one for it under URL Checks");
    }
  }
}
