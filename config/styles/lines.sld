<?xml version="1.0" encoding="UTF-8"?>
<!-- Lines that widen as the map zooms in. Keep it opaque: GeoServer lets a store skip features whose pixel is taken only for opaque styles. -->
<StyledLayerDescriptor version="1.0.0" xmlns="http://www.opengis.net/sld" xmlns:ogc="http://www.opengis.net/ogc">
  <NamedLayer>
    <Name>lines</Name>
    <UserStyle>
      <Title>Lines</Title>
      <FeatureTypeStyle>
        <Rule>
          <MinScaleDenominator>100000</MinScaleDenominator>
          <LineSymbolizer>
            <Stroke><CssParameter name="stroke">#56626f</CssParameter><CssParameter name="stroke-width">0.7</CssParameter></Stroke>
          </LineSymbolizer>
        </Rule>
        <Rule>
          <MaxScaleDenominator>100000</MaxScaleDenominator>
          <LineSymbolizer>
            <Stroke><CssParameter name="stroke">#56626f</CssParameter><CssParameter name="stroke-width">2</CssParameter></Stroke>
          </LineSymbolizer>
        </Rule>
      </FeatureTypeStyle>
    </UserStyle>
  </NamedLayer>
</StyledLayerDescriptor>
