package dev.shareledger.e2e.views;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Infrastructure;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.store.kafka.EventTopic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Reads Kafka as one of a user's consumers would. */
final class Topics {
  private Topics() {}

  static EventTopic named(String name) {
    return new EventTopic(Infrastructure.shared().kafkaBootstrap(), name, null, null, null);
  }

  /** The values of a cluster's records, repeats included. */
  static List<String> read(String topic, Cluster cluster) {
    List<String> values = new ArrayList<>();
    try (KafkaConsumer<String, byte[]> consumer = named(topic).newConsumer()) {
      List<TopicPartition> partitions =
          consumer.partitionsFor(topic).stream()
              .map(each -> new TopicPartition(each.topic(), each.partition()))
              .toList();
      if (partitions.isEmpty()) {
        return values;
      }
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      while (partitions.stream().anyMatch(each -> consumer.position(each) < ends.get(each))) {
        for (ConsumerRecord<String, byte[]> record : consumer.poll(Duration.ofMillis(100))) {
          if (cluster.name().equals(record.key())) {
            values.add(new String(record.value(), UTF_8));
          }
        }
      }
    }
    return values;
  }

  static List<String> stored(Tables tables) {
    return tables.eventsFrom(0).stream().map(bytes -> new String(bytes, UTF_8)).toList();
  }

  static double counted(TestLedger ledger, String metric) {
    return ledger
        .admin()
        .get("/actuator/prometheus")
        .text()
        .lines()
        .filter(line -> line.startsWith(metric))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }
}
