<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>projects</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <modules>
    <module>inlay</module>
    <module>app</module>
  </modules>
</project>
