package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.fixture.PodLab.pod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.command.VolumeCommand;
import dev.shareledger.domain.event.AttachmentChanged;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.event.VolumeEvent;
import dev.shareledger.domain.fixture.Disks;
import dev.shareledger.domain.fixture.FakeSelectors;
import dev.shareledger.domain.fixture.Fleet;
import dev.shareledger.domain.fixture.Lives;
import dev.shareledger.domain.fixture.PodLab;
import dev.shareledger.domain.inventory.ClaimTemplate;
import dev.shareledger.domain.inventory.DisruptionBudget;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.pod.Nomination;
import dev.shareledger.domain.pod.Nominees;
import dev.shareledger.domain.pod.Phase;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.volume.Attachment;
import dev.shareledger.domain.volume.VolumeLimit;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Random nominations, preemptions, volume limits and attachments. {@code -Dseeds=5000} looks
 * further.
 */
class HintPropertyTest {
  private static final int SEEDS = Integer.getInteger("seeds", 50);
  private static final int STEPS = 150;
  private static final int CPUS = 6;

  private final Set<String> seen = new TreeSet<>();
  private SplittableRandom random;
  private PodLab lab;
  private Disks disks;
  private long sequence;

  @Test
  void nothingIsGrantedTwiceKeptRoomIsKeptAndNoNominationDangles() {
    for (int seed = 0; seed < SEEDS; seed++) {
      try {
        play(seed);
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
      }
    }
    assertThat(seen)
        .as("what the random runs met")
        .containsAll(Stream.of(Nomination.Cause.values()).map(Object::toString).toList())
        .containsAll(
            Stream.of(AttachmentChanged.Step.values()).map(step -> "attachment " + step).toList())
        .contains(
            "Preempted",
            "limit expired",
            "limit refused",
            "limit restored",
            "limit recounted",
            "pod nomination.kept",
            "NominationRefused");
  }

  private void play(int seed) {
    random = new SplittableRandom(seed);
    lab = new PodLab(CPUS, CPUS, CPUS).priorities(1, 2, 3).watch("n1", "n2");
    disks = new Disks(lab.cluster);
    lab.cluster.configure(
        Map.of("volumeLimitSeconds", "400", "nodeChoice", any("first", "pack", "spread")));
    lab.cluster.apply(
        Fleet.gpus("n1", Fleet.shareable("gpu-0", "memory=8")),
        Fleet.gpus(
            "n3", Fleet.shareable("gpu-0", "memory=8"), Fleet.exclusive("gpu-1", "memory=8")),
        new ClaimTemplate("ml", "t", Map.of(), Map.of(), Fleet.claim(Fleet.gpu("memory=4"))),
        new DisruptionBudget("ml", "b", Map.of(), List.of(), "3", null));
    disks.bound("v0", "v1", "v2", "v3", "v4");
    disks.declare("n1", 2L);
    disks.declare("n2", 1L);
    for (int step = 0; step < STEPS; step++) {
      String node = any("n1", "n2", "n3");
      if (random.nextInt(4) == 0) {
        driverActs(node, "v" + random.nextInt(5));
      } else {
        othersAct("p" + random.nextInt(14), node);
      }
      assertNoChoreIsLeftOut();
    }
    lab.pass(100_000);
    lab.pass(100_000);
    assertThat(lab.cluster.replayed().image()).isEqualTo(lab.cluster.state().image());
    Auditor auditor = new Auditor();
    lab.cluster.events().forEach(auditor::check);
    assertThat(auditor.standing)
        .as("the nominations without an end")
        .containsExactlyInAnyOrderElementsOf(
            lab.cluster.state().pods().nominees().all().stream().map(Pod::uid).toList());
    assertThat(lab.cluster.state().pods().nominees().all())
        .allMatch(pod -> pod.nomination().until().isAfter(lab.cluster.now()));
  }

  private void othersAct(String name, String node) {
    PodLab.Draft draft =
        pod(name, "cpu=" + any(1, 2, 2, 3, 4, 6))
            .priority(any(1, 1, 2, 3))
            .with(pod -> pod.preemptionPolicy = any(null, null, "Never"));
    draft = any(draft, null, null) == null ? draft : draft.template("t");
    draft = any(draft, null, null) == null ? draft : draft.volumes("v" + random.nextInt(5));
    List<Pod> waiting =
        lab.cluster.state().pods().all().stream().filter(pod -> pod.berth() == null).toList();
    String nominee = waiting.isEmpty() ? name : waiting.get(random.nextInt(waiting.size())).name();
    switch (random.nextInt(20)) {
      case 0 -> lab.ask(draft);
      case 1 -> lab.apply(draft, pod(name + "b", "cpu=2").priority(3));
      case 2, 3 -> lab.delete(any(name, name + "b"), null);
      case 4, 5, 6 ->
          lab.nominate(
              nominee, node, "d" + random.nextInt(50), any("one", "other"), any(20L, 300L));
      case 7 ->
          lab.cluster.run(
              new PodCommand.WithdrawNomination("ml", nominee, Precondition.NONE, null, "one"));
      case 8, 9 ->
          lab.terminating().stream().limit(1).forEach(each -> lab.phase(each, Phase.FAILED));
      case 10 -> lab.removeShares();
      case 11 -> any(lab.cluster::restart, (Runnable) () -> lab.pass(random.nextInt(120))).run();
      case 12 ->
          lab.cluster.apply(
              new Node(
                  node,
                  Map.of(),
                  random.nextInt(3) == 0,
                  List.of(),
                  Map.of(),
                  Fleet.amounts("cpu=" + CPUS)));
      case 13 -> lab.resize(name, "cpu=" + random.nextInt(1, 5));
      default -> lab.queue(draft);
    }
  }

  private void driverActs(String node, String volume) {
    switch (random.nextInt(12)) {
      case 0, 1, 2 ->
          disks.report(
              node, random.nextInt(4), ++sequence - any(0, 0, 0, 9), any("2", "2", "2", "1"));
      case 3, 4 ->
          disks.attached(
              node,
              volume,
              any(null, null, Attachment.Failure.CAPACITY, Attachment.Failure.NETWORK));
      case 5, 6 -> disks.detach(node, volume);
      case 7 -> disks.steer(any(VolumeCommand.SteerLimits.Verb.values()), node);
      default -> disks.attach(node, volume);
    }
  }

  /** A state that has just been loaded tries everything, and must find nothing to do. */
  private void assertNoChoreIsLeftOut() {
    ClusterState loaded = ClusterState.restore(lab.cluster.state().image());
    Instant now = lab.cluster.now();
    for (Command chore = loaded.takeChore(now); chore != null; chore = loaded.takeChore(now)) {
      assertThat(
              Decider.decide(loaded, chore, new Context(now, () -> "id", new FakeSelectors()))
                  .events()
                  .stream()
                  .map(this::titleOf))
          .as(() -> "left out after " + lastEvents())
          .isEmpty();
    }
  }

  private String titleOf(Event event) {
    return Lives.nameOf(event) + " " + event.subject();
  }

  private List<String> lastEvents() {
    List<Event> events = lab.cluster.events();
    return events.stream().skip(Math.max(0, events.size() - 6)).map(this::titleOf).toList();
  }

  /** Follows the log with sums of its own. */
  private final class Auditor {
    private final Set<String> standing = new HashSet<>();
    private final Map<String, Pod> pods = new HashMap<>();
    private final Map<String, Map<String, Long>> held = new HashMap<>();
    private final Map<String, Set<String>> attached = new HashMap<>();
    private final Map<String, VolumeLimit> limits = new HashMap<>();

    void check(Event event) {
      seen.add(Lives.nameOf(event));
      if (event instanceof Charging charging) {
        charging
            .charges()
            .forEach(
                charge ->
                    held.computeIfAbsent(charge.resource(), unused -> new HashMap<>())
                        .put(charge.holder(), charge.amount().value().longValue()));
        held.keySet()
            .forEach(
                resource ->
                    assertThat(sum(resource))
                        .as(resource)
                        .isLessThanOrEqualTo(
                            resource.matches("node:.*:cpu")
                                ? CPUS
                                : resource.startsWith("capacity:")
                                    ? 8
                                    : resource.startsWith("device:") ? 1 : 110));
      }
      if (event instanceof PodChanged changed) {
        checkPod(changed.step(), changed.pod());
      } else if (event instanceof VolumeEvent changed) {
        checkVolumes(changed);
      }
    }

    private long sum(String resource) {
      return held.getOrDefault(resource, Map.of()).values().stream().mapToLong(each -> each).sum();
    }

    private void checkPod(PodChanged.Step step, Pod pod) {
      if (step == PodChanged.Step.NOMINATED) {
        assertThat(standing.add(pod.uid())).as("the last one has ended").isTrue();
        assertThat(pod.nomination().victims())
            .allMatch(victim -> victim.priority() < pod.spec().rank() && pod.spec().preempts());
      } else if (step == PodChanged.Step.NOMINATION_ENDED) {
        assertThat(standing.remove(pod.uid())).isTrue();
        seen.add(pod.nomination().end().cause().toString());
      } else if (step == PodChanged.Step.PLACED) {
        checkPlacing(pod);
      }
      Stream.ofNullable(pod.deletion()).forEach(deletion -> seen.add(deletion.cause()));
      assertThat(standing.contains(pod.uid()))
          .as("only a waiting pod is nominated")
          .isEqualTo(
              pod.nominated() != null && pod.berth() == null && step != PodChanged.Step.DELETED);
      pods.compute(pod.uid(), (uid, old) -> step == PodChanged.Step.DELETED ? null : pod);
    }

    private void checkPlacing(Pod pod) {
      boolean ownRoom =
          pod.nomination() != null
              && pod.nomination().end().cause() == Nomination.Cause.BOUND_THERE;
      long kept =
          pods.values().stream()
              .filter(
                  other ->
                      Nominees.roomOf(other) != null
                          && other.nomination().node().equals(pod.node()))
              .filter(other -> other.spec().rank() >= pod.spec().rank() + (ownRoom ? 1 : 0))
              .mapToLong(
                  other -> other.desired().of("app").requests().get("cpu").value().longValue())
              .sum();
      assertThat(sum("node:" + pod.node() + ":cpu") + kept)
          .as("with what is kept for nominees")
          .isLessThanOrEqualTo(CPUS);

      Set<String> used = new HashSet<>(attached.getOrDefault(pod.node(), Set.of()));
      pods.values().stream()
          .filter(other -> other.occupies() && other.node().equals(pod.node()))
          .forEach(other -> other.spec().volumes().forEach(volume -> used.add(volume.claimName())));
      if (pod.spec().volumes().stream().anyMatch(volume -> used.add(volume.claimName()))) {
        assertWithin(pod.node(), used.size());
      }
    }

    private void assertWithin(String node, long volumes) {
      VolumeLimit limit = limits.get(node);
      if (limit != null) {
        assertThat(limit.state()).isNotEqualTo(VolumeLimit.State.EXPIRED);
        Stream.of(limit.count(), limit.ceiling())
            .filter(Objects::nonNull)
            .forEach(bound -> assertThat(volumes).isLessThanOrEqualTo(bound));
      }
    }

    private void checkVolumes(VolumeEvent event) {
      String node = event.limit().node();
      Set<String> volumes = attached.computeIfAbsent(node, unused -> new HashSet<>());
      if (event instanceof AttachmentChanged changed
          && changed.step() == AttachmentChanged.Step.GRANTED) {
        assertThat(volumes.add(changed.attachment().volume())).isTrue();
        assertWithin(node, volumes.size());
      } else if (event instanceof AttachmentChanged changed && !changed.holds()) {
        volumes.remove(changed.attachment().volume());
      }
      assertThat(event.limit().attached()).isEqualTo(volumes.size());
      VolumeLimit before = limits.put(node, event.limit());
      if (before != null
          && before.report() != null
          && !Lives.nameOf(event).equals("limit accepted")) {
        assertThat(event.limit().report().sequence())
            .isGreaterThanOrEqualTo(before.report().sequence());
        assertThat(event.limit().allowed()).as("a reported limit is never none").isNotNull();
      }
    }
  }

  @SafeVarargs
  private <T> T any(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
