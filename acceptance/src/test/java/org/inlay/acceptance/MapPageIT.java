package org.inlay.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

class MapPageIT {
  @Test
  void showsWhatAViewReadsAndFiltersAndIdentifies() throws Exception {
    try (Browser browser = new Browser(1280, 860)) {
      browser.driver.get(Server.preview().toString());
      browser.awaitText("#plan", "Rows 5 of 5");
      browser.driver.get(Server.preview() + "#6/45.74906/4.84789");
      browser.awaitText("#plan", "Rows 0 of");
      assertThat(browser.find("#layers").getText().lines())
          .containsExactlyInAnyOrderElementsOf(Datasets.NAMES);

      browser.driver.findElement(By.xpath("//button[.='places']")).click();
      String plan = browser.awaitText("#plan", "Files \\d+ of 32.*Rows 3\\d,\\d{3} ");
      assertThat(plan)
          .containsPattern("Pages [1-9]")
          .contains("Bytes")
          .containsPattern("Time .* ms");
      long read = Long.parseLong(plan.replaceFirst("(?s)Files (\\d+).*", "$1"));
      assertThat(read).isBetween(1L, 16L);
      assertThat(
              browser.driver.executeScript(
                  """
                  const boxes = boxSource.getFeatures();
                  return [boxes.length, boxes.filter((box) => fileBoxes.getStyle()(box) === touchedStyle).length];
                  """))
          .isEqualTo(List.of(32L, read));

      browser.find("#map").click();
      assertThat(browser.awaitText("#features", "France")).contains("Auvergne");
      browser.screenshot("preview-page");

      // Data is shown as text, whatever it looks like.
      browser.driver.get(Server.preview() + "#15/52.014/13.014");
      browser.awaitText("#plan", "Files [01] of");
      browser.find("#map").click();
      browser.awaitText("#features", "<b>Hall</b> & 16");
      assertThat(browser.driver.manage().logs().get(LogType.BROWSER).getAll())
          .map(LogEntry::getMessage)
          .isEmpty();

      browser.driver.get(Server.preview() + "#6/45.74906/4.84789");
      browser.find("#ecql").sendKeys("name = 'Geneva' AND", Keys.ENTER);
      browser.awaitText("#error", "places: CQL_FILTER");
      browser.find("#ecql").clear();
      browser.find("#ecql").sendKeys("country = 'AU'", Keys.ENTER);
      browser.awaitText("#plan", "Files");
      browser.find("#map").click();
      assertThat(browser.awaitText("#features", "France")).doesNotContain("Auvergne");
      assertThat(browser.find("#error").getText()).isEmpty();

      assertThat(
              browser.driver.executeScript(
                  """
                  return performance.getEntriesByType('resource').map((entry) => entry.name)
                    .filter((address) => !address.startsWith(location.origin));
                  """))
          .isEqualTo(List.of());
    }
  }
}
