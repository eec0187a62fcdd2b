<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- Gathers the jars of another Spark, for CLICKSIEVE_SPARK_HOMES: mvn -Dspark=3.5.10 -Dscala=2.12 -DoutputDirectory=HOME/jars -->
  <groupId>dev.clicksieve</groupId>
  <artifactId>spark-home</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-streaming_${scala}</artifactId>
      <version>${spark}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_${scala}</artifactId>
      <version>${spark}</version>
    </dependency>
  </dependencies>

  <build>
    <defaultGoal>org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies</defaultGoal>
  </build>
</project>
