<?xml version="1.0" encoding="UTF-8"?>
<!-- Like GeoServer's own extensions: unzip it in WEB-INF/lib. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>geoserver-plugin</id>
  <formats>
    <format>zip</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <files>
    <file>
      <source>../geoparquet-datastore/target/inlay-geoserver-${project.version}.jar</source>
    </file>
    <file>
      <source>../LICENSE</source>
      <destName>inlay-LICENSE.txt</destName>
    </file>
    <file>
      <source>../NOTICE</source>
      <destName>inlay-NOTICE.txt</destName>
    </file>
  </files>
</assembly>
