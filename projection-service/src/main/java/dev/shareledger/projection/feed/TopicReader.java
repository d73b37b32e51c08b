package dev.shareledger.projection.feed;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.store.kafka.EventTopic;
import dev.shareledger.web.Threads;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows this replica's partitions of the topic from their ends, and hands each cluster its
 * events.
 */
public final class TopicReader implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(TopicReader.class);
  private static final Duration PAUSE = Duration.ofSeconds(1);

  private final EventTopic topic;
  private final String replica;
  private final BiConsumer<String, List<Leaf>> receiver;
  private final Consumer<Portion> dealt;
  private final Counter unreadable;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Threads.named("topic-reader"));
  private boolean failing;

  private TopicReader(
      EventTopic topic,
      String replica,
      BiConsumer<String, List<Leaf>> receiver,
      Consumer<Portion> dealt,
      MeterRegistry meters) {
    this.replica = replica;
    this.dealt = dealt;
    this.topic = topic;
    this.receiver = receiver;
    this.unreadable =
        Counter.builder("shareledger.projection.unreadable")
            .description("Kafka records that were not events")
            .register(meters);
  }

  public static TopicReader start(
      EventTopic topic,
      String replica,
      BiConsumer<String, List<Leaf>> receiver,
      Consumer<Portion> dealt,
      MeterRegistry meters) {
    TopicReader reader = new TopicReader(topic, replica, receiver, dealt, meters);
    reader.thread.execute(reader::run);
    return reader;
  }

  private void run() {
    try {
      while (!thread.isShutdown()) {
        connectAndFollow();
        Thread.sleep(PAUSE.toMillis());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void connectAndFollow() throws InterruptedException {
    KafkaConsumer<String, byte[]> consumer = null;
    try {
      consumer = topic.newMember(replica);
      while (!thread.isShutdown()) {
        follow(consumer);
      }
    } catch (RuntimeException e) {
      if (!failing && !thread.isShutdown()) {
        LOG.warn("Cannot read from Kafka; views follow the database meanwhile: {}", e.toString());
      }
      failing = true;
    } finally {
      dealt.accept(Portion.UNKNOWN);
      if (consumer != null) {
        // An interrupted thread cannot close a consumer, and the executor already says to stop.
        Thread.interrupted();
        consumer.close(
            CloseOptions.timeout(Duration.ofMillis(500))
                .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
      }
    }
  }

  private void follow(KafkaConsumer<String, byte[]> consumer) throws InterruptedException {
    if (consumer.subscription().isEmpty()) {
      boolean exists = !consumer.partitionsFor(topic.name()).isEmpty();
      failing = false;
      if (!exists) {
        // The relay has not made it yet.
        Thread.sleep(PAUSE.toMillis() / 4);
        return;
      }
      consumer.subscribe(
          List.of(topic.name()),
          new ConsumerRebalanceListener() {
            @Override
            public void onPartitionsRevoked(Collection<TopicPartition> revoked) {
              // They are kept until it is known who gets them.
            }

            @Override
            public void onPartitionsAssigned(Collection<TopicPartition> assigned) {
              dealt.accept(
                  new Portion(
                      consumer.assignment().stream()
                          .map(TopicPartition::partition)
                          .collect(Collectors.toSet()),
                      consumer.partitionsFor(topic.name()).size()));
            }
          });
    }
    hand(consumer.poll(PAUSE));
  }

  private void hand(ConsumerRecords<String, byte[]> records) {
    Map<String, List<Leaf>> byCluster = new HashMap<>();
    for (ConsumerRecord<String, byte[]> record : records) {
      try {
        Leaf leaf = Leaf.read(requireNonNullElse(record.value(), new byte[0]));
        byCluster
            .computeIfAbsent(leaf.event().envelope().cluster(), unused -> new ArrayList<>())
            .add(leaf);
      } catch (RuntimeException e) {
        // If it was an event, its projection will meet it in the log and stop there.
        unreadable.increment();
      }
    }
    byCluster.forEach(receiver);
  }

  @Override
  public void close() {
    Threads.stop(thread);
  }
}
