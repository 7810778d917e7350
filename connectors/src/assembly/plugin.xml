<?xml version="1.0" encoding="UTF-8"?>
<!-- A folder to unpack into a Connect worker's plugin.path. The worker brings Kafka and SLF4J. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>plugin</id>
  <formats>
    <format>zip</format>
  </formats>
  <files>
    <file>
      <source>${project.basedir}/../LICENSE</source>
    </file>
  </files>
  <dependencySets>
    <dependencySet>
      <useTransitiveFiltering>true</useTransitiveFiltering>
      <excludes>
        <exclude>org.apache.kafka:*</exclude>
        <exclude>org.slf4j:*</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
