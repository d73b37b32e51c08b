package dev.shareledger.projection;

import dev.shareledger.projection.feed.TopicReader;
import dev.shareledger.projection.processor.Projections;
import dev.shareledger.projection.rest.ProjectionRoutes;
import dev.shareledger.store.ServiceRole;
import dev.shareledger.store.kafka.EventTopic;
import dev.shareledger.web.Databases;
import dev.shareledger.web.Services;
import dev.shareledger.web.Settings;
import io.micrometer.core.instrument.MeterRegistry;
import javax.sql.DataSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Wires the projections to Kafka, the log and their route. */
@Configuration(proxyBeanMethods = false)
@Import(ProjectionRoutes.class)
public class ProjectionService {
  private static final int CONNECTIONS = 8;

  public static void main(String[] arguments) {
    Services.run(ProjectionService.class, arguments);
  }

  @Bean
  Projections projections(Settings settings, Databases databases, MeterRegistry meters) {
    // A plan that was made while a table was empty would go on scanning it once it is large.
    DataSource database =
        databases.open(
            ServiceRole.PROJECTION,
            CONNECTIONS,
            "set enable_seqscan = off; set plan_cache_mode = force_generic_plan");
    return new Projections(database, settings.replica(), meters);
  }

  @Bean
  TopicReader topicReader(Settings settings, Projections projections, MeterRegistry meters) {
    return TopicReader.start(
        settings.bind("kafka", EventTopic.class), projections::deliver, meters);
  }
}
