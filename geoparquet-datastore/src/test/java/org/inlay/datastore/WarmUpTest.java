package org.inlay.datastore;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class WarmUpTest {
  @Test
  void findsTheTwoSquaresInItsWindow() throws IOException {
    assertThat(WarmUp.read()).isEqualTo(2);
  }
}
