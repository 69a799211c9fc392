package org.inlay.tools.partition.output;

/** What to do about a dataset that is already there. */
public enum WriteMode {
  /** Refuse. */
  CREATE,
  OVERWRITE,
  APPEND
}
