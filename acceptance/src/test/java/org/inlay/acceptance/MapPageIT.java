package org.inlay.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.assertj.core.api.ThrowingConsumer;
import org.inlay.datastore.InlayDataStore;
import org.inlay.datastore.InlayDataStoreFactory;
import org.inlay.preview.PreviewServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.function.Executable;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.WheelInput.ScrollOrigin;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class MapPageIT {
  private static final String LYON = "#6/45.74906/4.84789?layer=places";
  private static final String DRAWN = "Files \\d";
  private static final String NO_SELECTION = "Click the map";

  private Browser browser;

  @BeforeAll
  void startBrowser() {
    browser = new Browser(1280, 860);
  }

  @AfterAll
  void stopBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  @Test
  void showsWhatAViewReadsAndIdentifies() throws IOException {
    open("");
    browser.awaitText("#plan", "Rows 5 of 5");
    assertThat(browser.find("#layers").getText().lines()).containsAll(Datasets.NAMES);
    browser.driver.get(Server.preview() + "#6/45.74906/4.84789");
    browser.awaitText("#plan", "Rows 0 of");

    browser.driver.findElement(By.xpath("//button[.='places']")).click();
    String plan = browser.awaitText("#plan", "Files \\d+ of 32.*Rows \\d+,\\d{3} ");
    assertThat(plan).containsPattern("Pages [1-9]").contains("Bytes").containsPattern("Time .* ms");
    long read = Long.parseLong(plan.replaceFirst("(?s)Files (\\d+).*", "$1"));
    assertThat(read).isBetween(1L, 16L).isEqualTo(boxesMarkedAsRead());
    assertThat(script("boxSource.getFeatures().length")).isEqualTo(32L);

    browser.find("#map").click();
    assertThat(browser.awaitText("#features", "France")).contains("Auvergne");
    browser.screenshot("preview-page");
    assertThat(browser.driver.manage().logs().get(LogType.BROWSER).getAll())
        .map(LogEntry::getMessage)
        .isEmpty();
    assertThat(
            script(
                "performance.getEntriesByType('resource').filter(({name}) => !name.startsWith(location.origin)).length"))
        .isEqualTo(0L);
  }

  @Test
  void followsTheWheelAndDraggingBeforeAnyClick() {
    open(LYON);
    new Actions(browser.driver)
        .scrollFromOrigin(ScrollOrigin.fromElement(browser.find("#map")), 0, -300)
        .perform();
    browser.await("view.getZoom() > 6.2");
    open(LYON);
    new Actions(browser.driver)
        .clickAndHold(browser.find("#map"))
        .moveByOffset(-50, 0)
        .moveByOffset(-100, 0)
        .release()
        .perform();
    browser.await("ol.proj.toLonLat(view.getCenter())[0] > 6");
  }

  @Test
  void redrawsAWindowThatGrows() {
    open(LYON);
    browser.driver.manage().window().setSize(new Dimension(1280, 1000));
    try {
      browser.await(
          "map.getSize()[1] === innerHeight && busy.hidden"
              + " && ol.extent.equals(selected.image.getSource().getImageExtent(), view.calculateExtent())");
      assertThat(browser.find("#plan").getText()).containsPattern(DRAWN);
    } finally {
      browser.driver.manage().window().setSize(new Dimension(1280, 860));
    }
  }

  @Test
  void explainsMistakesInAFilter() {
    open(LYON);
    Map.of(
            "contry = 'FR'", "did you mean country\\?",
            "name = 'Geneva' AND", "more must follow “name = 'Geneva' AND”",
            "name = 'Geneva", "closing quote is missing from “'Geneva”",
            "(name = 'Geneva'", "closing bracket is missing",
            "name = 'a' ADN country = 'FR'", "“ADN country = 'FR'” after “name = 'a'”",
            "strToUperCase(name) = 'A'", "no function strToUperCase of 1 argument",
            "name LIK 'a%'", "“LIK 'a%'” after “name”")
        .forEach(
            (typed, message) -> {
              browser.find("#ecql").sendKeys(Keys.ESCAPE, typed, Keys.ENTER);
              browser.awaitText("#error", message);
            });
  }

  @Test
  void takesAFilterAsAPhoneTypesIt() {
    open(LYON);
    browser.find("#ecql").sendKeys("Name = ‘Lyon’ and country != 'CH'", Keys.ENTER);
    browser.awaitText("#plan", "Rows 1 of");
  }

  @Test
  void clearsTheFilterWithItsBox() {
    open(LYON);
    for (String clear : List.of(Keys.ESCAPE.toString(), Keys.BACK_SPACE.toString().repeat(14))) {
      browser.find("#ecql").sendKeys("country = 'AU'", Keys.ENTER);
      browser.awaitText("#plan", "Rows 0 of");
      browser.find("#ecql").sendKeys(clear);
      browser.awaitText("#plan", "Rows [1-9]");
      assertThat(browser.driver.getCurrentUrl()).doesNotContain("filter");
    }
  }

  @Test
  void dropsFiguresAndTheSelectionThatNoLongerApply() {
    List<Runnable> changes =
        List.of(
            () -> browser.find("#ecql").sendKeys("country = 'AU'", Keys.ENTER),
            () -> browser.find("[aria-label='Zoom to plots']").click(),
            () -> browser.driver.findElement(By.xpath("//button[.='plots']")).click(),
            () -> browser.find("[aria-label='Show places']").click());
    for (Runnable change : changes) {
      open(LYON);
      browser.find("#map").click();
      browser.awaitText("#features", "Auvergne");
      change.run();
      browser.awaitText("#features", NO_SELECTION);
      assertThat(script("highlight.getSource().isEmpty()")).isEqualTo(true);
    }
    assertThat(browser.find("#plan").getText()).doesNotContainPattern("\\d");
    assertThat(script("fileBoxes.getVisible()")).isEqualTo(false);
  }

  @Test
  void showsValuesExactlyAndAsText() {
    open("#15/52.014/13.014?layer=overture");
    browser.find("#map").click();
    assertThat(browser.awaitText("#features", "<b>Hall</b> & 16"))
        .contains("de Halle 16", "dataset Survey", "confidence 0.5")
        .doesNotContain("{");
    open("#12/50/10?layer=types");
    browser.find("#map").click();
    assertThat(browser.awaitText("#features", "i64 9007199254740993"))
        .contains("u64 18446744073709551615", "day 2024-03-01");
  }

  @Test
  void thinsFarViewsOfPointsProjectedDataAndMixedTypes() throws IOException {
    String degrees = "10 + range % 250 / 1000, 50 + range // 250 / 1000";
    String metres = "500000 + range % 250 * 70, 5540000 + range // 250 * 110";
    Path stops = prepare("stops", "format('POINT ({} {})', " + degrees + ")", "");
    Path posts =
        prepare("posts", "format('POINT ({} {})', " + metres + ")", Datasets.inCrs(25832, "Point"));
    String shapes = "if(range % 2 = 0, 'POINT ({} {})', 'LINESTRING ({0} {1}, {0} {1})')";
    Path mixed = prepare("mixedtypes", "format(" + shapes + ", " + degrees + ")", "");
    serve(
        List.of(stops, posts, mixed),
        server -> {
          for (int zoom : List.of(0, 5)) {
            open(server, "#" + zoom + "/50.1/10.1");
            browser.await("layers.every(({plan}) => plan)");
            assertThat(script("layers.map(({plan}) => [plan.overviews, plan.files[0]]).join(' ')"))
                .isEqualTo("1,0 1,0 1,0");
          }
          open(server, "#0/0/10.1");
          browser.await("busy.hidden");
          long pages = pagesRead();
          script("identify(ol.proj.fromLonLat([10.1, 50.1]), REACH.mouse)");
          assertThat(browser.awaitText("#features", "depot POINT \\(1.5 2\\)"))
              .contains("9007199254740993", " long …")
              .hasSizeLessThan(1500);
          // The whole of each layer, 235 pages, lies under the click.
          assertThat(pagesRead() - pages).isBetween(3L, 150L);
        });
  }

  @Test
  void keepsTheLayerAndFiltersInTheAddress() {
    open("#6/45.74906/4.84789");
    browser.driver.findElement(By.xpath("//button[.='places']")).click();
    browser.find("[aria-label='Show plots']").click();
    String filter = "name LIKE 'L%' AND region <> 'a&b=#?/+'";
    browser.find("#ecql").sendKeys(filter, Keys.ENTER);
    browser.awaitText("#plan", DRAWN);
    Object rows = script("selected.plan.rows[0]");

    open("#" + URI.create(browser.driver.getCurrentUrl()).getRawFragment());
    assertThat(browser.find("#ecql").getDomProperty("value")).isEqualTo(filter);
    assertThat(script("selected.plan.rows[0]")).isEqualTo(rows);
    assertThat(browser.find("[aria-label='Show plots']").isSelected()).isFalse();
  }

  @Test
  void settlesOnAnAddressThatIsOffTheMap() {
    for (String place : List.of("#5/95/10", "#99/-1e9/1e9", "#-3/x/%?layer=none")) {
      open(place);
      // A loop would ask for each layer again on every frame.
      browser.driver.executeAsyncScript("setTimeout(arguments[0], 500)");
      assertThat(
              (Long)
                  script(
                      "performance.getEntriesByType('resource').filter(({name}) => name.includes('/view?')).length"))
          .isEqualTo(Datasets.NAMES.size());
      assertThat(browser.driver.getCurrentUrl()).doesNotContain("NaN");
      assertThat(browser.find("#error").getText()).isEmpty();
    }
  }

  @Test
  void zoomsToALayerAndIdentifiesByKeyboard() {
    open(LYON);
    // The first layer's box and name come before its zoom button.
    new Actions(browser.driver).sendKeys(Keys.TAB, Keys.TAB, Keys.TAB, Keys.ENTER).perform();
    browser.await("location.hash.includes('0.00000/3.00000')");
    browser.find("#map").sendKeys(Keys.ENTER);
    browser.awaitText("#features", "height 300");

    // Arrow keys cannot put the centre on a point. This one is 40 pixels from Lyon.
    open("#12/45.74906/4.86162?layer=places&filter.places=name%3D'Lyon'");
    browser.find("#map").sendKeys(Keys.ENTER);
    browser.awaitText("#features", "name Lyon");
  }

  @Test
  void fitsAPhone() throws Throwable {
    onAPhone(
        () -> {
          open("#15/52.014/13.014?layer=overture");
          browser.screenshot("preview-phone");
          browser.find("#map").click();
          browser.awaitText("#features", "Survey");
          browser.screenshot("preview-phone-feature");
          Rectangle map = browser.find("#map").getRect();
          assertThat(map.width).isEqualTo(375);
          assertThat(map.height).isGreaterThan(333);
          assertThat(browser.find("aside").getRect().y)
              .isGreaterThanOrEqualTo(map.y + map.height - 1);
          assertThat(browser.find("aside #inset").getRect().width).isPositive();
          assertThat(
                  script("['html', 'aside'].map((tag) => document.querySelector(tag).scrollWidth)"))
              .isEqualTo(List.of(375L, 375L));
        });
  }

  @Test
  void opensTheLayoutReportWithAVerdictAtBothWidths() throws Throwable {
    Path page = Datasets.path("layouts.html");
    String sorted = Datasets.path("places").toString();
    String source = Datasets.ROOT.resolve("test-data/places.parquet").toString();
    Datasets.inlay("inspect", source, sorted, "--html=" + page);
    browser.driver.get(page.toUri().toString());
    assertThat(browser.find("header").getText())
        .startsWith(sorted + " serves best.")
        .contains("its one file", "less well sorted in space");
    assertThat(browser.find("main").getText()).contains("inlay partition").doesNotContain("`");
    assertThat(
            script(
                "new Set([...document.querySelectorAll('article + article g')].map((file) => getComputedStyle(file).color)).size"))
        .isEqualTo(32L);
    browser.screenshot("layout-report");
    onAPhone(
        () ->
            assertThat(
                    script(
                        "['html', 'article .rows'].map((tag) => document.querySelector(tag).scrollWidth <= document.querySelector(tag).clientWidth)"))
                .isEqualTo(List.of(true, true)));
  }

  private void onAPhone(Executable check) throws Throwable {
    browser.driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 375, "height", 667, "deviceScaleFactor", 1, "mobile", true));
    try {
      check.execute();
    } finally {
      browser.driver.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
    }
  }

  private static long pagesRead() throws JMException {
    MBeanServer beans = ManagementFactory.getPlatformMBeanServer();
    long pages = 0;
    for (ObjectName store : beans.queryNames(new ObjectName("org.inlay:type=Store,*"), null)) {
      pages += (Long) beans.getAttribute(store, "PagesRead");
    }
    return pages;
  }

  private static Path prepare(String name, String wkt, String options) {
    Path source = Datasets.path(name + "-source");
    Datasets.write(
        """
        SELECT %s::GEOMETRY AS geometry, 'POINT (1.5 2)'::GEOMETRY AS depot,
               [9007199254740993] AS routes, repeat('long ', 1000) AS note
        FROM range(60000)"""
            .formatted(wkt),
        source,
        options);
    Datasets.partition(source, name, 1);
    return Datasets.path(name);
  }

  private static void serve(List<Path> datasets, ThrowingConsumer<URI> visit) throws IOException {
    List<InlayDataStore> stores = new ArrayList<>();
    for (Path dataset : datasets) {
      stores.add(
          (InlayDataStore) new InlayDataStoreFactory().createDataStore(Server.parameters(dataset)));
    }
    var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    try (PreviewServer server = PreviewServer.start(stores, address)) {
      visit.accept(server.url());
    } finally {
      stores.forEach(InlayDataStore::dispose);
    }
  }

  private void open(String fragment) {
    open(Server.preview(), fragment);
  }

  /** Loads the page afresh, as a link from elsewhere does. */
  private void open(URI server, String fragment) {
    browser.driver.get("about:blank");
    browser.driver.manage().logs().get(LogType.BROWSER);
    browser.driver.get(server + fragment);
    browser.awaitText("#plan", DRAWN);
  }

  private long boxesMarkedAsRead() {
    return (Long)
        script(
            "boxSource.getFeatures().filter((box) => fileBoxes.getStyle()(box) === touchedStyle).length");
  }

  private Object script(String expression) {
    return browser.driver.executeScript("return " + expression);
  }
}
