package org.inlay.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.inlay.scratch.ScratchGeoServer;

/**
 * A GeoServer plugin for tests that limits rows and attributes, as GeoFence does. It acts only on
 * the user {@code clerk}, and only on layers named {@code filtered}, {@code clipped} and {@code
 * masked}. It also turns on the tile cache's direct WMS integration, which REST cannot.
 */
final class AccessLimits {
  private static final String SOURCE =
      """
      import java.util.List;
      import org.geoserver.catalog.*;
      import org.geoserver.security.*;
      import org.geotools.api.filter.*;
      import org.geotools.geometry.jts.JTS;
      import org.locationtech.jts.geom.Envelope;
      import org.springframework.context.ApplicationEvent;
      import org.springframework.context.ApplicationListener;
      import org.springframework.context.event.ContextRefreshedEvent;
      import org.springframework.security.core.Authentication;

      public class ClerksLimits extends ResourceAccessManagerWrapper implements ApplicationListener<ApplicationEvent> {
        public void onApplicationEvent(ApplicationEvent event) {
          if (event instanceof ContextRefreshedEvent) {
            org.geoserver.gwc.GWC.get().getConfig().setDirectWMSIntegrationEnabled(true);
          }
        }

        public DataAccessLimits getAccessLimits(Authentication user, ResourceInfo layer) {
          return limit(user, layer.getName(), super.getAccessLimits(user, layer));
        }

        public DataAccessLimits getAccessLimits(Authentication user, LayerInfo layer) {
          return limit(user, layer.getName(), super.getAccessLimits(user, layer));
        }

        public DataAccessLimits getAccessLimits(Authentication user, LayerInfo layer, List<LayerGroupInfo> in) {
          return limit(user, layer.getName(), super.getAccessLimits(user, layer, in));
        }

        private DataAccessLimits limit(Authentication user, String layer, DataAccessLimits usual) {
          if (user == null || !user.getName().equals("clerk")) {
            return usual;
          }
          FilterFactory filters = org.geotools.factory.CommonFactoryFinder.getFilterFactory();
          var limits = new VectorAccessLimits(CatalogMode.HIDE, null, Filter.INCLUDE, null, Filter.EXCLUDE);
          switch (layer) {
            case "filtered" -> limits.setReadFilter(filters.less(filters.property("n"), filters.literal(3)));
            case "clipped" -> limits.setClipVectorFilter(JTS.toGeometry(new Envelope(0, 3, -5, 5)));
            case "masked" -> limits.setReadAttributes(List.of(filters.property("geometry")));
            default -> { return usual; }
          }
          return limits;
        }
      }""";

  private static final String BEANS =
      """
      <beans xmlns="http://www.springframework.org/schema/beans" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://www.springframework.org/schema/beans http://www.springframework.org/schema/beans/spring-beans.xsd">
        <bean class="ClerksLimits"><property name="delegate" ref="defaultResourceAccessManager"/></bean>
      </beans>""";

  private AccessLimits() {}

  /** Compiles the plugin against the GeoServer under test. */
  static Path jar() throws IOException {
    Path folder = Files.createDirectory(Datasets.path("access-limits"));
    Path source = Files.writeString(folder.resolve("ClerksLimits.java"), SOURCE);
    Path home = ScratchGeoServer.homeForTests().orElseThrow();
    try (Stream<Path> jars = Files.list(home.resolve("webapps/geoserver/WEB-INF/lib"))) {
      String classPath = jars.map(Path::toString).collect(Collectors.joining(File.pathSeparator));
      assertThat(
              ToolProvider.getSystemJavaCompiler()
                  .run(null, null, null, "-proc:none", "-cp", classPath, source.toString()))
          .isZero();
    }
    Path jar = folder.resolve("access-limits.jar");
    try (var out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("ClerksLimits.class"));
      Files.copy(folder.resolve("ClerksLimits.class"), out);
      out.putNextEntry(new JarEntry("applicationContext.xml"));
      out.write(BEANS.getBytes(UTF_8));
    }
    return jar;
  }
}
