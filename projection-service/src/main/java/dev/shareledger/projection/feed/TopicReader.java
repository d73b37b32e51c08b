package dev.shareledger.projection.feed;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.store.kafka.EventTopic;
import dev.shareledger.web.Threads;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows every partition of the topic from its end, and hands each cluster its events. */
public final class TopicReader implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(TopicReader.class);
  private static final Duration PAUSE = Duration.ofSeconds(1);
  private static final Duration ASSIGNMENT_LIFE = Duration.ofSeconds(30);

  private final EventTopic topic;
  private final BiConsumer<String, List<Leaf>> receiver;
  private final Counter unreadable;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Threads.named("topic-reader"));
  private boolean failing;

  private TopicReader(
      EventTopic topic, BiConsumer<String, List<Leaf>> receiver, MeterRegistry meters) {
    this.topic = topic;
    this.receiver = receiver;
    this.unreadable =
        Counter.builder("shareledger.projection.unreadable")
            .description("Kafka records that were not events")
            .register(meters);
  }

  public static TopicReader start(
      EventTopic topic, BiConsumer<String, List<Leaf>> receiver, MeterRegistry meters) {
    TopicReader reader = new TopicReader(topic, receiver, meters);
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
      consumer = topic.newConsumer();
      while (!thread.isShutdown()) {
        follow(consumer);
      }
    } catch (RuntimeException e) {
      if (!failing && !thread.isShutdown()) {
        LOG.warn("Cannot read from Kafka; views follow the database meanwhile: {}", e.toString());
      }
      failing = true;
    } finally {
      if (consumer != null) {
        // An interrupted thread cannot close a consumer, and the executor already says to stop.
        Thread.interrupted();
        consumer.close(CloseOptions.timeout(Duration.ZERO));
      }
    }
  }

  /** Reads for a while; the topic may have gained partitions by then. */
  private void follow(KafkaConsumer<String, byte[]> consumer) throws InterruptedException {
    List<TopicPartition> partitions =
        consumer.partitionsFor(topic.name()).stream()
            .map(each -> new TopicPartition(each.topic(), each.partition()))
            .toList();
    failing = false;
    if (partitions.isEmpty()) {
      // The relay has not made it yet.
      Thread.sleep(PAUSE.toMillis() / 4);
      return;
    }
    consumer.assign(partitions);
    long start = System.nanoTime();
    while (System.nanoTime() - start < ASSIGNMENT_LIFE.toNanos()) {
      hand(consumer.poll(PAUSE));
    }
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
