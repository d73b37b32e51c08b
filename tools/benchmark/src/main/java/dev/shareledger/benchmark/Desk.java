package dev.shareledger.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.cluster.Decider;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.command.Terms;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Pods;
import dev.shareledger.domain.workload.PodDraft;
import dev.shareledger.ledger.format.EventData;
import dev.shareledger.manifests.Entry;
import dev.shareledger.manifests.ManifestReader;
import dev.shareledger.manifests.cel.CelSelectors;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/**
 * A cluster in this process, on which commands do all that they do on a writer's thread, except to
 * wait for a commit.
 */
final class Desk {
  static final String TENANT = "bench";

  private final CelSelectors selectors = new CelSelectors();
  private final ManifestReader reader = new ManifestReader(selectors);
  private final ClusterState state = new ClusterState();
  private final Context context =
      new Context(Instant.EPOCH, () -> UUID.randomUUID().toString(), selectors);
  private final List<Event> recorded = new ArrayList<>();
  private int claims;
  private int eventBytes;
  private long decidingNanos;

  Desk() {
    this(Map.of());
  }

  Desk(Map<String, String> settings) {
    run(new Command.CreateCluster(Precondition.NONE, settings));
  }

  void apply(String manifests) {
    List<Entry> entries = reader.readObjects(manifests.getBytes(UTF_8), TENANT);
    Outcome outcome =
        run(
            new Command.ApplyObjects(
                entries.stream().map(Entry::manifest).filter(Objects::nonNull).toList(),
                entries.stream().map(Entry::claim).filter(Objects::nonNull).toList(),
                Precondition.NONE));
    if (!(outcome instanceof Outcome.Applied)) {
      throw new IllegalStateException("the fleet was not applied: " + outcome);
    }
  }

  /** A command under a new name, for the content of a claim's {@code spec.devices}. */
  Command.AllocateClaim claim(String devices, Terms terms) {
    String text =
        "{apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: c%d}, spec: {devices: {%s}}}"
            .formatted(claims++, devices);
    return new Command.AllocateClaim(
        reader.readClaims(text.getBytes(UTF_8), TENANT, () -> "").claims().get(0),
        Precondition.NONE,
        terms);
  }

  static Command release(String name) {
    return new Command.ReleaseClaim(TENANT, name, Precondition.NONE);
  }

  /** Decides, serialises and applies a command, and then the chores that it brings. */
  Outcome run(Command command) {
    recorded.clear();
    decidingNanos = 0;
    return carryOut(command);
  }

  /** How long the newest command and its chores took to decide. */
  long decidingNanos() {
    return decidingNanos;
  }

  /** Reads a pod that is to be placed. */
  PodDraft pod(String manifest) {
    return reader.readPod(manifest.getBytes(UTF_8), TENANT, () -> "");
  }

  private Outcome carryOut(Command command) {
    long start = System.nanoTime();
    Decision decision = Decider.decide(state, command, context);
    decidingNanos += System.nanoTime() - start;
    for (Event event : decision.events()) {
      eventBytes = EventData.of(event).json().length;
      state.apply(event, state.next(context.now()));
      recorded.add(event);
    }
    Command chore = state.takeChore(context.now());
    if (chore != null) {
      carryOut(chore);
    }
    return decision.outcome();
  }

  /** The events of the newest command and of its chores. */
  List<Event> recorded() {
    return List.copyOf(recorded);
  }

  /** The pods that took this step in the newest command or its chores. */
  List<Pod> podsThatTook(PodChanged.Step step) {
    return recorded.stream()
        .filter(PodChanged.class::isInstance)
        .map(PodChanged.class::cast)
        .filter(event -> event.step() == step)
        .map(PodChanged::pod)
        .toList();
  }

  Pods pods() {
    return state.pods();
  }

  DeviceUsage usageOf(DeviceId device) {
    return state.claims().usageOf(device);
  }

  /** The size of the newest event's data. */
  int eventBytes() {
    return eventBytes;
  }
}
