package dev.shareledger.e2e.commands;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Manifests.claims;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.node;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static dev.shareledger.e2e.support.Manifests.slice;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.e2e.support.Together;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Claims that are granted all or none. */
class SeveralClaimsIT {
  private final Cluster cluster =
      Cluster.with(
          TestLedger.shared(),
          fleet(sharedGpu("gpu-0", "40Gi"))
              + node("node-b")
              + slice("node-b", 1, sharedGpu("gpu-0", "60Gi")));

  private static List<String> nodes(int status, Reply reply) {
    return column(expect(status, reply).json().get("items"), "/status/ledger/node");
  }

  @Test
  void allAreGrantedOnceInTheOrderGiven() {
    Reply first = cluster.ask("", claims("30Gi", "b", "a"), "Idempotency-Key", "k");

    assertThat(nodes(201, first)).containsExactly("node-a", "node-b");
    assertThat(column(first.json().get("items"), "/metadata/name")).containsExactly("b", "a");
    assertThat(cluster.ask("", claims("30Gi", "b", "a"), "Idempotency-Key", "k").text())
        .isEqualTo(first.text());
    assertThat(expect(200, cluster.ask("", claims("30Gi", "b", "a"))).position())
        .isEqualTo(first.position());
    assertThat(nodes(201, cluster.ask("", claims("30Gi", "a", "c"))))
        .containsExactly("node-b", "node-b");
  }

  @Test
  void oneThatDoesNotFitLeavesTheOthersNothing() {
    JsonNode problem = expectProblem(409, "NoFit", cluster.ask("", claims("40Gi", "a", "b", "c")));

    assertThat(problem.at("/refusal/claim").asString()).isEqualTo("c");
    assertThat(cluster.list("/claims")).isEmpty();
    assertThat(cluster.audit("/events?type=claim.refused")).hasSize(3);
  }

  @Test
  void theyCanBeKeptToOneNode() {
    assertThat(nodes(201, cluster.ask("sameNode=true&dryRun=true", claims("30Gi", "a", "b"))))
        .containsExactly("node-b", "node-b");
    expectProblem(409, "NoFit", cluster.ask("node=node-a", claims("30Gi", "a", "b")));
    assertThat(nodes(201, cluster.ask("node=node-b", claims("10Gi", "a", "b"))))
        .containsExactly("node-b", "node-b");
  }

  @Test
  void ofGangsThatRaceOneGetsAllAndTheOthersNothing() {
    List<Reply> replies =
        Together.run(8, i -> cluster.ask("", claims("30Gi", "g" + i + "-a", "g" + i + "-b")));

    assertThat(replies).map(Reply::status).containsOnly(201, 409).containsOnlyOnce(201);
    assertThat(cluster.claims("Allocated")).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "2,queue=true,,queue",
    "2,node=node-a&sameNode=false,,sameNode",
    "2,reason=x,*,If-Match",
    "33,sameNode=true,,body",
    "33,node=node-a,,body"
  })
  void whatDoesNotApplyToSeveralIsRefused(int count, String query, String ifMatch, String field) {
    long position = cluster.position();
    String body =
        claims("1Gi", IntStream.range(0, count).mapToObj(i -> "c" + i).toArray(String[]::new));

    Reply reply =
        ifMatch == null ? cluster.ask(query, body) : cluster.ask(query, body, "If-Match", ifMatch);

    assertThat(column(expectProblem(422, "Invalid", reply).get("errors"), "/field"))
        .containsExactly(field);
    assertThat(cluster.position()).isEqualTo(position);
  }
}
