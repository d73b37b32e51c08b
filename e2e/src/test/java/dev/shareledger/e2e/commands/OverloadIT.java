package dev.shareledger.e2e.commands;

import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.e2e.support.Together;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;

class OverloadIT {
  private static final int TENANT_LIMIT = 256;
  private static final int EXCESS = 20;

  @Test
  void aTenantPastItsQueueIsRefusedAtOnceAndOthersAreNot() throws Exception {
    TestLedger ledger = TestLedger.shared();
    Cluster cluster = Cluster.with(ledger, fleet(sharedGpu("gpu-0", "1000Gi")));
    Queue<Reply> answered = new ConcurrentLinkedQueue<>();
    CompletableFuture<List<Boolean>> flood;
    CompletableFuture<Reply> other;

    // While the head row is locked nothing can commit, so the queue fills.
    try (Connection lock = ledger.database().asOwner().getConnection();
        Statement statement = lock.createStatement()) {
      lock.setAutoCommit(false);
      statement.execute(
          "select from ledger.clusters where name = '" + cluster.name() + "' for update");
      flood =
          CompletableFuture.supplyAsync(
              () ->
                  Together.run(
                      TENANT_LIMIT + EXCESS,
                      i -> answered.add(cluster.allocate("flood", claim("c" + i, "1Gi")))));
      eventually(() -> assertThat(answered).hasSize(EXCESS));
      for (Reply reply : answered) {
        expectProblem(429, "Overloaded", reply);
        assertThat(reply.header("Retry-After")).isNotNull();
      }
      other =
          CompletableFuture.supplyAsync(
              () -> cluster.allocate("quiet", claim("a", "1Gi")), task -> new Thread(task).start());
    }

    flood.get();
    expect(201, other.get());
    assertThat(answered).filteredOn(reply -> reply.status() == 201).hasSize(TENANT_LIMIT);
    assertThat(cluster.list("/namespaces/flood/claims")).hasSize(TENANT_LIMIT);
  }
}
