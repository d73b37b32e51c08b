<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.shareledger</groupId>
    <artifactId>shareledger</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>shareledger-dist</artifactId>
  <packaging>pom</packaging>
  <description>The archive, and the same tree unpacked</description>

  <properties>
    <dist.name>shareledger-${project.version}</dist.name>
    <dist.tree>${project.build.directory}/${dist.name}</dist.tree>
    <dist.root>${project.basedir}/../..</dist.root>
    <dist.scripts>shareledger deploy/healthcheck</dist.scripts>
    <!-- The launcher needs only the tree, and compressing it takes seconds. -->
    <dist.skipArchive>false</dist.skipArchive>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.shareledger</groupId>
      <artifactId>shareledger-command-service</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.shareledger</groupId>
      <artifactId>shareledger-projection-service</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.shareledger</groupId>
      <artifactId>shareledger-audit-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.shareledger</groupId>
      <artifactId>shareledger-dev-server</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.shareledger</groupId>
      <artifactId>shareledger-cli</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.shareledger</groupId>
      <artifactId>shareledger-kube-mirror</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.shareledger</groupId>
      <artifactId>shareledger-benchmark</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <configuration>
          <includeScope>runtime</includeScope>
          <silent>true</silent>
        </configuration>
        <!-- One class path for each entry point, so that the command line starts quickly. -->
        <executions>
          <execution>
            <id>server</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <outputDirectory>${dist.tree}/lib/server</outputDirectory>
              <graphRoots>
                <graphRoot>
                  <groupId>dev.shareledger</groupId>
                  <artifactId>shareledger-command-service</artifactId>
                </graphRoot>
                <graphRoot>
                  <groupId>dev.shareledger</groupId>
                  <artifactId>shareledger-projection-service</artifactId>
                </graphRoot>
                <graphRoot>
                  <groupId>dev.shareledger</groupId>
                  <artifactId>shareledger-audit-api</artifactId>
                </graphRoot>
              </graphRoots>
            </configuration>
          </execution>
          <execution>
            <id>dev</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <outputDirectory>${dist.tree}/lib/dev</outputDirectory>
              <graphRoots>
                <graphRoot>
                  <groupId>dev.shareledger</groupId>
                  <artifactId>shareledger-dev-server</artifactId>
                </graphRoot>
              </graphRoots>
            </configuration>
          </execution>
          <execution>
            <id>cli</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <outputDirectory>${dist.tree}/lib/cli</outputDirectory>
              <graphRoots>
                <graphRoot>
                  <groupId>dev.shareledger</groupId>
                  <artifactId>shareledger-cli</artifactId>
                </graphRoot>
              </graphRoots>
            </configuration>
          </execution>
          <execution>
            <id>mirror</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <outputDirectory>${dist.tree}/lib/mirror</outputDirectory>
              <graphRoots>
                <graphRoot>
                  <groupId>dev.shareledger</groupId>
                  <artifactId>shareledger-kube-mirror</artifactId>
                </graphRoot>
              </graphRoots>
            </configuration>
          </execution>
          <execution>
            <id>bench</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <outputDirectory>${dist.tree}/lib/bench</outputDirectory>
              <graphRoots>
                <graphRoot>
                  <groupId>dev.shareledger</groupId>
                  <artifactId>shareledger-benchmark</artifactId>
                </graphRoot>
              </graphRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>drop-old-jars</id>
            <phase>process-resources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <delete file="${project.build.directory}/complete"/>
                <delete dir="${dist.tree}"/>
              </target>
            </configuration>
          </execution>
          <execution>
            <id>tree</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <!-- dev runs on both folders, and a service alone carries no broker or database. -->
                <delete>
                  <fileset dir="${dist.tree}/lib/dev">
                    <present targetdir="${dist.tree}/lib/server"/>
                  </fileset>
                </delete>
                <copy todir="${dist.tree}">
                  <fileset dir="${dist.root}"
                           includes="${dist.scripts} README.md LICENSE examples/** docs/** deploy/gateway.conf deploy/kubernetes/** deploy/monitoring/**"/>
                </copy>
                <chmod dir="${dist.tree}" includes="${dist.scripts}" perm="755"/>
                <!-- Written last: it tells the launcher that the tree is whole, and its name. -->
                <echo file="${project.build.directory}/complete" message="${dist.name}${line.separator}"/>
              </target>
            </configuration>
          </execution>
          <execution>
            <id>archive</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <skip>${dist.skipArchive}</skip>
              <target>
                <tar destfile="${dist.tree}.tar.gz" compression="gzip" longfile="posix">
                  <tarfileset dir="${dist.tree}" prefix="${dist.name}" excludes="${dist.scripts}"/>
                  <tarfileset dir="${dist.tree}" prefix="${dist.name}" includes="${dist.scripts}" filemode="755"/>
                </tar>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
