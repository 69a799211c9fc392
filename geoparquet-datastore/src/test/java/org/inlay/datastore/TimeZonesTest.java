package org.inlay.datastore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.inlay.datastore.RandomQueries.FILTERS;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.geotools.api.data.DataStore;
import org.geotools.api.filter.Filter;
import org.geotools.filter.text.ecql.ECQL;
import org.inlay.datastore.SampleFiles.Style;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where GeoTools' answer is textual or depends on the JVM's zone, the store's is neither. */
class TimeZonesTest {
  /** Of 200 hourly rows from the start of 2024. */
  private static final Map<String, Integer> MATCHES =
      Map.ofEntries(
          Map.entry("day = 2024-01-02", 24),
          Map.entry("day = '2024-01-02'", 24),
          Map.entry("day = 2024-01-02Z", 24),
          Map.entry("day = 2024-01-02T15:00:00Z", 24),
          Map.entry("day < 2024-01-03", 48),
          Map.entry("day <= 2024-01-03T00:00:00Z", 72),
          Map.entry("day > '2024-01-08'", 8),
          Map.entry("day >= '2024-01-08T12:00:00Z'", 8),
          Map.entry("day BETWEEN 2024-01-02 AND '2024-01-03'", 48),
          Map.entry("day IN ('2024-01-01', '2024-01-09')", 32),
          Map.entry("day AFTER 2024-01-08T00:00:00Z", 8),
          Map.entry("day DURING 2024-01-01T12:00:00Z/2024-01-03T01:00:00Z", 48),
          Map.entry("day LIKE '2024-01-02'", 24),
          Map.entry("time < '2024-01-02'", 24),
          Map.entry("time < '2024-01-02T03:00:00Z'", 27),
          Map.entry("time < '2024-01-02 03:00'", 27),
          Map.entry("time < '2024-01-02T03:00:00+02:00'", 25),
          Map.entry("time < '2024-01-02T03:00:00.000001-0100'", 29),
          Map.entry("time = '2024-01-02T03:00:00Z'", 1),
          Map.entry("time <= 2024-01-02T03:00:00Z", 28),
          Map.entry("2024-01-02T03:00:00Z >= time", 28),
          Map.entry("time = 1704067200000", 1));

  private final TimeZone original = TimeZone.getDefault();

  @AfterEach
  void restore() {
    TimeZone.setDefault(original);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTC", "Europe/Berlin", "America/Los_Angeles", "Pacific/Kiritimati"})
  void aFilterSelectsTheSameRowsInEveryZone(String zone, @TempDir Path temporary) throws Exception {
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    DataStore store = Stores.open(OrderedRows.write(temporary, Style.DICTIONARIES, 1));
    for (var filter : MATCHES.entrySet()) {
      assertThat(Stores.read(store, ECQL.toFilter(filter.getKey())).size())
          .as(filter.getKey())
          .isEqualTo(filter.getValue());
    }
    // WMS sends back the value that it was given, or a day as a range in UTC.
    Date served = (Date) Stores.read(store, Filter.INCLUDE).get(30).getAttribute("day");
    for (Object day : List.of(served, new Date(served.getTime()), LocalDate.of(2024, 1, 2))) {
      assertThat(Stores.read(store, FILTERS.equals(FILTERS.property("day"), FILTERS.literal(day))))
          .hasSize(24);
    }
    Filter range =
        FILTERS.between(
            FILTERS.property("day"),
            FILTERS.literal(new Date(OrderedRows.time(24).getTime())),
            FILTERS.literal(new Date(OrderedRows.time(48).getTime() - 1)));
    assertThat(Stores.read(store, range)).hasSize(24);
    store.dispose();
  }
}
