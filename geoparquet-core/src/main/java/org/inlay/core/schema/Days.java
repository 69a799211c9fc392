package org.inlay.core.schema;

import java.sql.Date;
import java.util.TimeZone;

/**
 * Calendar days as {@link Date}s. GeoServer prints them in UTC in some formats and in the JVM's
 * zone in others, so a day is its first instant that falls on that day in both.
 */
public final class Days {
  public static final long MILLIS = 86_400_000L;

  private Days() {}

  public static Date toDate(long epochDay) {
    long utcMidnight = epochDay * MILLIS;
    TimeZone zone = TimeZone.getDefault();
    int offset = zone.getOffset(utcMidnight - zone.getOffset(utcMidnight));
    int lag = -Math.min(offset, zone.getOffset(utcMidnight - offset));
    return new Date(utcMidnight + Math.max(0, lag));
  }

  public static long toEpochDay(Date date) {
    return Math.floorDiv(date.getTime(), MILLIS);
  }
}
