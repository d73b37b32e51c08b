package dev.shareledger.e2e.views;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.shareId;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Infrastructure;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.e2e.support.Together;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.store.kafka.EventTopic;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class KafkaIT {
  private final TestLedger ledger = TestLedger.shared();
  private final Cluster cluster = Cluster.with(ledger, fleet(sharedGpu("gpu-0", "80Gi")));
  private final Tables tables = Tables.of(ledger.database(), cluster);
  private final EventTopic topic = Topics.named(ledger.topic());

  private JsonNode relay() {
    return expect(200, cluster.get("/status")).json().get("relay");
  }

  private void awaitRelay() {
    long position = cluster.position();
    eventually(() -> assertThat(relay().get("position").asLong()).isEqualTo(position));
  }

  private List<String> stored() {
    return Topics.stored(tables);
  }

  /** The cluster's records, without repeats. */
  private List<String> published() {
    return Topics.read(ledger.topic(), cluster).stream().distinct().toList();
  }

  private double counted(String metric) {
    return Topics.counted(ledger, metric);
  }

  @Test
  void theTopicCarriesTheStoredBytesInOrder() {
    Together.run(16, i -> cluster.allocate("ml", claim("c" + i, "10Gi")));

    awaitRelay();

    assertThat(published()).hasSize(20).isEqualTo(stored());
  }

  @Test
  void viewsAreFedFromKafka() {
    String fromKafka = "shareledger_projection_events_total{source=\"kafka\"";
    double before = counted(fromKafka);

    // On a slow machine the projection may lose patience with some event, and read it from the log.
    eventually(
        () -> {
          expect(409, cluster.allocate("ml", claim("a", "81Gi")));
          cluster.audit("/shares");
          assertThat(counted(fromKafka)).isGreaterThan(before);
        });
  }

  @Test
  void commandsGoOnWithoutKafkaAndTheTopicAndViewsCatchUp() {
    awaitRelay();
    Ops ops = new Ops(cluster);
    String copy = "replay." + UUID.randomUUID();
    String job;
    try {
      Infrastructure.shared().stopKafka();
      job = ops.start("/republish?to=3&topic=" + copy);
      expect(201, cluster.allocate("ml", claim("a", "10Gi")));
      expect(201, cluster.allocate("ml", claim("b", "10Gi")));
      expect(200, cluster.release("ml", "a"));
      eventually(() -> assertThat(relay().get("state").asString()).isEqualTo("Failing"));
      eventually(() -> assertThat(relay().get("lag").asLong()).isEqualTo(4));
      eventually(() -> assertThat(ops.job(job).path("error").asString("")).startsWith("Kafka: "));
      expect(200, ledger.as(null).get("/actuator/health/readiness"));
    } finally {
      Infrastructure.shared().startKafka();
    }

    awaitRelay();
    assertThat(published()).isEqualTo(stored());
    ops.succeeded(job);
    assertThat(Topics.read(copy, cluster)).isEqualTo(stored().subList(0, 4));
    assertThat(column(cluster.audit("/shares"), "/state")).containsExactly("Released", "Allocated");
  }

  @Test
  void repeatedForgedAndUnreadableRecordsChangeNoView() throws Exception {
    expect(201, cluster.allocate("ml", claim("a", "10Gi")));
    List<JsonNode> shares = cluster.audit("/shares");
    byte[] last = tables.eventsFrom(4).get(0);
    JsonNode real = JsonMapper.shared().readTree(last);
    // It follows the log's last event as a real one would.
    String forged =
        new String(last, UTF_8)
            .replace(real.get("sequence").asString(), "%020d".formatted(5))
            .replace(
                real.get("prevhash").asString(),
                Base64.getEncoder().encodeToString(Hash.ofLeaf(last).toBytes()))
            .replace(real.at("/data/shares/0/id").asString(), UUID.randomUUID().toString());
    List<byte[]> records = new ArrayList<>(tables.eventsFrom(0));
    records.addAll(List.of(forged.getBytes(UTF_8), "not an event".getBytes(UTF_8)));

    try (KafkaProducer<String, byte[]> producer = topic.newProducer()) {
      eventually(
          () -> {
            records.forEach(bytes -> producer.send(topic.record(cluster.name(), bytes)));
            producer.flush();
            assertThat(counted("shareledger_projection_unreadable_total")).isPositive();
          });
    }

    assertThat(cluster.audit("/shares")).isEqualTo(shares);
    String next = shareId(expect(201, cluster.allocate("ml", claim("b", "20Gi"))));
    assertThat(column(cluster.audit("/shares"), "/id"))
        .containsExactly(shares.get(0).get("id").asString(), next);
  }
}
