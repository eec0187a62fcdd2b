<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.clicksieve</groupId>
    <artifactId>clicksieve</artifactId>
    <version>0.3.0-SNAPSHOT</version>
  </parent>

  <artifactId>application</artifactId>
  <description>The use cases and their ports, and the in-memory driver.</description>

  <dependencies>
    <dependency>
      <groupId>dev.clicksieve</groupId>
      <artifactId>domain</artifactId>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
  </build>
</project>
