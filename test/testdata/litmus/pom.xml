<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>actorjvm</groupId>
  <artifactId>litmus-peer</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.openjdk.jcstress</groupId>
      <artifactId>jcstress-core</artifactId>
      <version>0.16</version>
      <exclusions>
        <!-- Needed only to build jcstress, and not published. -->
        <exclusion>
          <groupId>org.openjdk.jcstress</groupId>
          <artifactId>jcstress-result-gen</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
