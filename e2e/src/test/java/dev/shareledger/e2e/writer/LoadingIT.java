package dev.shareledger.e2e.writer;

import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.command.writer.WriterStorage;
import dev.shareledger.domain.cluster.ClusterImage;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.ledger.format.Snapshot;
import dev.shareledger.store.log.ClusterHead;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What a writer makes of snapshots, and of rows that someone has edited. */
class LoadingIT {
  private static TestLedger ledger;

  private final Cluster cluster = Cluster.with(ledger, fleet(sharedGpu("gpu-0", "80Gi")));
  private final Tables tables = Tables.of(ledger.database(), cluster);
  private List<JsonNode> claims;

  @BeforeAll
  static void start() {
    ledger = TestLedger.start(Map.of("shareledger.ledger.snapshot-events", 6));
  }

  @AfterAll
  static void stop() {
    ledger.close();
  }

  /** Makes events 4 to 7, of which the snapshot has the first two. */
  @BeforeEach
  void allocate() {
    for (String name : List.of("a", "b", "c", "d")) {
      expect(201, cluster.allocate("ml", claim(name, "20Gi")));
    }
    eventually(
        () ->
            assertThat(
                    tables.number(
                        "select count(*) from ledger.snapshots where cluster_id = :cluster and size = 6"))
                .isOne());
    claims = cluster.list("/claims");
    cluster.audit("/shares");
  }

  private Reply reload() {
    tables.revokeLease();
    expect(503, cluster.get(""));
    return cluster.get("");
  }

  private void assertStateIsWhole() {
    expect(200, reload());
    assertThat(cluster.list("/claims")).isEqualTo(claims);
    expectProblem(409, "NoFit", cluster.allocate("ml", claim("e", "1Gi")));
  }

  @Test
  void aSnapshotStandsInForTheEventsBeforeIt() {
    // Replaying this one would fail.
    tables.editEvent(4, "20Gi", "10Gi");

    assertStateIsWhole();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "delete from ledger.snapshots",
        "update ledger.snapshots set body = substring(body for 40)",
        "update ledger.snapshots set mac = sha256(mac)",
        "update ledger.snapshots set size = 7"
      })
  void aMissingOrDamagedSnapshotIsIgnored(String damage) {
    tables.change(damage + " where cluster_id = :cluster");

    assertStateIsWhole();
  }

  @Test
  void anAuthenticSnapshotThatLaterEventsDoNotFollowFromIsIgnored() {
    WriterStorage storage = ledger.context().getBean(WriterStorage.class);
    ClusterHead head = storage.log().head(cluster.name()).orElseThrow();
    Snapshot real = storage.snapshots().load(head).orElseThrow();
    ClusterImage image = real.image();
    tables.change("delete from ledger.snapshots where cluster_id = :cluster");
    storage
        .snapshots()
        .save(
            head,
            new Snapshot(
                new ClusterImage(
                    image.last(), image.info(), image.objects(), List.of(), List.of(), List.of()),
                real.tree()));
    expect(200, cluster.release("ml", "a"));
    claims = cluster.list("/claims");

    expect(200, reload());

    assertThat(cluster.list("/claims")).isEqualTo(claims);
  }

  @ParameterizedTest
  @ValueSource(ints = {6, 7})
  void anEditedEventStopsTheCluster(int position) {
    tables.editEvent(position, "20Gi", "10Gi");

    expectProblem(503, "LogDamaged", reload());

    tables.editEvent(position, "10Gi", "20Gi");
    eventually(() -> expect(200, cluster.get("")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "delete from ledger.events where cluster_id = :cluster and position = 6",
        "delete from ledger.events where cluster_id = :cluster and position = 7",
        "update ledger.clusters set size = 7 where id = :cluster",
        "update ledger.clusters set origin = origin || 'x' where id = :cluster"
      })
  void aShortenedLogOrEditedHeadStopsTheCluster(String damage) {
    tables.change(damage);

    expectProblem(503, "LogDamaged", reload());
  }
}
