<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <filter class="ch.qos.logback.classic.filter.ThresholdFilter">
      <level>WARN</level>
    </filter>
    <encoder>
      <pattern>%d{HH:mm:ss} %level %logger{0}: %msg%n%ex{0}</pattern>
    </encoder>
  </appender>

  <appender name="file" class="ch.qos.logback.core.rolling.RollingFileAppender">
    <file>${LOG_FILE}</file>
    <rollingPolicy class="ch.qos.logback.core.rolling.FixedWindowRollingPolicy">
      <fileNamePattern>${LOG_FILE}.%i</fileNamePattern>
      <maxIndex>3</maxIndex>
    </rollingPolicy>
    <triggeringPolicy class="ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy">
      <maxFileSize>10MB</maxFileSize>
    </triggeringPolicy>
    <encoder>
      <pattern>%d{ISO8601} %-5level [%thread] %logger{36}: %msg%n</pattern>
    </encoder>
  </appender>

  <!-- Kafka warns at every start and stop. The services say so themselves when it fails them. -->
  <logger name="kafka" level="WARN" additivity="false">
    <appender-ref ref="file"/>
  </logger>
  <logger name="org.apache.kafka" level="WARN" additivity="false">
    <appender-ref ref="file"/>
  </logger>
  <logger name="state.change.logger" level="WARN" additivity="false">
    <appender-ref ref="file"/>
  </logger>

  <logger name="org.springframework.web.servlet.PageNotFound" level="ERROR"/>

  <root level="INFO">
    <appender-ref ref="console"/>
    <appender-ref ref="file"/>
  </root>
</configuration>
