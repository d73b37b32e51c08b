package dev.shareledger.e2e.commands;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static dev.shareledger.e2e.support.Manifests.wholeGpu;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Api;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.e2e.support.Together;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RacesIT {
  private static final int CALLERS = 64;
  private final TestLedger ledger = TestLedger.shared();

  private static List<Reply> with(int status, List<Reply> replies) {
    return replies.stream().filter(reply -> reply.status() == status).toList();
  }

  @Test
  void oneCallerWinsTheLastTenGibibytes() {
    Cluster cluster = Cluster.with(ledger, fleet(sharedGpu("gpu-0", "80Gi")));
    expect(201, cluster.allocate("ml", claim("most", "70Gi")));

    List<Reply> replies =
        Together.run(CALLERS, i -> cluster.allocate("team-" + i % 4, claim("c" + i, "10Gi")));

    assertThat(with(201, replies)).hasSize(1);
    assertThat(with(409, replies)).hasSize(CALLERS - 1);
    assertThat(column(cluster.audit("/capacity"), "/capacity/memory/allocated"))
        .containsExactly("80Gi");
    assertThat(cluster.audit("/events?type=claim.refused")).hasSize(CALLERS - 1);
  }

  @Test
  void eightCallersWinEightDifferentGpus() {
    String[] gpus =
        IntStream.range(0, 8).mapToObj(i -> wholeGpu("gpu-" + i, "80Gi")).toArray(String[]::new);
    Cluster cluster = Cluster.with(ledger, fleet(gpus));

    List<Reply> replies = Together.run(CALLERS, i -> cluster.allocate("ml", claim("c" + i, "1Gi")));

    List<JsonNode> winners = with(201, replies).stream().map(Reply::json).toList();
    assertThat(column(winners, "/status/allocation/devices/results/0/device"))
        .hasSize(8)
        .doesNotHaveDuplicates();
    assertThat(with(409, replies)).hasSize(CALLERS - 8);
  }

  @Test
  void repeatsOfOneKeyMakeOneAllocation() {
    Cluster cluster = Cluster.with(ledger, fleet(sharedGpu("gpu-0", "80Gi")));
    // Each decision would make up a new name, so only the key can keep these from being granted
    // again.
    String unnamed = claim("x", "1Gi").replace("name: x", "generateName: job-");

    List<Reply> replies =
        Together.run(CALLERS, i -> cluster.allocate("ml", unnamed, "Idempotency-Key", "one"));

    assertThat(with(201, replies)).hasSize(CALLERS);
    assertThat(replies.stream().map(Reply::text).distinct()).hasSize(1);
    assertThat(replies).filteredOn(reply -> reply.header("Idempotent-Replayed") == null).hasSize(1);
    assertThat(cluster.audit("/shares")).hasSize(1);
  }

  @Test
  void repeatsOfOneClaimWithoutKeysMakeOneAllocation() {
    Cluster cluster = Cluster.with(ledger, fleet(sharedGpu("gpu-0", "80Gi")));

    List<Reply> replies = Together.run(CALLERS, i -> cluster.allocate("ml", claim("same", "1Gi")));

    assertThat(with(201, replies)).hasSize(1);
    assertThat(with(200, replies)).hasSize(CALLERS - 1);
    assertThat(replies.stream().map(Cluster::shareId).distinct()).hasSize(1);
  }

  @Test
  void aRepeatedReleaseFreesOnce() {
    Cluster cluster = Cluster.with(ledger, fleet(sharedGpu("gpu-0", "80Gi")));
    expect(201, cluster.allocate("ml", claim("stays", "70Gi")));
    expect(201, cluster.allocate("ml", claim("goes", "10Gi")));

    List<Reply> replies = Together.run(CALLERS, i -> expect(200, cluster.release("ml", "goes")));

    assertThat(column(replies.stream().map(Reply::json).toList(), "/result"))
        .containsOnlyOnce("released");
    assertThat(cluster.audit("/events?type=share.released")).hasSize(1);
    expect(409, cluster.allocate("ml", claim("twice", "11Gi")));
    expect(201, cluster.allocate("ml", claim("once", "10Gi")));
  }

  @Test
  void oneCallerCreatesACluster() {
    Api admin = ledger.admin();

    List<Reply> replies = Together.run(16, i -> admin.send("PUT", "/v1/clusters/raced", "{}"));

    assertThat(with(201, replies)).hasSize(1);
    assertThat(with(200, replies)).hasSize(15);
    assertThat(new Cluster(admin, "raced").position()).isZero();
  }
}
