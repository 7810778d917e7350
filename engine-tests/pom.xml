<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.lexstream</groupId>
    <artifactId>lexstream-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>lexstream-engine-tests</artifactId>
  <description>Tests against a real Solr and a real OpenSearch, which the nested modules provide</description>

  <dependencies>
    <dependency>
      <groupId>org.lexstream</groupId>
      <artifactId>lexstream-streams-app</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
