<?xml version="1.0" encoding="UTF-8"?>
<!-- Outlined footprints; from afar the outline alone shows where they are. Keep it opaque: GeoServer lets a store skip features whose pixel is taken only for opaque styles. -->
<StyledLayerDescriptor version="1.0.0" xmlns="http://www.opengis.net/sld" xmlns:ogc="http://www.opengis.net/ogc">
  <NamedLayer>
    <Name>buildings</Name>
    <UserStyle>
      <Title>Buildings</Title>
      <FeatureTypeStyle>
        <Rule>
          <PolygonSymbolizer>
            <Fill><CssParameter name="fill">#e9e2d6</CssParameter></Fill>
            <Stroke><CssParameter name="stroke">#8f8372</CssParameter><CssParameter name="stroke-width">0.7</CssParameter></Stroke>
          </PolygonSymbolizer>
        </Rule>
      </FeatureTypeStyle>
    </UserStyle>
  </NamedLayer>
</StyledLayerDescriptor>
