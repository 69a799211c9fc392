<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.inlay</groupId>
    <artifactId>inlay</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>preview-server</artifactId>
  <description>A small read-only WMS, WFS and map page for trying a dataset.</description>

  <dependencies>
    <dependency>
      <groupId>org.inlay</groupId>
      <artifactId>geoparquet-datastore</artifactId>
    </dependency>
    <dependency>
      <!-- The page uses the single-file build, which holds its dependencies. MapPage names the version. -->
      <groupId>org.webjars.npm</groupId>
      <artifactId>ol</artifactId>
      <version>10.7.0</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <!-- GeoTools reads urn: codes with it, and the wrapper leaves it out. -->
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-lang3</artifactId>
      <version>3.20.0</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.datasyslab</groupId>
      <artifactId>geotools-wrapper</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
