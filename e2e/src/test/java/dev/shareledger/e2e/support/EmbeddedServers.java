package dev.shareledger.e2e.support;

import dev.shareledger.devserver.kafka.EmbeddedKafka;
import dev.shareledger.devserver.postgres.EmbeddedPostgres;
import dev.shareledger.devserver.postgres.PostgresPrograms;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** The servers that {@code shareledger dev} uses. */
final class EmbeddedServers implements Servers {
  private final EmbeddedPostgres postgres;
  private final EmbeddedKafka kafka;

  EmbeddedServers(Path folder, String password) throws Exception {
    kafka = new EmbeddedKafka(folder.resolve("kafka"));
    CompletableFuture<Void> kafkaStarted = CompletableFuture.runAsync(kafka::start);
    Path programs = PostgresPrograms.unpack(Path.of("target", "cache"));
    postgres = new EmbeddedPostgres(folder.resolve("postgres"), programs, password);
    try {
      postgres.start();
      kafkaStarted.join();
    } catch (Exception e) {
      close();
      throw e;
    }
  }

  @Override
  public String databaseUrl(String database) {
    return postgres.url(database);
  }

  @Override
  public String kafkaBootstrap() {
    return kafka.bootstrap();
  }

  @Override
  public void stopKafka() {
    kafka.close();
  }

  @Override
  public void startKafka() {
    kafka.start();
  }

  @Override
  public void close() throws IOException {
    try (postgres) {
      kafka.close();
    }
  }
}
