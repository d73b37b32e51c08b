package dev.shareledger.e2e.commands;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Manifests.GPU_CLASS;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.claims;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.node;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static dev.shareledger.e2e.support.Manifests.slice;
import static dev.shareledger.e2e.support.Manifests.taintRule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.e2e.support.Together;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/**
 * Claims that wait. No read here waits for a grant: it must be there once its cause is answered.
 */
class QueueIT {
  private static final TestLedger LEDGER = TestLedger.shared();

  private final Cluster cluster = Cluster.with(LEDGER, fleet(sharedGpu("gpu-0", "40Gi")));
  private final Tables tables = Tables.of(LEDGER.database(), cluster);
  private final Reply holder = expect(201, cluster.allocate("ml", claim("holder", "40Gi")));

  private Reply queue(String name, String memory, String more) {
    return expect(202, cluster.ask("queue=true" + more, claim(name, memory)));
  }

  private JsonNode ledgerOf(String name) {
    return expect(200, cluster.get("/namespaces/ml/claims/" + name)).json().at("/status/ledger");
  }

  @Test
  void aClaimThatFitsDoesNotWait() {
    expect(200, cluster.release("ml", "holder"));

    expect(201, cluster.ask("queue=true&waitSeconds=5", claim("a", "40Gi")));
  }

  @Test
  void aWaitingClaimSaysWhereItStandsAndWhyItDoesNotFitNow() {
    queue("first", "40Gi", "");
    Reply second = queue("second", "30Gi", "&priority=-3&waitSeconds=600");

    JsonNode ledger = second.json().at("/status/ledger");
    assertThat(
            Stream.of(
                "/state",
                "/ahead",
                "/priority",
                "/refusal/reason",
                "/refusal/requests/0/nearest/0/shortBy"))
        .map(pointer -> ledger.at(pointer).asString())
        .containsExactly("Waiting", "1", "-3", "NoFit", "30Gi");
    assertThat(
            Duration.between(
                Instant.parse(ledger.get("since").asString()),
                Instant.parse(ledger.get("expiresAt").asString())))
        .hasMinutes(10);
    assertThat(second.json().at("/status").has("allocation")).isFalse();

    expect(200, cluster.release("ml", "first"));
    expect(200, cluster.apply(slice("node-a", 2, sharedGpu("gpu-0", "60Gi"))));
    assertThat(ledgerOf("second").get("ahead").asInt()).isZero();
    assertThat(ledgerOf("second").at("/refusal/requests/0/nearest/0/shortBy").asString())
        .isEqualTo("10Gi");
  }

  @Test
  void roomGoesByPriorityAndThenByAge() {
    queue("low", "40Gi", "&priority=-1");
    queue("old", "40Gi", "");
    queue("young", "40Gi", "");
    queue("urgent", "40Gi", "&priority=2147483647");

    String leaving = "holder";
    for (String next : List.of("urgent", "old", "young", "low")) {
      expect(200, cluster.release("ml", leaving));
      assertThat(cluster.claims("Allocated")).containsExactly(next);
      leaving = next;
    }
  }

  @Test
  void aGrantIsTheLedgersOwnCommandRightAfterTheReleaseThatMadeRoom() {
    Reply queued = queue("a", "40Gi", "");

    long released = expect(200, cluster.release("ml", "holder")).position();

    JsonNode claim = cluster.get("/namespaces/ml/claims/a").json();
    assertThat(claim.at("/metadata/resourceVersion").asLong()).isEqualTo(released + 1);
    assertThat(claim.at("/metadata/uid")).isEqualTo(queued.json().at("/metadata/uid"));
    List<JsonNode> events = cluster.audit("/events?claim=a");
    assertThat(column(events, "/actor")).containsExactly("admin", "system:shareledger");
    assertThat(events.get(1).at("/data/queuedAt").asLong()).isEqualTo(queued.position());
    assertThat(
            tables.number(
                "select count(*) from ledger.events where cluster_id = :cluster and ends_command and position >= "
                    + released))
        .isEqualTo(2);
  }

  @Test
  void noLaterCommandTakesTheRoomThatAReleaseHasMade() {
    queue("patient", "40Gi", "");

    List<Reply> replies =
        Together.run(
            16,
            i ->
                i == 8
                    ? cluster.release("ml", "holder")
                    : cluster.allocate("ml", claim("late-" + i, "40Gi")));

    assertThat(replies).map(Reply::status).containsOnly(200, 409);
    assertThat(cluster.claims("Allocated")).containsExactly("patient");
  }

  @Test
  void newDevicesAThawALiftedTaintAndANewClassEachWakeTheQueue() {
    queue("for-a-node", "40Gi", "");
    expect(200, cluster.apply(node("node-b") + slice("node-b", 1, sharedGpu("gpu-0", "43Gi"))));
    assertThat(ledgerOf("for-a-node").get("node").asString()).isEqualTo("node-b");

    expect(200, cluster.send("PUT", "/freeze", null));
    queue("for-a-thaw", "1Gi", "");
    expect(200, cluster.send("DELETE", "/freeze", null));

    expect(200, cluster.apply(taintRule("repair", "node-b")));
    queue("for-a-repair", "1Gi", "");
    expect(200, cluster.send("DELETE", "/devicetaintrules/repair", null));

    expect(
        202,
        cluster.ask("queue=true", claim("for-a-class", "1Gi").replace("Name: gpu", "Name: later")));
    expect(200, cluster.apply(GPU_CLASS.replace("name: gpu", "name: later")));

    assertThat(cluster.claims("Allocated"))
        .containsExactly("for-a-class", "for-a-node", "for-a-repair", "for-a-thaw", "holder");
  }

  @Test
  void failedTriesAndRepeatsRecordNothing() {
    long queued = queue("a", "40Gi", "").position();

    for (int generation = 2; generation < 5; generation++) {
      expect(
          200,
          cluster.apply(slice("node-a", generation, sharedGpu("gpu-0", 40 + generation + "Gi"))));
      ledgerOf("a");
      queue("a", "40Gi", "");
    }
    expect(202, cluster.ask("queue=true&dryRun=true", claim("b", "40Gi")));

    assertThat(cluster.position()).isEqualTo(queued + 3);
    assertThat(cluster.claims("Waiting")).containsExactly("a");
  }

  @Test
  void aWithdrawnClaimIsNeverGranted() {
    String uid = queue("a", "40Gi", "").json().at("/metadata/uid").asString();

    expect(412, cluster.release("ml", "a?uid=other"));
    JsonNode answer = expect(200, cluster.release("ml", "a?uid=" + uid)).json();
    expect(200, cluster.release("ml", "holder"));

    assertThat(answer.get("result").asString()).isEqualTo("withdrawn");
    assertThat(cluster.list("/claims")).isEmpty();
    assertThat(cluster.release("ml", "a").json().get("result").asString()).isEqualTo("absent");
  }

  @Test
  void aWaitEndsAlthoughNoRequestArrives() {
    queue("patient", "40Gi", "");
    long queued = queue("brief", "40Gi", "&waitSeconds=1").position();

    eventually(() -> assertThat(tables.eventsFrom(queued + 1)).hasSize(1));

    JsonNode event = cluster.audit("/events?claim=brief").get(1);
    assertThat(column(List.of(event), "/data/cause")).containsExactly("Expired");
    assertThat(column(List.of(event), "/actor")).containsExactly("system:shareledger");
    assertThat(cluster.claims("Waiting")).containsExactly("patient");
    assertThat(tables.number("select count(due_at) from ledger.clusters where id = :cluster"))
        .isZero();
  }

  @Test
  void aRetryGetsTheFirstAnswerAlsoOnceTheClaimIsGrantedAndGone() {
    Reply first =
        expect(202, cluster.ask("queue=true", claim("a", "40Gi"), "Idempotency-Key", "k"));
    expect(200, cluster.release("ml", "holder"));
    expect(200, cluster.ask("queue=true", claim("a", "40Gi")));
    expect(200, cluster.release("ml", "a"));

    Reply again =
        expect(202, cluster.ask("queue=true", claim("a", "40Gi"), "Idempotency-Key", "k"));

    assertThat(again.text()).isEqualTo(first.text());
    assertThat(cluster.list("/claims")).isEmpty();
  }

  @Test
  void manyThatRaceForOneDeviceGetItOneAtATimeInTheOrderOfTheLog() {
    List<Reply> queued = new ArrayList<>(Together.run(24, i -> queue("c-" + i, "40Gi", "")));
    queued.sort(
        Comparator.comparing(reply -> reply.json().at("/metadata/resourceVersion").asLong()));

    String leaving = holder.json().at("/metadata/name").asString();
    for (Reply next : queued) {
      String name = leaving;
      Together.run(3, i -> expect(200, cluster.release("ml", name)));
      leaving = next.json().at("/metadata/name").asString();
      assertThat(cluster.claims("Allocated")).containsExactly(leaving);
    }
  }

  @Test
  void smallClaimsCannotPassALargeOneForEver() {
    expect(200, cluster.send("PUT", "", "{settings: {queueOvertakes: 2}}"));
    expect(200, cluster.release("ml", "holder"));
    expect(201, cluster.allocate("ml", claim("small-0", "10Gi")));
    queue("large", "40Gi", "");

    int passed = 0;
    while (passed < 10
        && cluster.allocate("ml", claim("small-" + (passed + 1), "10Gi")).status() == 201) {
      expect(200, cluster.release("ml", "small-" + passed++));
    }

    assertThat(passed).isEqualTo(2);
    assertThat(ledgerOf("large").at("/earmark/node").asString()).isEqualTo("node-a");
    expect(200, cluster.release("ml", "small-2"));
    assertThat(cluster.claims("Allocated")).containsExactly("large");
  }

  @Test
  void aGrantThatIsTooLargeToRecordDoesNotStopTheQueue() {
    String config =
        "{opaque: {driver: gpu.example.com, parameters: {pad: " + "x".repeat(10_000) + "}}}";
    String configs = "config: [" + String.join(",\n      ", Collections.nCopies(32, config)) + "]";
    expect(
        202,
        cluster.ask(
            "queue=true",
            claim("bulky", "40Gi")
                .replace("    requests:\n", "    " + configs + "\n    requests:\n")));
    queue("plain", "40Gi", "");

    expect(200, cluster.release("ml", "holder"));

    assertThat(column(cluster.list("/claims"), "/status/ledger/state"))
        .containsExactly("Allocated");
    assertThat(cluster.audit("/events?claim=bulky").get(1).at("/data/cause").asString())
        .isEqualTo("TooLarge");
  }

  @Test
  void listsHoldEveryStateInNameOrderAndCanBeNarrowedToOne() {
    expect(200, cluster.send("POST", "/apply?namespace=ml", claims("1Gi", "a", "c", "x")));
    queue("b", "1Gi", "");
    queue("y", "1Gi", "");

    assertThat(column(cluster.list("/claims?limit=2"), "/metadata/name"))
        .containsExactly("a", "b", "c", "holder", "x", "y");
    Map.of(
            "Allocated",
            List.of("holder"),
            "Waiting",
            List.of("b", "y"),
            "Pending",
            List.of("a", "c", "x"))
        .forEach(
            (state, names) ->
                assertThat(
                        column(
                            cluster.list("/namespaces/ml/claims?limit=1&state=" + state),
                            "/metadata/name"))
                    .isEqualTo(names));
  }
}
