<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.lexstream</groupId>
    <artifactId>lexstream-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>lexstream-connectors</artifactId>
  <description>Kafka Connect plug-ins: a source for news feeds and a sink for search synonyms</description>

  <dependencies>
    <dependency>
      <groupId>org.lexstream</groupId>
      <artifactId>lexstream-schemas</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>connect-api</artifactId>
      <version>${kafka.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
