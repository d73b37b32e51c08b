package dev.shareledger.audit;

import dev.shareledger.audit.query.AuditDatabase;
import dev.shareledger.audit.query.AuditSelectors;
import dev.shareledger.audit.query.Views;
import dev.shareledger.manifests.cel.CelSelectors;
import dev.shareledger.store.ServiceRole;
import dev.shareledger.web.Databases;
import dev.shareledger.web.Services;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;

/** Wires the queries to a connection pool that cannot write. */
@Configuration(proxyBeanMethods = false)
@ComponentScan
public class AuditApi {
  private static final int CONNECTIONS = 10;

  public static void main(String[] arguments) {
    Services.run(AuditApi.class, arguments);
  }

  @Bean
  Views views(AuditDatabase database) {
    return new Views(database.pool());
  }

  @Bean
  AuditSelectors auditSelectors() {
    return new AuditSelectors(new CelSelectors());
  }

  @Bean
  AuditDatabase auditDatabase(Databases databases) {
    // Statistics lag behind tables that grow this fast, and every query here has its index.
    return new AuditDatabase(
        databases.open(
            ServiceRole.AUDIT,
            CONNECTIONS,
            "set statement_timeout = '15s'; set enable_seqscan = off; set plan_cache_mode = force_custom_plan"));
  }
}
