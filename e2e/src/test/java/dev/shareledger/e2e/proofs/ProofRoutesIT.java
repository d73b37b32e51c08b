package dev.shareledger.e2e.proofs;

import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.proof.Proofs;
import dev.shareledger.ledger.proof.Prover;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.proof.SigningKey;
import dev.shareledger.ledger.proof.VerifierKey;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.ledger.tree.TreeHead;
import dev.shareledger.store.ServiceRole;
import dev.shareledger.store.log.Checkpoints;
import dev.shareledger.store.log.EventLog;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Checkpoints, keys and proofs, over HTTP. */
class ProofRoutesIT {
  private static final TestLedger LEDGER = TestLedger.shared();
  private static final Cluster CLUSTER = Cluster.with(LEDGER, Audited.namespaces(2_500));
  private static final SignedCheckpoint NOTE = Audited.signed(CLUSTER);
  private static final Checkpoint TREE = NOTE.checkpoint();
  private static final List<byte[]> EVENTS = Audited.tables(CLUSTER).eventsFrom(0);

  /** This answer takes seconds to come, so it is asked for first and looked at last. */
  private static final CompletableFuture<Reply> BEHIND =
      CompletableFuture.supplyAsync(() -> CLUSTER.query("/checkpoint?atLeast=9000"));

  @AfterAll
  static void aCheckpointThatDoesNotComeGetsAProblem() {
    assertThat(expectProblem(503, "CheckpointBehind", BEHIND.join()).get("detail").asString())
        .isEqualTo(
            "The newest checkpoint ends at position 2500, not yet at 9000. The log itself ends at 2500.");
    assertThat(BEHIND.join().position()).isEqualTo(2_500);
  }

  @Test
  void theKeySignsTheTreeOfTheExport() {
    String key = Audited.text(CLUSTER, "/key");
    assertThat(NOTE.signer(VerifierKey.parseAll(key))).isPresent();
    assertThat(Audited.text(CLUSTER, "/keys")).isEqualTo(key);
    assertThat(TREE).isEqualTo(first(2_501));
    assertThat(Audited.text(CLUSTER, "/export")).isEqualTo(Audited.lines(EVENTS));
  }

  @Test
  void aCheckpointWaitsForAnEventThatIsStillToCome() {
    Cluster cluster = Cluster.with(LEDGER, Manifests.namespace("a"));
    CompletableFuture<Reply> waiting =
        CompletableFuture.supplyAsync(() -> cluster.query("/checkpoint?atLeast=2"));
    assertThat(expect(200, cluster.apply(Manifests.namespace("b"))).position()).isEqualTo(2);
    assertThat(SignedCheckpoint.parse(expect(200, waiting.join()).text()).checkpoint().size())
        .isEqualTo(3);
  }

  @Test
  void afterARotationTheKeyIsTheNewOneAndTheKeysStillCheckOldCheckpoints() {
    Cluster cluster = Cluster.with(LEDGER, Manifests.namespace("a"));
    SignedCheckpoint old = Audited.signed(cluster);
    String oldKey = Audited.text(cluster, "/key");
    SigningKey next = SigningKey.of("next");
    VerifierKey nextKey = next.verifier(old.checkpoint().origin());
    Checkpoints store = new Checkpoints(LEDGER.database().as(ServiceRole.COMMAND));
    int id = Audited.tables(cluster).cluster();
    store.addKey(id, nextKey, 2);
    assertThat(Audited.text(cluster, "/key")).isEqualTo(oldKey);

    store.save(id, SignedCheckpoint.sign(old.checkpoint(), List.of(next)));
    assertThat(Audited.text(cluster, "/key")).isEqualTo(nextKey + "\n");
    assertThat(Audited.text(cluster, "/keys")).isEqualTo(oldKey + nextKey + "\n");
    assertThat(old.signer(VerifierKey.parseAll(Audited.text(cluster, "/keys")))).isPresent();
  }

  @Test
  void proofsHoldForAnySizeAndNeedNoView() {
    Cluster limited = Audited.asAuditor(CLUSTER, "tenant", "n1");
    Audited.tables(CLUSTER)
        .change(
            "delete from views.postings where view_id in (select id from views.projections where cluster_id = :cluster)");
    Random random = new Random(3);
    for (int size : List.of(1, 2, 3, 1_024, 1_025, 2_047, 2_501)) {
      int at = random.nextInt(size);
      List<Hash> path = hashes(limited, "/proofs/inclusion?position=" + at + "&size=" + size);
      assertThat(Proofs.includes(first(size), at, Hash.ofLeaf(EVENTS.get(at)), path)).isTrue();
      List<Hash> proof = hashes(limited, "/proofs/consistency?from=" + (at + 1) + "&to=" + size);
      assertThat(Proofs.isConsistent(first(at + 1), first(size), proof)).isTrue();
    }
  }

  @Test
  void theSizeIsTheNewestCheckpointsUnlessItIsGiven() {
    assertThat(Audited.text(CLUSTER, "/proofs/inclusion?position=7"))
        .isEqualTo(Audited.text(CLUSTER, "/proofs/inclusion?position=7&size=2501"));
    assertThat(Audited.text(CLUSTER, "/proofs/consistency?from=7"))
        .isEqualTo(Audited.text(CLUSTER, "/proofs/consistency?from=7&to=2501"));
    assertThat(Audited.text(CLUSTER, "/proofs/consistency?from=2501"))
        .isEqualTo("{\"from\":2501,\"to\":2501,\"hashes\":[]}");
  }

  @Test
  void aProofReadsTwoRowsForEachLevelAtMost() throws SQLException {
    int levels = 12;
    try (Connection connection = LEDGER.database().as(ServiceRole.AUDIT).getConnection()) {
      connection.setAutoCommit(false);
      SingleConnectionDataSource source = new SingleConnectionDataSource(connection, true);
      JdbcClient sql = JdbcClient.create(source);
      sql.sql("set enable_seqscan = off").update();
      LongSupplier rowsRead =
          () ->
              sql.sql(
                      "select seq_tup_read + idx_tup_fetch from pg_stat_xact_user_tables where relid = 'ledger.events'::regclass")
                  .query(Long.class)
                  .single();
      Prover prover = new EventLog(source).prover(Audited.tables(CLUSTER).cluster());
      for (long at = 1; at < 2_047; at += 93) {
        long before = rowsRead.getAsLong();
        prover.inclusion(at, 2_047);
        long between = rowsRead.getAsLong();
        prover.consistency(at, 2_501);
        assertThat(List.of(between - before, rowsRead.getAsLong() - between))
            .allMatch(rows -> rows > 0 && rows <= 2 * levels);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "/proofs/inclusion|position: is missing; give the event's position",
        "/proofs/inclusion?position=5&size=5|position: 5 is not in a tree of 5 events; positions count from 0",
        "/proofs/inclusion?position=2501|position: 2501 is past the newest event, 2500",
        "/proofs/inclusion?position=0&size=2502|size: 2502 is more than the log's 2501 events",
        "/proofs/consistency?to=5|from: is missing; give the older checkpoint's size",
        "/proofs/consistency?from=6&to=5|from: 6 is more than to, 5",
        "/proofs/consistency?from=2502|from: 2502 is more than the log's 2501 events",
        "/proofs/consistency?from=1&to=2502|to: 2502 is more than the log's 2501 events",
        "/export?size=2502|size: 2502 is more than the log's 2501 events",
        "/export?size=5&fromPosition=6|fromPosition: 6 is past the end of an export of 5 events",
        "/evidence?node=a|shareId: is missing; give a shareId, a tenant or a device"
      })
  void whatCannotBeProvedIsRefused(String path, String detail) {
    assertThat(expectProblem(422, "Invalid", CLUSTER.query(path)).get("detail").asString())
        .isEqualTo(detail);
  }

  @Test
  void damageThatAProofOrKeyMeetsIsNamed() {
    Cluster cluster = Cluster.with(LEDGER, Audited.namespaces(7));
    Audited.signed(cluster);
    Tables tables = Audited.tables(cluster);
    tables.change("delete from ledger.events where cluster_id = :cluster and position = 3");
    tables.change("delete from ledger.verifier_keys where cluster_id = :cluster");
    assertThat(
            expectProblem(503, "LogDamaged", cluster.query("/proofs/inclusion?position=5"))
                .get("detail")
                .asString())
        .contains("event 3 is missing");
    expectProblem(503, "LogDamaged", cluster.query("/key"));
  }

  private static Checkpoint first(int size) {
    TreeHead head = TreeHead.EMPTY;
    for (byte[] event : EVENTS.subList(0, size)) {
      head = head.append(event).head();
    }
    return Checkpoint.of(TREE.origin(), head);
  }

  private static List<Hash> hashes(Cluster cluster, String path) {
    return expect(200, cluster.query(path))
        .json()
        .get("hashes")
        .valueStream()
        .map(hash -> Hash.fromBase64(hash.asString()))
        .toList();
  }
}
