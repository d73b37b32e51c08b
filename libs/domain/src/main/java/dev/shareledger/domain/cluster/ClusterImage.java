package dev.shareledger.domain.cluster;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.command.ClusterInfo;
import dev.shareledger.domain.freeze.Freeze;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.mirror.Anomaly;
import dev.shareledger.domain.mirror.ClaimUsers;
import dev.shareledger.domain.mirror.Feed;
import dev.shareledger.domain.node.Brake;
import dev.shareledger.domain.node.Orphan;
import dev.shareledger.domain.node.Watch;
import dev.shareledger.domain.pod.GroupHold;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.rollout.Rollout;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.domain.volume.Attachment;
import dev.shareledger.domain.volume.VolumeLimit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All of a cluster's state, as immutable values that any thread may read.
 *
 * @param last the newest event that it includes
 */
public record ClusterImage(
    Stamp last,
    ClusterInfo info,
    List<Stored<?>> objects,
    List<Claim> claims,
    List<Freeze> freezes,
    List<PendingClaim> pending,
    Nodes nodes,
    Workloads workloads,
    Storage storage,
    Mirrored mirrored) {

  /** What only a mirror has. */
  public record Mirrored(@Nullable Feed feed, List<ClaimUsers> users, List<Anomaly> anomalies) {
    public Mirrored {
      users = List.copyOf(users);
      anomalies = List.copyOf(anomalies);
    }
  }

  public ClusterImage(
      Stamp last,
      ClusterInfo info,
      List<Stored<?>> objects,
      List<Claim> claims,
      List<Freeze> freezes,
      List<PendingClaim> pending,
      Nodes nodes,
      Workloads workloads,
      Storage storage) {
    this(
        last,
        info,
        objects,
        claims,
        freezes,
        pending,
        nodes,
        workloads,
        storage,
        new Mirrored(null, List.of(), List.of()));
  }

  /** The volume limits of nodes, and what is attached. */
  public record Storage(List<VolumeLimit> limits, List<Attachment> attachments) {
    public Storage {
      limits = List.copyOf(limits);
      attachments = List.copyOf(attachments);
    }
  }

  /** The pods, the claims that their groups hold, and the rollouts. */
  public record Workloads(List<Pod> pods, List<GroupHold> holds, List<Rollout> rollouts) {
    public Workloads {
      pods = List.copyOf(pods);
      holds = List.copyOf(holds);
      rollouts = List.copyOf(rollouts);
    }
  }

  public ClusterImage(
      Stamp last,
      ClusterInfo info,
      List<Stored<?>> objects,
      List<Claim> claims,
      List<Freeze> freezes,
      List<PendingClaim> pending,
      Nodes nodes) {
    this(
        last,
        info,
        objects,
        claims,
        freezes,
        pending,
        nodes,
        new Workloads(List.of(), List.of(), List.of()),
        new Storage(List.of(), List.of()));
  }

  /** What is known of nodes besides their manifests. */
  public record Nodes(List<Watch> watches, List<Orphan> orphans, @Nullable Brake brake) {
    public Nodes {
      watches = List.copyOf(watches);
      orphans = List.copyOf(orphans);
    }
  }

  public ClusterImage(
      Stamp last,
      ClusterInfo info,
      List<Stored<?>> objects,
      List<Claim> claims,
      List<Freeze> freezes,
      List<PendingClaim> pending) {
    this(last, info, objects, claims, freezes, pending, new Nodes(List.of(), List.of(), null));
  }

  public ClusterImage {
    objects = List.copyOf(objects);
    claims = List.copyOf(claims);
    freezes = List.copyOf(freezes);
    pending = List.copyOf(pending);
  }
}
