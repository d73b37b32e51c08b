package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.mirror.Anomaly;
import dev.shareledger.domain.mirror.ClaimUsers;
import dev.shareledger.domain.mirror.Feed;
import dev.shareledger.domain.mirror.Mirror;
import dev.shareledger.domain.mirror.ObjectRef;
import dev.shareledger.domain.node.Watch;
import dev.shareledger.domain.pod.Nomination;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Sizing;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.workload.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What seems to be wrong with a mirrored claim or pod. Another watch may yet explain it. */
final class Suspicions {
  /**
   * An anomaly, if it lasts.
   *
   * @param since null if Kubernetes does not say
   * @param allowed for how long after that it is as it should be
   */
  record Suspicion(
      Anomaly.Kind kind,
      String detail,
      Map<String, String> facts,
      @Nullable Instant since,
      Duration allowed) {}

  private static final int MAX_NAMED = 4;

  private final ClusterState state;
  private final Mirror mirror;
  private final Feed feed;

  Suspicions(ClusterState state, Feed feed) {
    this.state = state;
    this.mirror = state.mirrorBook().mirror();
    this.feed = feed;
  }

  /** False for most pods, of which nothing can be suspected. */
  static boolean mayConcern(Pod pod) {
    return pod.nominated() != null
        || pod.sizing().pending() != null
        || pod.sizing().progress() != null
        || !pluginDevices(pod).isEmpty();
  }

  private static SortedMap<String, Quantity> pluginDevices(Pod pod) {
    SortedMap<String, Quantity> held = new TreeMap<>(pod.use().held());
    held.keySet().removeIf(name -> !Resources.isExtended(name));
    return held;
  }

  /** Whether Kubernetes has lost touch with a node, or no longer has it. */
  boolean isDead(@Nullable String node) {
    if (node == null) {
      return false;
    }
    String kind = Kind.NODE.toString();
    return state.watches().find(node) != null
        || (feed.covers(kind)
            && state.inventory().find(Kind.NODE, node) == null
            && isReadable(new ObjectRef(kind, node)));
  }

  private boolean isReadable(ObjectRef object) {
    return mirror.find(object, Anomaly.Kind.UNREADABLE) == null;
  }

  List<Suspicion> of(Claim claim) {
    // Where claims are not mirrored, this one may be long gone.
    return Stream.of(feed.covers(ObjectRef.CLAIM) ? leak(claim) : null, negative(claim))
        .filter(Objects::nonNull)
        .toList();
  }

  private @Nullable Suspicion leak(Claim claim) {
    ClaimUsers users = mirror.usersOf(claim.namespace(), claim.name());
    List<ClaimUsers.User> gone =
        feed.covers(ObjectRef.POD)
            ? users.pods().stream().filter(user -> isGone(claim.namespace(), user)).toList()
            : List.of();
    boolean abandoned = users.deletedAt() != null && users.reservedFor().isEmpty();
    if (gone.isEmpty() && !abandoned) {
      return null;
    }
    Map<String, String> facts = factsOf(claim);
    gone.stream()
        .findFirst()
        .ifPresent(user -> facts.putAll(Map.of("pod", user.name(), "podUid", user.uid())));
    facts.put(
        "blocker",
        gone.isEmpty()
            ? "Kubernetes has not deallocated it."
            : "Kubernetes has not removed the reservation.");
    String names =
        gone.stream().limit(MAX_NAMED).map(ClaimUsers.User::name).collect(Collectors.joining(", "))
            + (gone.size() > MAX_NAMED ? " and more" : "");
    String holders =
        gone.isEmpty()
            ? "nobody"
            : gone.size() == 1
                ? "pod " + names + ", which is gone"
                : "pods " + names + ", which are gone";
    return new Suspicion(
        Anomaly.Kind.LEAK,
        Gate.title(claim.namespace(), claim.name())
            + (users.deletedAt() == null ? "" : " is being deleted, but")
            + " still holds "
            + devicesOf(claim)
            + " for "
            + holders
            + ".",
        facts,
        users.deletedAt(),
        Duration.ZERO);
  }

  private boolean isGone(String namespace, ClaimUsers.User user) {
    Pod pod = state.pods().find(namespace, user.name());
    return (pod == null || !pod.uid().equals(user.uid()) || pod.phase().finished())
        && isReadable(ObjectRef.ofPod(namespace, user.name()));
  }

  private static String devicesOf(Claim claim) {
    return (claim.shares().size() == 1
            ? claim.shares().get(0).device()
            : claim.shares().size() + " devices")
        + (claim.node() == null ? "" : " on " + claim.node());
  }

  private static Map<String, String> factsOf(Claim claim) {
    Map<String, String> facts = new HashMap<>(Map.of("claim", claim.name()));
    facts.compute("node", (unused, none) -> claim.node());
    claim.shares().stream()
        .findFirst()
        .ifPresent(
            share ->
                facts.putAll(
                    Map.of(
                        "shareId",
                        share.id(),
                        "driver",
                        share.driver(),
                        "pool",
                        share.pool(),
                        "device",
                        share.device())));
    return facts;
  }

  private static @Nullable Suspicion negative(Claim claim) {
    return claim.shares().stream()
        .flatMap(share -> share.requested().entrySet().stream())
        .filter(amount -> amount.getValue().signum() < 0)
        .findFirst()
        .map(
            amount -> {
              Map<String, String> facts = factsOf(claim);
              facts.put("capacity", amount.getKey());
              return new Suspicion(
                  Anomaly.Kind.NEGATIVE_AMOUNT,
                  Gate.title(claim.namespace(), claim.name())
                      + " was given "
                      + amount.getValue()
                      + " of "
                      + amount.getKey()
                      + " on "
                      + devicesOf(claim)
                      + ". Kubernetes takes that for room; the ledger charges nothing.",
                  facts,
                  null,
                  Duration.ZERO);
            })
        .orElse(null);
  }

  List<Suspicion> of(Pod pod) {
    List<Suspicion> found = new ArrayList<>();
    if (pod.phase().finished()) {
      return found;
    }
    String title = PodDecider.title(pod.namespace(), pod.name());
    Duration allowed = Duration.ofSeconds(ClusterSettings.stuckSeconds(state.settings()));
    Nomination nomination = pod.nominated();
    if (nomination != null) {
      found.add(
          new Suspicion(
              Anomaly.Kind.NOMINATION_STUCK,
              title + " is nominated to " + nomination.node() + ", and still waits.",
              facts(
                  pod,
                  nomination.node(),
                  "Kubernetes has neither bound it nor cleared the nomination."),
              nomination.at(),
              allowed));
    }
    String node = pod.node();
    if (node == null) {
      return found;
    }
    Sizing.Pending pending = pod.sizing().pending();
    Sizing.Progress progress = pod.sizing().progress();
    if (pending != null) {
      found.add(
          new Suspicion(
              Anomaly.Kind.RESIZE_STUCK,
              title + " on " + node + " has a resize that is " + pending.reason() + ".",
              facts(pod, node, pending.message()),
              pending.since(),
              allowed));
    } else if (progress != null) {
      found.add(
          new Suspicion(
              Anomaly.Kind.RESIZE_STUCK,
              title + " on " + node + " has a resize in progress.",
              facts(
                  pod,
                  node,
                  requireNonNullElse(progress.message(), "Its node has not reported it complete.")),
              progress.since(),
              allowed));
    }
    if (isDead(node) && !pluginDevices(pod).isEmpty()) {
      found.add(stranded(pod, title, node));
    }
    return found;
  }

  private Suspicion stranded(Pod pod, String title, String node) {
    String devices =
        pluginDevices(pod).entrySet().stream()
            .map(each -> each.getValue() + " of " + each.getKey())
            .collect(Collectors.joining(", "));
    return new Suspicion(
        Anomaly.Kind.STRANDED,
        title + " holds " + devices + " on " + node + ", which is lost.",
        facts(pod, node, "The node has not returned, and Kubernetes has not removed the pod."),
        lostSince(node),
        Duration.ZERO);
  }

  /** Null for a node that is not there at all. */
  @Nullable Instant lostSince(String node) {
    Watch watch = state.watches().find(node);
    return watch == null ? null : watch.since();
  }

  private static Map<String, String> facts(Pod pod, String node, String blocker) {
    return Map.of("pod", pod.name(), "node", node, "blocker", blocker);
  }
}
