package dev.shareledger.e2e.recovery;

import static dev.shareledger.e2e.recovery.Incidents.signed;
import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Manifests.node;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.store.kafka.EventTopic;
import dev.shareledger.store.kafka.TopicScan;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/**
 * What compaction would keep of an idle cluster is its newest checkpoint, whatever befalls the
 * topic.
 */
class CheckpointTopicIT {
  private final TestLedger ledger = TestLedger.shared();
  private final EventTopic topic = Incidents.topicOf(ledger).checkpoints();

  private ConsumerRecord<String, byte[]> lastRecord(Cluster cluster) {
    AtomicReference<ConsumerRecord<String, byte[]>> last = new AtomicReference<>();
    try (TopicScan scan = new TopicScan(topic)) {
      scan.readOn(
          record -> last.updateAndGet(old -> cluster.name().equals(record.key()) ? record : old));
    }
    return last.get();
  }

  private void awaitLast(Cluster cluster, SignedCheckpoint newest) {
    eventually(
        () ->
            assertThat(lastRecord(cluster))
                .isNotNull()
                .extracting(ConsumerRecord::value)
                .isEqualTo(newest.toString().getBytes(UTF_8)));
  }

  @Test
  void anOlderCheckpointOrATombstoneDoesNotStayOnTop() throws Exception {
    Cluster repeated = Cluster.with(ledger, node("a"));
    Cluster erased = Cluster.with(ledger, node("a"));
    signed(repeated);
    ConsumerRecord<String, byte[]> old = lastRecord(repeated);
    expect(200, repeated.apply(node("b")));
    Map<Cluster, SignedCheckpoint> newest =
        Map.of(repeated, signed(repeated), erased, signed(erased));

    try (KafkaProducer<String, byte[]> producer = topic.newProducer()) {
      producer.send(
          new ProducerRecord<>(topic.name(), null, old.key(), old.value(), old.headers()));
      producer.send(new ProducerRecord<>(topic.name(), erased.name(), null));
    }

    newest.forEach(this::awaitLast);
  }
}
