package org.inlay.datastore;

import static org.assertj.core.api.Assertions.assertThatIOException;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** These only look a value up, so that a failure lists no folder. */
class PathParamTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"https://host/", " HTTP://host", "https:/host/a", "http:host", "s3://bucket/a"})
  void anAddressIsSentToTheOtherParameter(String address) {
    assertThatIOException()
        .isThrownBy(() -> InlayDataStoreFactory.DATASET_URL.fileIn(Map.of("dataset_url", address)))
        .withMessageContaining("goes in remote_uri");
  }

  /** A store that was saved with {@code https://host/} by GeoServer's own form holds the second. */
  @ParameterizedTest
  @ValueSource(strings = {"/", "file:///", "file:/", "/.", "/data/..", "/_index.json"})
  void theWholeFileSystemIsNoDataset(String root) {
    assertThatIOException()
        .isThrownBy(() -> InlayDataStoreFactory.DATASET_URL.fileIn(Map.of("dataset_url", root)))
        .withMessageContainingAll("the whole file system", "goes in remote_uri");
  }
}
