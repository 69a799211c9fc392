package org.inlay.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.geotools.api.data.DataAccessFactory.Param;
import org.inlay.datastore.InlayDataStoreFactory;
import org.inlay.rest.GeoServerRest;
import org.inlay.scratch.ScratchGeoServer;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

class GeoServerPagesIT {
  private static final String STORE_TYPE = "GeoParquet (Inlay)";

  private final GeoServerRest rest = Server.geoserver().rest();

  @Test
  void anAdministratorCreatesAStoreAndPublishesALayer() throws Exception {
    rest.putWorkspace("pages");
    rest.client()
        .send(
            "PUT",
            "rest/workspaces/default.json",
            "application/json",
            "{\"workspace\":{\"name\":\"pages\"}}");
    try (Browser browser = new Browser(1200, 1300)) {
      browser.driver.get(Server.geoserver().url() + "/web/");
      // GeoServer 3 keeps the login form and the links in menus that start closed.
      browser.driver.executeScript(
          "username.value = arguments[0]; password.value = arguments[1]; password.form.submit()",
          ScratchGeoServer.USER,
          ScratchGeoServer.PASSWORD);
      browser.clickLink("Stores");
      browser.clickLink("Add new Store");
      WebElement icon =
          browser.driver.findElement(By.xpath("//div[a/span='" + STORE_TYPE + "']/img"));
      assertThat(icon.getDomAttribute("src")).contains("inlay");
      assertThat(icon.getDomProperty("naturalWidth")).isEqualTo("16");
      browser.screenshot("geoserver-new-store");

      browser.clickLink(STORE_TYPE);
      browser.find("input[name*='dataStoreNamePanel']").sendKeys("plots");
      assertThat(browser.find("#page").getText()).doesNotContain("dbtype");
      for (Param parameter : new InlayDataStoreFactory().getParametersInfo()) {
        if (!List.of("dbtype", "namespace").contains(parameter.key)) {
          WebElement field = field(browser, parameter.key);
          assertThat(field.findElement(By.xpath("ancestor::*[@title][1]")).getDomAttribute("title"))
              .isEqualTo(parameter.getDescription().toString());
          assertThat("password".equals(field.getDomAttribute("type")))
              .as(parameter.key + " is masked")
              .isEqualTo(
                  parameter.key.matches(".*(secret|token|password).*") || parameter.isPassword());
        }
      }

      // GeoServer's own form keeps only the path of an address, which here is a dataset's.
      assertRefused(browser, "http://localhost" + Datasets.path("plots"));
      assertRefused(browser, "HTTPS://localhost/");
      assertRefused(browser, "s3://bucket/plots");
      browser.screenshot("geoserver-store-form");

      field(browser, "dataset_url").clear();
      field(browser, "dataset_url").sendKeys(Datasets.path("plots").toString());
      browser.clickLink("Save");
      browser.clickLink("Publish");
      // GeoServer leaves the bounds of any vector layer empty until it is asked.
      browser.clickLink("Compute from data");
      browser.find("input[name*='minX'][value^='500']");
      browser.clickLink("Compute from native bounds");
      browser.find("input[name*='minY'][value^='52']");
      browser.screenshot("geoserver-layer-form");
      browser.clickLink("Save");
      browser.awaitText("#page", "Manage the layers");

      browser.clickLink("Server Status");
      browser.clickLink("Modules");
      assertThat(browser.awaitText("#page", "Inlay")).contains(Archive.VERSION);
      browser.clickLink(STORE_TYPE);
      browser.awaitText("body", "Store pages:plots");
      browser.screenshot("geoserver-status");
    }
    assertThat(rest.layer("pages", "plots", "plots").get("srs").asText()).isEqualTo("EPSG:32633");
    Answer map =
        Answer.map(
            rest.service("pages", "wms"),
            "layers=plots",
            "srs=EPSG:32633",
            "bbox=500100,5800100,500200,5800200");
    assertThat(map.painted(100, 100)).isTrue();
  }

  private static void assertRefused(Browser browser, String address) {
    field(browser, "dataset_url").clear();
    field(browser, "dataset_url").sendKeys(address);
    browser.driver.executeScript("document.querySelector('.feedbackPanel')?.remove()");
    browser.clickLink("Save");
    browser.awaitText("#page", "(goes in remote_uri|New Layer)");
    assertThat(browser.find("#page").getText()).contains("goes in remote_uri");
    assertThat(field(browser, "dataset_url").getDomProperty("value")).isEqualTo(address);
  }

  private static WebElement field(Browser browser, String key) {
    return browser.driver.findElement(
        By.xpath(
            "//label[contains(., '("
                + key
                + ")')]/ancestor::*[.//input or .//select][1]//*[self::input or self::select]"));
  }
}
