package dev.shareledger.devserver.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.devserver.host.CannotStartException;
import dev.shareledger.devserver.host.Loopback;
import dev.shareledger.devserver.host.PrivateFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/**
 * One Kafka node, broker and controller, on loopback. It can be closed and started again, and keeps
 * its port and its topics.
 */
public final class EmbeddedKafka implements AutoCloseable {
  private static final int NODE_ID = 1;
  private static final String CONTROLLER = "CONTROLLER";

  private final Path folder;
  private final Path data;
  private final String broker;
  private final String controller;
  private @Nullable KafkaRaftServer server;

  /** Describes a node that keeps its data in {@code folder}, without starting it. */
  public EmbeddedKafka(Path folder) throws IOException {
    this(folder, Loopback.freePort(), Loopback.freePort());
  }

  public EmbeddedKafka(Path folder, int brokerPort, int controllerPort) throws IOException {
    this.broker = Loopback.ADDRESS + ":" + brokerPort;
    this.controller = Loopback.ADDRESS + ":" + controllerPort;
    this.folder = PrivateFiles.folder(folder);
    this.data = this.folder.resolve("data");
  }

  /** The value for a client's {@code bootstrap.servers}. */
  public String bootstrap() {
    return broker;
  }

  /** Returns once the broker serves clients. Does nothing if it is running. */
  public synchronized void start() {
    if (server != null) {
      return;
    }
    if (!Files.isDirectory(data)) {
      format();
    }
    KafkaRaftServer starting =
        new KafkaRaftServer(KafkaConfig.fromProps(settings(), false), Time.SYSTEM);
    try {
      starting.startup();
    } catch (RuntimeException e) {
      starting.shutdown();
      throw e;
    }
    server = starting;
  }

  @Override
  public synchronized void close() {
    if (server != null) {
      server.shutdown();
      server.awaitShutdown();
      server = null;
    }
  }

  // Works in a draft folder, since Kafka can neither use nor mend a half-formatted one.
  private void format() {
    Path draft = folder.resolve("draft");
    try {
      FileSystemUtils.deleteRecursively(draft);
      new Formatter()
          .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
          .setNodeId(NODE_ID)
          .setClusterId(Uuid.randomUuid().toString())
          .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
          .setControllerListenerName(CONTROLLER)
          .addDirectory(draft.toString())
          .setMetadataLogDirectory(draft.toString())
          .run();
      Files.move(draft, data, StandardCopyOption.ATOMIC_MOVE);
    } catch (Exception e) {
      throw new CannotStartException("Kafka could not set up " + data + ": " + e.getMessage(), e);
    }
  }

  private Properties settings() {
    Properties settings = new Properties();
    settings.setProperty("process.roles", "broker,controller");
    settings.setProperty("node.id", String.valueOf(NODE_ID));
    settings.setProperty("log.dirs", data.toString());
    settings.setProperty(
        "listeners", "PLAINTEXT://" + broker + "," + CONTROLLER + "://" + controller);
    settings.setProperty("advertised.listeners", "PLAINTEXT://" + broker);
    settings.setProperty("controller.listener.names", CONTROLLER);
    settings.setProperty("controller.quorum.voters", NODE_ID + "@" + controller);
    settings.setProperty("auto.create.topics.enable", "false");

    // There is one node.
    settings.setProperty("offsets.topic.replication.factor", "1");
    settings.setProperty("offsets.topic.num.partitions", "1");
    settings.setProperty("transaction.state.log.replication.factor", "1");
    settings.setProperty("transaction.state.log.min.isr", "1");
    settings.setProperty("share.coordinator.state.topic.replication.factor", "1");
    settings.setProperty("share.coordinator.state.topic.min.isr", "1");
    settings.setProperty("group.initial.rebalance.delay.ms", "0");

    // It shares its heap and cores with the services.
    settings.setProperty("log.cleaner.dedupe.buffer.size", "4194304");
    settings.setProperty("num.network.threads", "2");
    settings.setProperty("num.io.threads", "2");
    settings.setProperty("background.threads", "2");

    // After a crash the broker has to wait until its former session has expired.
    settings.setProperty("broker.session.timeout.ms", "2000");
    settings.setProperty("broker.heartbeat.interval.ms", "500");
    return settings;
  }
}
