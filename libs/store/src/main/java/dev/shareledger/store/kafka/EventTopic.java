package dev.shareledger.store.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.store.SetupException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/**
 * The topic that events are published on, and how to reach it.
 *
 * @param replicas null takes the broker's default
 * @param properties further client settings, such as those for TLS and SASL
 */
public record EventTopic(
    @Nullable String bootstrap,
    @Nullable String topic,
    @Nullable Integer partitions,
    @Nullable Short replicas,
    @Nullable Map<String, String> properties) {
  private static final int DEFAULT_PARTITIONS = 6;
  private static final String CHECKPOINTS = ".checkpoints";
  // Only closed segments are compacted, and a service reads the whole topic as it starts.
  private static final Map<String, String> COMPACTED =
      Map.of(
          "cleanup.policy", "compact", "segment.ms", "600000", "min.cleanable.dirty.ratio", "0.1");
  private static final int TIMEOUT_MILLIS = 5_000;
  private static final byte[] CONTENT_TYPE =
      "application/cloudevents+json; charset=UTF-8".getBytes(UTF_8);

  public EventTopic {
    SetupException.require(
        bootstrap, "SHARELEDGER_KAFKA_BOOTSTRAP", "the host:port of a Kafka broker");
  }

  public String name() {
    return requireNonNullElse(topic, "shareledger.events");
  }

  /** The topic beside this one that keeps each cluster's newest checkpoint for good. */
  public EventTopic checkpoints() {
    return new EventTopic(bootstrap, name() + CHECKPOINTS, 1, replicas, properties);
  }

  /**
   * Creates the topic unless it exists. One that an operator made beforehand needs no right to
   * create.
   */
  public void create() throws ExecutionException, InterruptedException {
    try (Admin admin = newAdmin()) {
      if (!admin.listTopics().names().get().contains(name())) {
        NewTopic wanted =
            new NewTopic(
                    name(),
                    Optional.of(requireNonNullElse(partitions, DEFAULT_PARTITIONS)),
                    Optional.ofNullable(replicas))
                .configs(name().endsWith(CHECKPOINTS) ? COMPACTED : Map.of());
        admin.createTopics(List.of(wanted)).all().get();
      }
    } catch (ExecutionException e) {
      if (!(e.getCause() instanceof TopicExistsException)) {
        throw e;
      }
    }
  }

  Admin newAdmin() {
    return Admin.create(settings(Map.of("default.api.timeout.ms", TIMEOUT_MILLIS)));
  }

  public KafkaProducer<String, byte[]> newProducer() {
    Map<String, Object> own =
        Map.of(
            "acks",
            "all",
            "enable.idempotence",
            true,
            "max.block.ms",
            TIMEOUT_MILLIS,
            "delivery.timeout.ms",
            2 * TIMEOUT_MILLIS,
            "linger.ms",
            100,
            "batch.size",
            256 * 1024);
    return new KafkaProducer<>(settings(own), new StringSerializer(), new ByteArraySerializer());
  }

  /** A consumer without a group: a view's position is kept with its rows, and not in Kafka. */
  public KafkaConsumer<String, byte[]> newConsumer() {
    return newConsumer(Map.of());
  }

  /**
   * A member of the group that shares the partitions. It commits no offsets. Under its own name, a
   * replica that has crashed gets its partitions back at once.
   */
  public KafkaConsumer<String, byte[]> newMember(String replica) {
    return newConsumer(
        Map.of(
            "group.id",
            name() + ".views",
            "group.instance.id",
            replica.replaceAll("[^\\w.-]", "_"),
            "session.timeout.ms",
            10_000,
            "heartbeat.interval.ms",
            1_000,
            "metadata.max.age.ms",
            30_000));
  }

  KafkaConsumer<String, byte[]> newConsumer(Map<String, Object> changes) {
    Map<String, Object> own =
        new HashMap<>(
            Map.of(
                "enable.auto.commit",
                false,
                "auto.offset.reset",
                "latest",
                "allow.auto.create.topics",
                false,
                "max.poll.records",
                2_000,
                "default.api.timeout.ms",
                TIMEOUT_MILLIS));
    own.putAll(changes);
    return new KafkaConsumer<>(
        settings(own), new StringDeserializer(), new ByteArrayDeserializer());
  }

  public ProducerRecord<String, byte[]> record(String cluster, byte[] event) {
    ProducerRecord<String, byte[]> record = new ProducerRecord<>(name(), cluster, event);
    record.headers().add("content-type", CONTENT_TYPE);
    return record;
  }

  private Map<String, Object> settings(Map<String, Object> own) {
    Map<String, Object> settings = new HashMap<>(own);
    settings.put("bootstrap.servers", requireNonNull(bootstrap));
    settings.put("request.timeout.ms", TIMEOUT_MILLIS);
    settings.put("enable.metrics.push", false);
    if (properties != null) {
      settings.putAll(properties);
    }
    return settings;
  }

  @Override
  public String toString() {
    return name() + " at " + bootstrap;
  }
}
