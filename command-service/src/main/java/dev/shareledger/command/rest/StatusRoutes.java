package dev.shareledger.command.rest;

import dev.shareledger.command.relay.Relay;
import dev.shareledger.command.writer.Durability;
import dev.shareledger.command.writer.WriterStorage;
import dev.shareledger.command.writer.Writers;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.Leases;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.http.Replies;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Tells an operator who owns a cluster, and how its database and relay are doing. */
@RestController
public final class StatusRoutes {
  private static final Duration PROBE_PATIENCE = Duration.ofSeconds(2);

  /** The error says why this replica cannot take the cluster's commands, if it cannot. */
  private record Owner(
      @Nullable String replica,
      @Nullable Instant leaseUntil,
      boolean live,
      @Nullable String error) {}

  private record Status(
      String name,
      String origin,
      long position,
      Owner owner,
      Durability database,
      Relay.Status relay) {}

  private final Writers writers;
  private final WriterStorage storage;
  private final Relay relay;

  StatusRoutes(Writers writers, WriterStorage storage, Relay relay) {
    this.writers = writers;
    this.storage = storage;
    this.relay = relay;
  }

  @GetMapping("/v1/clusters/{cluster}/status")
  void status(
      @PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.AUDIT, cluster);
    Query.of(request, Set.of());
    String error = probe(cluster);
    ClusterHead head = storage.log().head(cluster).orElseThrow(() -> Problem.noCluster(cluster));
    Leases.Owner owner = storage.leases().ownerOf(head.id());
    Status status =
        new Status(
            cluster,
            head.origin(),
            head.position(),
            new Owner(owner.replica(), owner.leaseUntil(), owner.live(), error),
            Durability.of(storage.database()),
            relay.status(head));
    Replies.ok(response, head.position(), Replies.json(status));
  }

  /** Reading takes a free lease, and watching a standby must not make it the owner. */
  private @Nullable String probe(String cluster) {
    ClusterHead head = storage.log().head(cluster).orElseThrow(() -> Problem.noCluster(cluster));
    Leases.Owner last = storage.leases().ownerOf(head.id());
    if (!storage.leases().replica().equals(last.replica())) {
      return last.live() ? "Another replica owns this cluster." : null;
    }
    try {
      writers.of(cluster).read("", ClusterState::position, PROBE_PATIENCE);
      return null;
    } catch (Problem problem) {
      return problem.getMessage();
    }
  }
}
