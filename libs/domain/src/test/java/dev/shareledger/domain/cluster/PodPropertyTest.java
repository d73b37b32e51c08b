package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.fixture.PodLab.pod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.command.ClaimManifest;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.fixture.Fleet;
import dev.shareledger.domain.fixture.Lives;
import dev.shareledger.domain.fixture.PodLab;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.ClaimTemplate;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.PodGroup;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Sizing;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.rollout.RolloutSpec;
import dev.shareledger.domain.workload.PodClaim;
import dev.shareledger.domain.workload.Sizes;
import dev.shareledger.domain.workload.Sums;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Random pods, resizes and rollouts, held against what the nodes really have set. {@code
 * -Dseeds=5000} looks further.
 */
class PodPropertyTest {
  private static final int SEEDS = Integer.getInteger("seeds", 80);
  private static final int STEPS = 160;
  private static final Map<String, Quantity> NODE = Fleet.amounts("cpu=8", "memory=30");

  private final Set<String> seen = new TreeSet<>();
  private final Set<String> forced = new HashSet<>();
  private SplittableRandom random;
  private PodLab lab;
  private List<ModelKubelet> kubelets;

  @Test
  void whatNodesHaveSetIsAlwaysChargedAndNeverExceedsThem() {
    for (int seed = 0; seed < SEEDS; seed++) {
      try {
        play(seed);
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
      }
    }
    assertThat(seen)
        .as("what the random runs met")
        .containsAll(
            Stream.of(PodChanged.Step.values())
                .filter(step -> !step.toString().matches("relabelled|updated|nominat.*|volumes.*"))
                .map(step -> "pod " + step)
                .toList())
        .contains("ended Unreserved", "ClaimApplied", "RolloutChanged");
  }

  private void play(int seed) {
    random = new SplittableRandom(seed);
    lab = new PodLab();
    forced.clear();
    lab.cluster.configure(
        Map.of(
            "approveAbove",
            "cpu=6",
            "resizeSeconds",
            "200",
            "nodeChoice",
            any("first", "pack", "spread")));
    kubelets =
        Stream.of("n1", "n2").map(node -> new ModelKubelet(node, lab.cluster, random)).toList();
    kubelets.forEach(
        each ->
            lab.cluster.apply(
                PodLab.node(each.node, "cpu=8", "memory=30"),
                Fleet.gpus(
                    each.node, Fleet.devices(8, i -> Fleet.shareable("gpu-" + i, "memory=99")))));
    ClaimSpec gpu = Fleet.claim(Fleet.gpu("memory=1"));
    lab.cluster.apply(
        new ClaimTemplate("ml", "t", Map.of(), Map.of(), gpu),
        new PodGroup("ml", "g", Map.of(), List.of(new PodClaim("gpu", null, "t")), 2));
    lab.cluster.run(
        new Command.ApplyObjects(
            List.of(),
            List.of(new ClaimManifest(TestCluster.draft("ml", "c", gpu), null, "c")),
            Precondition.NONE));
    for (int step = 0; step < STEPS; step++) {
      ModelKubelet kubelet = any(kubelets.get(0), kubelets.get(0), kubelets.get(1));
      switch (random.nextInt(20)) {
        case 0, 1, 2 -> kubelet.read();
        case 3, 4, 5 -> kubelet.act();
        case 6, 7, 8 -> kubelet.deliverSome();
        case 9 ->
            any(
                    kubelet::finishOne,
                    lab.cluster::restart,
                    kubelet::catchUp,
                    (Runnable) () -> lab.pass(random.nextInt(150)))
                .run();
        default -> tenantActs("p" + random.nextInt(7));
      }
      assertNodesAreCovered();
      assertNobodyWaitsInVain();
    }
    assertThat(lab.cluster.replayed().image()).isEqualTo(lab.cluster.state().image());
    assertChargesAddUp();
    assertAllSettlesInTheEnd();
    lab.cluster.events().forEach(event -> seen.add(Lives.nameOf(event)));
  }

  private String[] amounts() {
    int memory = random.nextInt(2, 14);
    return new String[] {
      "cpu=" + any(1, 1, 2, 2, 3, 4, 5, 7, 9) + "/10", "memory=" + memory + "/" + memory
    };
  }

  private void tenantActs(String name) {
    PodLab.Draft draft =
        pod(name, amounts())
            .with(pod -> pod.restartsFor = any(List.<String>of(), List.of("memory")));
    switch (random.nextInt(20)) {
      case 0, 1, 2 -> lab.ask(draft);
      case 3 -> lab.queue(draft.template("t").with(pod -> pod.group = any(null, "g")));
      case 4 -> lab.queue(draft.claim("c"));
      case 5 -> lab.apply(draft);
      case 6, 7 -> lab.delete(name, null);
      case 8 -> {
        Stream.ofNullable(lab.find(name)).forEach(pod -> forced.add(pod.uid()));
        lab.delete(name, 0L);
      }
      case 9, 10 -> lab.settle(name, any(PodCommand.SettleResize.Verb.values()), "op");
      case 11 ->
          lab.cluster.run(
              new PodCommand.StartRollout(
                  "ml",
                  "r",
                  new RolloutSpec(
                      Map.of("app", "web"), Map.of(), PodLab.sizes(amounts()), 1, 2, 2, 100, 5),
                  "dev"));
      case 12 ->
          lab.cluster.run(
              new PodCommand.SteerRollout(
                  "ml", "r", Precondition.NONE, any(PodCommand.SteerRollout.Verb.values()), "op"));
      default -> lab.resize(name, amounts());
    }
  }

  private void assertNodesAreCovered() {
    for (ModelKubelet kubelet : kubelets) {
      kubelet.running.forEach(
          (uid, own) -> {
            Pod pod = lab.find(own.name);
            if (!forced.contains(uid)) {
              assertThat(pod != null && pod.uid().equals(uid)).as(own.name + " is known").isTrue();
              own.set
                  .requests()
                  .forEach(
                      (name, amount) ->
                          assertThat(amount)
                              .as(name + " of " + own.name)
                              .isLessThanOrEqualTo(Sums.of(pod.use().held(), name)));
            }
          });
      NODE.forEach(
          (name, total) ->
              assertThat(Sums.of(lab.cluster.state().pods().useOf(kubelet.node).held(), name))
                  .as(name + " on " + kubelet.node)
                  .isLessThanOrEqualTo(total));
    }
    assertThat(lab.cluster.state().pods().all().stream().map(Pod::sizing).filter(Sizing::blocked))
        .as("an honest node is never blamed")
        .isEmpty();
  }

  /** Worked out from the pods alone, for those whose fit is only a matter of room. */
  private void assertNobodyWaitsInVain() {
    List<Pod> pods = lab.cluster.state().pods().all();
    for (Pod pod : pods) {
      Sizing.Pending pending = pod.sizing().pending();
      if (pod.berth() == null && pod.spec().claims().isEmpty()) {
        assertThat(kubelets)
            .as(pod.name())
            .noneMatch(each -> fits(pods, each.node, pod, pod.desired(), Pod::charged));
      } else if (pending != null && pending.until() != null) {
        assertThat(fits(pods, pod.node(), pod, pod.granted().max(pod.desired()), Pod::granted))
            .as(pod.name())
            .isFalse();
      }
    }
  }

  private static boolean fits(
      List<Pod> pods, String node, Pod pod, Sizes sizes, Function<Pod, Sizes> counted) {
    return NODE.entrySet().stream()
        .noneMatch(
            total ->
                pods.stream()
                    .filter(
                        other ->
                            other.occupies()
                                && node.equals(other.node())
                                && !other.name().equals(pod.name()))
                    .map(other -> counted.apply(other).of("app").requests().get(total.getKey()))
                    .reduce(sizes.of("app").requests().get(total.getKey()), Quantity::plus)
                    .exceeds(total.getValue()));
  }

  private void assertChargesAddUp() {
    Map<String, Map<String, Quantity>> held = new HashMap<>();
    for (Event event : lab.cluster.events()) {
      if (event instanceof Charging charging) {
        charging
            .charges()
            .forEach(
                charge ->
                    held.computeIfAbsent(charge.resource(), unused -> new HashMap<>())
                        .put(charge.holder(), charge.amount()));
      }
    }
    Function<String, Quantity> sum =
        resource ->
            held.getOrDefault(resource, Map.of()).values().stream()
                .reduce(Quantity.ZERO, Quantity::plus);
    kubelets.forEach(
        each ->
            assertThat(lab.cpu(each.node))
                .isEqualTo(
                    sum.apply("node:" + each.node + ":cpu")
                        + "+"
                        + sum.apply("awaited:" + each.node + ":cpu")));
  }

  private void assertAllSettlesInTheEnd() {
    lab.cluster.run(
        new PodCommand.SteerRollout(
            "ml", "r", Precondition.NONE, PodCommand.SteerRollout.Verb.STOP, "op"));
    for (int round = 0; round < 3; round++) {
      lab.pass(700_000);
      IntStream.range(0, 3).forEach(i -> kubelets.forEach(ModelKubelet::catchUp));
    }
    for (Pod pod : lab.cluster.state().pods().all()) {
      if (pod.occupies()) {
        assertThat(pod.granted())
            .as(pod.name() + " is charged no more than it has")
            .isEqualTo(pod.actual());
        assertThat(pod.sizing().progress()).as(pod.name()).isNull();
      }
    }
    lab.cluster.run(new Command.SetFreeze(null, true, Precondition.NONE));
    lab.cluster.state().pods().all().forEach(pod -> lab.delete(pod.name(), 0L));
    lab.cluster.delete(Kind.POD_GROUP, "ml/g");
    assertThat(lab.cluster.state().claims().all()).noneMatch(Claim::stands);
    assertThat(lab.cluster.state().pending().all())
        .extracting(each -> each.claim().name())
        .containsExactly("c");
  }

  @SafeVarargs
  private <T> T any(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
