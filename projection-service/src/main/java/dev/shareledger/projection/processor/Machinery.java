package dev.shareledger.projection.processor;

import dev.shareledger.projection.feed.LogReader;
import dev.shareledger.projection.generation.Generations;
import dev.shareledger.web.Threads;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import javax.sql.DataSource;
import org.axonframework.common.transaction.Transaction;
import org.axonframework.common.transaction.TransactionManager;
import org.axonframework.eventhandling.tokenstore.TokenStore;
import org.axonframework.eventhandling.tokenstore.jdbc.JdbcTokenStore;
import org.axonframework.eventhandling.tokenstore.jdbc.TokenSchema;
import org.axonframework.serialization.jackson3.Jackson3Serializer;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;

/**
 * What all processors share.
 *
 * @param coordinator one thread, since Axon drops a wake-up that comes while a coordinator is
 *     running
 */
record Machinery(
    Generations generations,
    LogReader log,
    TokenStore tokens,
    TransactionManager transactions,
    ScheduledExecutorService coordinator,
    ScheduledExecutorService workers,
    MeterRegistry meters) {
  private static final int WORKERS = 3;

  static Machinery open(DataSource database, String replica, MeterRegistry meters) {
    DataSource transactional = new TransactionAwareDataSourceProxy(database);
    TokenStore tokens =
        JdbcTokenStore.builder()
            .connectionProvider(transactional::getConnection)
            .serializer(Jackson3Serializer.builder().build())
            .schema(TokenSchema.builder().setTokenTable("views.tokens").build())
            .nodeId(replica)
            .build();
    return new Machinery(
        new Generations(database),
        new LogReader(database),
        tokens,
        adapt(new DataSourceTransactionManager(database)),
        Executors.newSingleThreadScheduledExecutor(Threads.named("projection-coordinator")),
        Executors.newScheduledThreadPool(WORKERS, Threads.named("projection")),
        meters);
  }

  private static TransactionManager adapt(PlatformTransactionManager spring) {
    return () -> {
      TransactionStatus status = spring.getTransaction(TransactionDefinition.withDefaults());
      return new Transaction() {
        @Override
        public void commit() {
          spring.commit(status);
        }

        @Override
        public void rollback() {
          if (!status.isCompleted()) {
            spring.rollback(status);
          }
        }
      };
    };
  }
}
