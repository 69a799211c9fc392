package org.inlay.datastore;

import org.geotools.util.factory.Hints;
import org.inlay.core.scan.Plan;

/** Query hints that only this store knows. */
public final class InlayHints {
  /** A {@link Plan} in which the store records the work that the query causes. */
  public static final Hints.Key PLAN = new Hints.Key(Plan.class);

  private InlayHints() {}
}
