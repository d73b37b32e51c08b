package dev.shareledger.store.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Reads what a topic holds, up to where it ended when the reading began. One thread may use it. */
public final class TopicScan implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final Duration POLL = Duration.ofMillis(100);

  private final String name;
  private final KafkaConsumer<String, byte[]> consumer;

  private final EventTopic topic;
  private @Nullable Admin admin;

  public TopicScan(EventTopic topic) {
    this.topic = topic;
    name = topic.name();
    // A fetch that waited for more would hold up the next question on its connection.
    consumer = topic.newConsumer(Map.of("fetch.max.wait.ms", 5, "auto.offset.reset", "earliest"));
  }

  /**
   * Hands over the records since the last call. A topic that does not exist has none.
   *
   * @throws KafkaException if Kafka does not answer
   */
  public void readOn(Consumer<ConsumerRecord<String, byte[]>> reader) {
    read(assign(), reader);
  }

  /**
   * The topic's id, or null if it does not exist. One that is deleted and made again has another,
   * and needs another scan.
   */
  public @Nullable String topicId() {
    if (admin == null) {
      admin = topic.newAdmin();
    }
    try {
      return requireNonNull(admin.describeTopics(List.of(name)).topicNameValues().get(name))
          .get()
          .topicId()
          .toString();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof UnknownTopicOrPartitionException) {
        return null;
      }
      throw new KafkaException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new KafkaException(e);
    }
  }

  /** Hands over the records that were published from a time on. */
  public void readSince(Instant time, Consumer<ConsumerRecord<String, byte[]>> reader) {
    Map<TopicPartition, Long> ends = assign();
    Map<TopicPartition, Long> times = new HashMap<>();
    ends.keySet().forEach(partition -> times.put(partition, Math.max(0, time.toEpochMilli())));
    Map<TopicPartition, OffsetAndTimestamp> starts = consumer.offsetsForTimes(times);
    ends.forEach(
        (partition, end) -> {
          OffsetAndTimestamp start = starts.get(partition);
          consumer.seek(partition, start == null ? end : start.offset());
        });
    read(ends, reader);
  }

  private Map<TopicPartition, Long> assign() {
    List<TopicPartition> partitions =
        consumer.partitionsFor(name).stream()
            .map(each -> new TopicPartition(name, each.partition()))
            .toList();
    if (partitions.isEmpty()) {
      return Map.of();
    }
    consumer.assign(partitions);
    return consumer.endOffsets(partitions);
  }

  private void read(
      Map<TopicPartition, Long> ends, Consumer<ConsumerRecord<String, byte[]>> reader) {
    long heard = System.nanoTime();
    while (ends.entrySet().stream()
        .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
      ConsumerRecords<String, byte[]> records = consumer.poll(POLL);
      if (!records.isEmpty()) {
        records.forEach(reader);
        heard = System.nanoTime();
      } else if (System.nanoTime() - heard > PATIENCE.toNanos()) {
        throw new KafkaException("the topic " + name + " stopped short of its end");
      }
    }
  }

  @Override
  public void close() {
    // An interrupted thread cannot close a consumer.
    boolean interrupted = Thread.interrupted();
    consumer.close(CloseOptions.timeout(Duration.ZERO));
    if (admin != null) {
      admin.close(Duration.ZERO);
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
