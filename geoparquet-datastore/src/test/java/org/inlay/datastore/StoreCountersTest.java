package org.inlay.datastore;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.geotools.api.data.DataStore;
import org.geotools.api.data.Query;
import org.geotools.filter.text.ecql.ECQL;
import org.inlay.datastore.SampleFiles.Style;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreCountersTest {
  private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();

  @Test
  void eachStoreCountsItsOwnWorkUntilItIsDisposed(@TempDir Path temporary) throws Exception {
    Path directory = OrderedRows.write(temporary.resolve("counted"), Style.DICTIONARIES, 2);
    ObjectName pattern = new ObjectName("org.inlay:type=Store,dataset=\"*counted*\",*");
    DataStore store = Stores.open(directory);
    ObjectName name = server.queryNames(pattern, null).iterator().next();
    StoreCountersMXBean counters = JMX.newMXBeanProxy(server, name, StoreCountersMXBean.class);
    DataStore twin = Stores.open(directory);
    assertThat(server.queryNames(pattern, null)).hasSize(2);

    Query query = Stores.query(store, ECQL.toFilter("serial = 333"));
    Stores.read(store, query);
    Stores.read(store, query);
    Stores.read(twin, ECQL.toFilter("serial = 5"));
    assertThat(counters.getQueries()).isEqualTo(2);
    assertThat(counters.getQueriesFromMemory()).isEqualTo(1);
    assertThat(counters.getStorageRequests()).isPositive().isEqualTo(Stores.plan(query).requests());
    assertThat(counters.getBytesRead()).isEqualTo(Stores.plan(query).bytesRead());
    assertThat(counters.getFilesRead()).isEqualTo(2);
    assertThat(counters.getFilesSkipped()).isEqualTo(2);
    assertThat(counters.getRowGroupsRead()).isEqualTo(2);
    assertThat(counters.getRowGroupsSkipped()).isEqualTo(6);
    assertThat(counters.getPagesRead()).isEqualTo(2);
    assertThat(counters.getPagesSkipped()).isEqualTo(8);
    assertThat(counters.getCacheBytes()).isPositive();

    store.dispose();
    assertThat(server.queryNames(pattern, null)).hasSize(1).doesNotContain(name);
    twin.dispose();
    assertThat(server.queryNames(pattern, null)).isEmpty();
  }
}
