package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodView;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.node.Watch;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.GroupHold;
import dev.shareledger.domain.pod.NodeUse;
import dev.shareledger.domain.pod.Nomination;
import dev.shareledger.domain.pod.Nominees;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Pods;
import dev.shareledger.domain.pod.Roster;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.workload.Sums;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pods of a {@link Script}: each as it will stand, and what they will take of their nodes. */
final class PodScript {
  private final Script script;
  private final Pods stored;
  private final SortedMap<String, Optional<Pod>> changed = new TreeMap<>();
  private final Map<String, NodeUse> uses = new HashMap<>();
  private final Map<String, Claim> granted = new HashMap<>();
  private final Set<String> renominated = new TreeSet<>();
  private final Map<String, Roster> rosters = new HashMap<>();
  private final QuotaCheck quotas;

  PodScript(Script script) {
    this.script = script;
    this.stored = script.state().pods();
    this.quotas = new QuotaCheck(script.state());
  }

  QuotaCheck quotas() {
    return quotas;
  }

  @Nullable Pod find(String key) {
    Optional<Pod> pod = changed.get(key);
    return pod == null ? stored.find(key) : pod.orElse(null);
  }

  NodeUse useOf(String node) {
    NodeUse use = uses.get(node);
    return use == null ? stored.useOf(node) : use;
  }

  List<Pod> onNode(String node) {
    return latest(stored.onNode(node), pod -> node.equals(pod.node()));
  }

  Roster rosterOf(String node) {
    return uses.containsKey(node)
        ? rosters.computeIfAbsent(node, unused -> new Roster(onNode(node)))
        : stored.rosterOf(node);
  }

  /** The unfinished pods on nodes that use a PersistentVolumeClaim. */
  List<Pod> mounting(String namespace, String claim) {
    return latest(
        stored.mounting(namespace, claim),
        pod ->
            pod.namespace().equals(namespace)
                && pod.mounts().stream().anyMatch(mount -> claim.equals(mount.claim())));
  }

  /** Whether this script has made, changed or ended a pod's nomination. */
  boolean isRenominated(Pod pod) {
    return renominated.contains(pod.key());
  }

  /** Those of them whose nominations stand. */
  Stream<Pod> renominated() {
    return renominated.stream()
        .map(this::find)
        .filter(pod -> pod != null && pod.nominated() != null);
  }

  Stream<Pod> nominees() {
    return Stream.concat(
        stored.nominees().all().stream().filter(pod -> !isRenominated(pod)), renominated());
  }

  List<Pod> nomineesOn(String node) {
    Collection<Pod> before = stored.nominees().on(node);
    if (renominated.isEmpty()) {
      return List.copyOf(before);
    }
    return Stream.concat(
            before.stream().filter(pod -> !isRenominated(pod)),
            renominated().filter(pod -> node.equals(requireNonNull(pod.nomination()).node())))
        .toList();
  }

  /** What is kept on a node for the nominees that outrank a pod. */
  List<Nomination.Room> roomsAheadOf(Pod pod, String node) {
    List<Pod> nominees = nomineesOn(node);
    return nominees.isEmpty()
        ? List.of()
        : nominees.stream()
            .filter(nominee -> Nominees.outranks(nominee, pod))
            .map(Nominees::roomOf)
            .filter(Objects::nonNull)
            .toList();
  }

  /**
   * What a pod must leave free of a node, beyond its charges. On its own nominated node that is
   * less by the deferred growth which waits behind it, or each would wait for the other.
   */
  Map<String, Quantity> keptFrom(Pod pod, String node) {
    Map<String, Quantity> kept = Map.of();
    for (Nomination.Room room : roomsAheadOf(pod, node)) {
      kept = Sums.plus(kept, room.resources());
    }
    if (Nominees.roomOf(pod) != null && node.equals(requireNonNull(pod.nomination()).node())) {
      for (Pod growing :
          latest(
              stored.pendingOn(node),
              each -> node.equals(each.node()) && Nominees.outranks(pod, each))) {
        kept = Sums.minus(kept, growing.use().awaited());
      }
    }
    return kept;
  }

  /** The unfinished pods that use this very claim. */
  List<Pod> usersOf(Claim claim) {
    return latest(
        stored.usersOf(claim.namespace(), claim.name()), pod -> useIn(pod, claim) != null);
  }

  static Berth.@Nullable Use useIn(Pod pod, Claim claim) {
    Berth berth = pod.berth();
    return berth == null || !pod.namespace().equals(claim.namespace())
        ? null
        : berth.claims().stream()
            .filter(use -> use.claim().equals(claim.name()) && use.uid().equals(claim.uid()))
            .findFirst()
            .orElse(null);
  }

  /** How pods or a group hold a claim; null if none does. */
  Berth.@Nullable Use useOf(Claim claim) {
    GroupHold hold = stored.holdOn(claim.namespace(), claim.name());
    if (hold != null) {
      return hold.use();
    }
    return usersOf(claim).stream().findFirst().map(pod -> useIn(pod, claim)).orElse(null);
  }

  private List<Pod> latest(Collection<Pod> before, Predicate<Pod> wanted) {
    return Stream.concat(
            before.stream().filter(pod -> !changed.containsKey(pod.key())),
            changed.values().stream().flatMap(Optional::stream))
        .filter(pod -> pod.occupies() && wanted.test(pod))
        .toList();
  }

  /** The allocation that a claim's name will stand for. */
  @Nullable Claim claim(String namespace, String name) {
    Claim fresh = granted.get(Claims.key(namespace, name));
    Claim claim = fresh != null ? fresh : script.state().claims().find(namespace, name);
    return claim == null || !script.latest(claim).stands() ? null : script.latest(claim);
  }

  Claim grant(ShareAllocated event) {
    Claim claim = event.toClaim(script.next());
    granted.put(Claims.key(claim.namespace(), claim.name()), claim);
    script.record(event);
    return claim;
  }

  Pod record(PodChanged.Step step, Pod pod) {
    return record(step, pod, null, Charging.Basis.DECIDED);
  }

  /** Returns the pod with its version. */
  Pod record(PodChanged.Step step, Pod pod, @Nullable Refusal refusal, Charging.Basis basis) {
    boolean gone = step == PodChanged.Step.DELETED;
    Pod old = find(pod.key());
    boolean outdates =
        old != null && old.nominated() != null && (gone || !old.desired().equals(pod.desired()));
    Pod before =
        outdates
            ? Nominations.end(
                script,
                requireNonNull(old),
                Nomination.Cause.STALE,
                gone ? "the pod was deleted" : "the pod was resized",
                null)
            : old;
    Pod after =
        pod.edit(
            next -> {
              next.version = script.next().position();
              next.nomination = outdates ? requireNonNull(before).nomination() : next.nomination;
            });
    if (!Objects.equals(after.nomination(), before == null ? null : before.nomination())) {
      renominated.add(after.key());
    }
    String node = after.node();
    if (node != null) {
      rosters.remove(node);
      uses.put(
          node,
          useOf(node)
              .minus(before == null ? NodeUse.NONE : before.use())
              .plus(gone ? NodeUse.NONE : after.use()));
    }
    changed.put(after.key(), gone ? Optional.empty() : Optional.of(after));
    script.record(PodChanged.of(step, before, after, refusal, basis));
    return after;
  }

  PodView viewOf(Pod pod, Outcome.@Nullable Refused why) {
    Berth berth = pod.berth();
    List<Claim> claims = new ArrayList<>();
    for (Berth.Use use : berth == null || !pod.occupies() ? List.<Berth.Use>of() : berth.claims()) {
      Claim claim = claim(pod.namespace(), use.claim());
      if (claim != null && claim.uid().equals(use.uid())) {
        claims.add(claim);
      }
    }
    Watch watch = berth == null ? null : script.state().watches().find(berth.node());
    return new PodView(
        pod,
        claims,
        pod.occupies() && watch != null && watch.state() == Watch.State.LOST,
        why,
        victimsOf(pod));
  }

  /** As they were before this script, which may have removed them. */
  private List<Pod> victimsOf(Pod pod) {
    Nomination nomination = pod.nominated();
    return nomination == null || nomination.victims().isEmpty()
        ? List.of()
        : stored.onNode(nomination.node()).stream().filter(nomination::evicts).toList();
  }

  /** Whether someone on its node will say what has become of a pod. */
  boolean isHeard(Pod pod) {
    return pod.observedGeneration() > 0 || script.state().watches().isWatched(pod.node());
  }
}
