<?xml version="1.0" encoding="UTF-8"?>
<!-- All that runs without a checkout. It needs only Java. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <files>
    <file>
      <source>${project.basedir}/../lexstream</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>*.md</include>
        <include>LICENSE</include>
        <include>NOTICE*</include>
        <include>docs/**</include>
        <include>deploy/**</include>
        <include>examples/**</include>
      </includes>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </dependencySet>
  </dependencySets>
</assembly>
