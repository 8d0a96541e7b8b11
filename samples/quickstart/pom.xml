<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.typeframe</groupId>
    <artifactId>samples</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>quickstart</artifactId>
  <name>Typeframe quickstart</name>
  <description>Reads two CSV files, joins, groups and prints.</description>

  <profiles>
    <profile>
      <!-- Runs the sample once it is compiled. -Ddata=FOLDER gives it other files. -->
      <id>run</id>
      <properties>
        <data>${project.basedir}/data</data>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>compile</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <workingDirectory>${session.executionRootDirectory}</workingDirectory>
                  <arguments>
                    <argument>-classpath</argument>
                    <classpath/>
                    <argument>dev.typeframe.samples.quickstart.Quickstart</argument>
                    <argument>${data}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
