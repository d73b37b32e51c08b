package dev.shareledger.e2e.recovery;

import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Infrastructure;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.store.kafka.EventTopic;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import tools.jackson.databind.JsonNode;

/** What the tests of incidents do to a ledger, and wait for. */
final class Incidents {
  private Incidents() {}

  static EventTopic topicOf(TestLedger ledger) {
    return new EventTopic(
        Infrastructure.shared().kafkaBootstrap(), ledger.topic(), null, null, null);
  }

  /** Does to a topic of one partition what its retention would. */
  static void expire(EventTopic topic) throws Exception {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", topic.bootstrap()))) {
      TopicPartition partition = new TopicPartition(topic.name(), 0);
      long end =
          admin
              .listOffsets(Map.of(partition, OffsetSpec.latest()))
              .partitionResult(partition)
              .get()
              .offset();
      admin.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(end))).all().get();
    }
  }

  /** Repeats a request while it is told to, as a client would. */
  static Reply patiently(Supplier<Reply> request) {
    AtomicReference<Reply> reply = new AtomicReference<>();
    eventually(
        () -> {
          reply.set(request.get());
          assertThat(reply.get().status()).as("%s", reply.get()).isNotEqualTo(503);
        });
    return reply.get();
  }

  /** A checkpoint of every command so far. Kafka then has them all. */
  static SignedCheckpoint signed(Cluster cluster) {
    long position = expect(200, patiently(() -> cluster.get(""))).position();
    return SignedCheckpoint.parse(
        expect(200, patiently(() -> cluster.query("/checkpoint?atLeast=" + position))).text());
  }

  static JsonNode awaitState(Cluster cluster, String state) {
    eventually(
        () ->
            assertThat(expect(200, cluster.get("/recovery")).json().get("state").asString())
                .as(cluster.name())
                .isEqualTo(state));
    return cluster.get("/recovery").json();
  }

  static List<String> log(TestLedger ledger, Cluster cluster) {
    return Tables.of(ledger.database(), cluster).eventsFrom(0).stream()
        .map(bytes -> new String(bytes, UTF_8))
        .toList();
  }

  /** Waits for an operator's action to reach the log, and returns its event. */
  static JsonNode awaitAction(Cluster cluster, String action) {
    AtomicReference<List<JsonNode>> found = new AtomicReference<>();
    eventually(
        () -> {
          found.set(
              cluster.audit("/events?type=operator.acted").stream()
                  .filter(event -> event.at("/data/action").asString().equals(action))
                  .toList());
          assertThat(found.get()).hasSize(1);
        });
    return found.get().get(0);
  }
}
