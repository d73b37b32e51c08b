package dev.shareledger.e2e.commands;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.store.ServiceRole;
import dev.shareledger.store.log.IdempotencyKeys;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class IdempotencyIT {
  private static final String KEY = "Idempotency-Key";
  private final TestLedger ledger = TestLedger.shared();
  private final Cluster cluster = Cluster.with(ledger, fleet(sharedGpu("gpu-0", "80Gi")));

  @Test
  void aRepeatGetsTheFirstAnswerEvenAfterTheRelease() {
    Reply first = expect(201, cluster.allocate("ml", claim("a", "10Gi"), KEY, "k"));
    long released = expect(200, cluster.release("ml", "a")).position();

    Reply again = expect(201, cluster.allocate("ml", claim("a", "10Gi"), KEY, "\"k\""));

    assertThat(again.text()).isEqualTo(first.text());
    assertThat(again.position()).isEqualTo(first.position());
    assertThat(again.header("ETag")).isEqualTo(first.header("ETag"));
    assertThat(again.header("Idempotent-Replayed")).isEqualTo("true");
    assertThat(cluster.position()).isEqualTo(released);
  }

  @Test
  void aRefusalIsRepeatedEvenWhenThereIsRoomNow() {
    expect(201, cluster.allocate("ml", claim("all", "80Gi")));
    Reply refused = expect(409, cluster.allocate("ml", claim("a", "10Gi"), KEY, "k"));
    expect(200, cluster.release("ml", "all"));

    assertThat(expect(409, cluster.allocate("ml", claim("a", "10Gi"), KEY, "k")).text())
        .isEqualTo(refused.text());
  }

  @Test
  void aLateRepeatOfAReleaseSparesTheNewerClaim() {
    expect(200, cluster.release("ml", "a", KEY, "k"));
    expect(201, cluster.allocate("ml", claim("a", "10Gi")));

    expect(200, cluster.release("ml", "a", KEY, "k"));

    expect(200, cluster.get("/namespaces/ml/claims/a"));
  }

  @Test
  void aKeyCannotBeUsedForAnotherRequest() {
    long position = expect(201, cluster.allocate("ml", claim("a", "10Gi"), KEY, "k")).position();

    for (Reply other :
        List.of(
            cluster.allocate("ml", claim("a", "20Gi"), KEY, "k"),
            cluster.allocate("other", claim("a", "10Gi"), KEY, "k"),
            cluster.send("POST", "/namespaces/ml/claims?node=node-a", claim("a", "10Gi"), KEY, "k"),
            cluster.release("ml", "a", KEY, "k"))) {
      expectProblem(422, "IdempotencyKeyReused", other);
    }
    assertThat(cluster.position()).isEqualTo(position);
  }

  @Test
  void aKeyBelongsToOneCallerAndOneCluster() {
    String token =
        ledger
            .tokens()
            .mint(
                "someone-else", List.of("admin"), List.of(), List.of(), null, Duration.ofHours(1));
    expect(201, cluster.allocate("ml", claim("a", "10Gi"), KEY, "k"));

    expect(
        201,
        new Cluster(ledger.as(token), cluster.name()).allocate("ml", claim("b", "10Gi"), KEY, "k"));
    expect(
        201,
        Cluster.with(ledger, fleet(sharedGpu("gpu-0", "80Gi")))
            .allocate("ml", claim("c", "10Gi"), KEY, "k"));
  }

  @Test
  void invalidInputAndDryRunsLeaveTheKeyFree() {
    expect(422, cluster.allocate("ml", claim("a", "-1Gi"), KEY, "k"));
    expect(
        201,
        cluster.send("POST", "/namespaces/ml/claims?dryRun=true", claim("a", "10Gi"), KEY, "k"));

    assertThat(
            expect(201, cluster.allocate("ml", claim("a", "10Gi"), KEY, "k"))
                .header("Idempotent-Replayed"))
        .isNull();
  }

  @Test
  void onlyKeysPastTheRetentionArePurged() {
    Tables tables = Tables.of(ledger.database(), cluster);
    expect(200, cluster.release("ml", "a", KEY, "old"));
    tables.change(
        "update ledger.idempotency_keys set created_at = now() - interval '25 hours' where cluster_id = :cluster");
    expect(200, cluster.release("ml", "a", KEY, "new"));

    new IdempotencyKeys(ledger.database().as(ServiceRole.COMMAND)).purge(Duration.ofHours(24));

    assertThat(cluster.release("ml", "a", KEY, "old").header("Idempotent-Replayed")).isNull();
    assertThat(cluster.release("ml", "a", KEY, "new").header("Idempotent-Replayed"))
        .isEqualTo("true");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 256})
  void aKeyOfTheWrongLengthIsRefused(int length) {
    JsonNode problem =
        expectProblem(
            422, "Invalid", cluster.release("ml", "a", KEY, '"' + "k".repeat(length) + '"'));

    assertThat(column(problem.get("errors"), "/field")).containsExactly(KEY);
  }
}
