package dev.shareledger.e2e.support;

import org.testcontainers.kafka.KafkaContainer;
import org.testcontainers.lifecycle.Startables;
import org.testcontainers.postgresql.PostgreSQLContainer;

/** The images of docker-compose.yml, started by Testcontainers. */
final class ContainerServers implements Servers {
  private final PostgreSQLContainer postgres = new PostgreSQLContainer("postgres:17");
  private final KafkaContainer kafka = new KafkaContainer("apache/kafka:4.1.0");
  private boolean paused;

  ContainerServers(String password) {
    // Replaces Testcontainers' own command, which turns fsync off.
    postgres
        .withUsername(OWNER)
        .withPassword(password)
        .withCommand("postgres", "-c", "max_connections=300");
    Startables.deepStart(postgres, kafka).join();
  }

  @Override
  public String databaseUrl(String database) {
    int port = postgres.getMappedPort(PostgreSQLContainer.POSTGRESQL_PORT);
    return "jdbc:postgresql://" + postgres.getHost() + ":" + port + "/" + database;
  }

  @Override
  public String kafkaBootstrap() {
    return kafka.getBootstrapServers();
  }

  // Pauses, because a container that is stopped comes back on another port.
  @Override
  public synchronized void stopKafka() {
    if (!paused) {
      kafka.getDockerClient().pauseContainerCmd(kafka.getContainerId()).exec();
      paused = true;
    }
  }

  @Override
  public synchronized void startKafka() {
    if (paused) {
      kafka.getDockerClient().unpauseContainerCmd(kafka.getContainerId()).exec();
      paused = false;
    }
  }

  @Override
  public void close() {
    kafka.stop();
    postgres.stop();
  }
}
