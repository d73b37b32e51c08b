package dev.shareledger.projection;

import dev.shareledger.projection.feed.TopicReader;
import dev.shareledger.projection.jobs.JobRunner;
import dev.shareledger.projection.processor.Projections;
import dev.shareledger.projection.rest.JobRoutes;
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

/** Wires the projections to Kafka, the log and their routes. */
@Configuration(proxyBeanMethods = false)
@Import(ProjectionRoutes.class)
public class ProjectionService {
  private static final int CONNECTIONS = 12;

  /** Not a bean of type DataSource, since several services may share a process. */
  record Database(DataSource pool) {}

  public static void main(String[] arguments) {
    Services.run(ProjectionService.class, arguments);
  }

  @Bean
  Database projectionDatabase(Databases databases) {
    // A plan that was made while a table was empty would go on scanning it once it is large.
    // A replica that freezes inside a transaction must not keep a view locked.
    return new Database(
        databases.open(
            ServiceRole.PROJECTION,
            CONNECTIONS,
            "set enable_seqscan = off; set plan_cache_mode = force_generic_plan; set idle_in_transaction_session_timeout = '15s'"));
  }

  @Bean
  Projections projections(Settings settings, Database database, MeterRegistry meters) {
    return new Projections(database.pool(), settings.replica(), meters);
  }

  @Bean
  JobRunner jobRunner(
      Settings settings, Database database, Projections projections, MeterRegistry meters) {
    return new JobRunner(
        database.pool(),
        settings.bind("kafka", EventTopic.class),
        settings.replica(),
        projections::stopIfReplaced,
        meters);
  }

  @Bean
  JobRoutes jobRoutes(Settings settings, Database database, JobRunner runner) {
    return new JobRoutes(database.pool(), settings.bind("kafka", EventTopic.class), runner::wake);
  }

  @Bean
  TopicReader topicReader(Settings settings, Projections projections, MeterRegistry meters) {
    return TopicReader.start(
        settings.bind("kafka", EventTopic.class),
        settings.replica(),
        projections::deliver,
        projections::deal,
        meters);
  }
}
