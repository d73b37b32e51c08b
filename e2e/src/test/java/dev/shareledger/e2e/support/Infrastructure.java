package dev.shareledger.e2e.support;

import dev.shareledger.devserver.DevLogging;
import dev.shareledger.store.Migrations;
import dev.shareledger.store.ServiceRole;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/**
 * One PostgreSQL and one Kafka for all tests of a JVM: embedded, or with {@code -Pcontainers} from
 * Testcontainers. Warnings go to the console and everything else to {@code target/e2e-*.log}.
 */
public final class Infrastructure {
  private static @Nullable Infrastructure shared;

  private final String ownerPassword = UUID.randomUUID().toString();
  // Roles belong to the server, so all of its databases share these.
  private final Map<ServiceRole, String> passwords = new EnumMap<>(ServiceRole.class);
  private final Deque<Runnable> beforeStop = new ConcurrentLinkedDeque<>();
  private final Path folder;
  private final Servers servers;
  private int databases;

  private Infrastructure() throws Exception {
    DevLogging.configure(Path.of("target", "e2e" + System.getProperty("test.fork", "") + ".log"));
    for (ServiceRole role : ServiceRole.values()) {
      passwords.put(role, UUID.randomUUID().toString());
    }
    folder = Files.createTempDirectory("shareledger-e2e");
    servers =
        "containers".equals(System.getProperty("test.infrastructure"))
            ? new ContainerServers(ownerPassword)
            : new EmbeddedServers(folder, ownerPassword);
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop, "infrastructure-shutdown"));
  }

  /** Starts the servers at the first call. They stop when the JVM does. */
  public static synchronized Infrastructure shared() {
    if (shared == null) {
      try {
        shared = new Infrastructure();
      } catch (Exception e) {
        throw new IllegalStateException("cannot start PostgreSQL and Kafka", e);
      }
    }
    return shared;
  }

  /** A database that no other test uses, with the whole schema. */
  public synchronized TestDatabase newDatabase() {
    String name = "test_" + ++databases;
    try (Connection connection =
            DriverManager.getConnection(
                servers.databaseUrl("postgres"), Servers.OWNER, ownerPassword);
        Statement statement = connection.createStatement()) {
      statement.execute("create database " + name);
    } catch (SQLException e) {
      throw new IllegalStateException("cannot create the database " + name, e);
    }
    String url = servers.databaseUrl(name);
    Migrations.run(url, Servers.OWNER, ownerPassword, passwords);
    return new TestDatabase(url, ownerPassword, passwords);
  }

  public String kafkaBootstrap() {
    return servers.kafkaBootstrap();
  }

  /** Takes Kafka from every ledger of this JVM: call {@link #startKafka} in a finally block. */
  public void stopKafka() {
    servers.stopKafka();
  }

  /** Brings Kafka back at the same address, with its topics. Does nothing if it runs. */
  public void startKafka() {
    servers.startKafka();
  }

  /** An empty folder that is deleted when the JVM ends. */
  public Path newFolder() {
    try {
      return Files.createTempDirectory(folder, "test");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void beforeStop(Runnable action) {
    beforeStop.push(action);
  }

  private void stop() {
    try (servers) {
      beforeStop.forEach(Runnable::run);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    FileSystemUtils.deleteRecursively(folder.toFile());
  }
}
