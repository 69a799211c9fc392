<?xml version="1.0" encoding="UTF-8"?>
<!-- GeoServer loads this file from the root of any jar. -->
<beans xmlns="http://www.springframework.org/schema/beans" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
       xsi:schemaLocation="http://www.springframework.org/schema/beans http://www.springframework.org/schema/beans/spring-beans.xsd">

  <bean id="inlayLogBridge" class="org.inlay.geoserver.LogBridge" init-method="install" destroy-method="close"/>

  <bean id="inlayFeatureTypeHook" class="org.inlay.geoserver.catalog.FeatureTypeHook"/>

  <bean id="inlayCatalogFollower" class="org.inlay.geoserver.catalog.CatalogFollower" init-method="start" destroy-method="stop"
        depends-on="gwcFacade">
    <constructor-arg ref="inlayFeatureTypeHook"/>
    <constructor-arg ref="rawCatalog"/>
    <constructor-arg ref="configurationLock"/>
    <constructor-arg ref="gwcStorageBroker"/>
  </bean>

  <bean id="inlayModuleStatus" class="org.inlay.geoserver.catalog.InlayModuleStatus">
    <constructor-arg ref="inlayCatalogFollower"/>
    <property name="module" value="inlay"/>
    <property name="name" value="GeoParquet (Inlay)"/>
    <property name="component" value="Vector data store"/>
    <property name="version" value="${project.version}"/>
    <property name="available" value="true"/>
    <property name="enabled" value="true"/>
  </bean>

  <bean id="inlayStorePanel" class="org.geoserver.web.data.resource.DataStorePanelInfo">
    <property name="id" value="inlay"/>
    <property name="factoryClass" value="org.inlay.datastore.InlayDataStoreFactory"/>
    <property name="componentClass" value="org.inlay.geoserver.StoreForm"/>
    <property name="iconBase" value="org.inlay.datastore.InlayDataStoreFactory"/>
    <property name="icon" value="inlay.png"/>
  </bean>

  <bean id="inlayMapCallback" class="org.inlay.geoserver.map.MapCallback"/>

  <bean id="inlayPngCallback" class="org.inlay.geoserver.map.PngCallback"/>

  <bean id="inlayVectorTiles" class="org.inlay.geoserver.mvt.VectorTileFormat"/>

  <bean id="inlayCachedTileAccess" class="org.inlay.geoserver.mvt.CachedTileAccess">
    <constructor-arg index="0" ref="secureCatalog"/>
    <constructor-arg index="1" ref="catalog"/>
  </bean>

  <bean id="inlayAttributeChanges" class="org.inlay.geoserver.mvt.AttributeChanges">
    <constructor-arg ref="rawCatalog"/>
  </bean>

  <bean id="inlayGetFeatureHook" class="org.inlay.geoserver.GetFeatureHook"/>

  <bean id="inlayUrlChecks" class="org.inlay.geoserver.UrlChecks" init-method="install">
    <constructor-arg ref="urlCheckDAO"/>
  </bean>

  <bean id="inlayRequestScopeHook" class="org.inlay.geoserver.RequestScopeHook"/>

  <bean id="inlayDownloads" class="org.inlay.geoserver.wfs.DownloadCallback">
    <constructor-arg ref="geoServer"/>
  </bean>

  <bean id="inlayGeoParquetFormat" class="org.inlay.geoserver.wfs.GeoParquetFormat">
    <constructor-arg ref="geoServer"/>
    <constructor-arg value="geoparquet"/>
  </bean>

  <bean id="inlayParquetMediaType" class="org.inlay.geoserver.wfs.GeoParquetFormat">
    <constructor-arg ref="geoServer"/>
    <constructor-arg value="application/vnd.apache.parquet"/>
  </bean>

  <bean id="inlayWarmUp" class="org.inlay.geoserver.map.WarmUp" destroy-method="stop">
    <constructor-arg ref="rawCatalog"/>
  </bean>
</beans>
