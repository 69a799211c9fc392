<?xml version="1.0" encoding="UTF-8"?>
<!-- Web Mercator tiles, drawn 4 by 4 so that one read of the store serves 16 of them. -->
<GeoServerLayer>
  <enabled>true</enabled>
  <name>city:buildings</name>
  <mimeFormats>
    <string>image/png</string>
  </mimeFormats>
  <gridSubsets>
    <gridSubset>
      <gridSetName>EPSG:900913</gridSetName>
    </gridSubset>
  </gridSubsets>
  <metaWidthHeight>
    <int>4</int>
    <int>4</int>
  </metaWidthHeight>
  <gutter>8</gutter>
  <expireClients>3600</expireClients>
</GeoServerLayer>
