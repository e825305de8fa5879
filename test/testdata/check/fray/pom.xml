<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>actorjvm</groupId>
  <artifactId>fray-comparison</artifactId>
  <version>1</version>
  <dependencies>
    <dependency><groupId>org.pastalab.fray</groupId><artifactId>fray-core</artifactId><version>0.9.2</version></dependency>
    <dependency><groupId>org.pastalab.fray.instrumentation</groupId><artifactId>fray-instrumentation-jdk</artifactId><version>0.9.2</version></dependency>
    <dependency><groupId>org.pastalab.fray</groupId><artifactId>fray-jvmti-linux-x8664</artifactId><version>0.9.2</version></dependency>
  </dependencies>
</project>
