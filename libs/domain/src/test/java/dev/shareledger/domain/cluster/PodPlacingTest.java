package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.fixture.PodLab.pod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.command.NodeCommand;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.device.Toleration;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.fixture.FakeSelectors;
import dev.shareledger.domain.fixture.Fleet;
import dev.shareledger.domain.fixture.PodLab;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.LimitRange;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.PodGroup;
import dev.shareledger.domain.inventory.PriorityClass;
import dev.shareledger.domain.inventory.ResourceQuota;
import dev.shareledger.domain.inventory.RuntimeClass;
import dev.shareledger.domain.pod.Phase;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.QuotaExcess;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.workload.Affinity;
import dev.shareledger.domain.workload.Container;
import dev.shareledger.domain.workload.QuotaScope;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PodPlacingTest {
  @Test
  void sidecarsInitContainersAndOverheadAddUpAsInKubernetes() {
    PodLab lab = new PodLab(8);
    lab.cluster.apply(
        new RuntimeClass("vm", Map.of(), "vm", Fleet.amounts("cpu=0.25"), Map.of(), List.of()));

    lab.place(
        pod("a", "cpu=2")
            .container("side", Container.Role.SIDECAR, "cpu=1")
            .container("init", Container.Role.INIT, "cpu=4")
            .with(pod -> pod.runtime = "vm"));

    assertThat(lab.cpu("n1")).isEqualTo("5250m+0");
  }

  @ParameterizedTest
  @CsvSource({"cpu=3,cpu=1,3", "cpu=/5,cpu=1,1", "cpu=/5,memory=1,5"})
  void podLevelRequestsReplaceTheContainersOrDefaultFromThem(
      String own, String ofContainer, String charged) {
    PodLab lab = new PodLab(8);

    lab.place(pod("a", ofContainer).with(pod -> pod.own = PodLab.resources(own)));

    assertThat(lab.cpu("n1")).isEqualTo(charged + "+0");
  }

  @Test
  void everyFaultOfAPodsSizesAndClassesIsNamed() {
    Outcome outcome =
        new PodLab(8)
            .ask(
                pod("a", "cpu=3/2", "a.io/gpu=1")
                    .with(
                        pod -> {
                          pod.own = PodLab.resources("cpu=1/1");
                          pod.priorityClass = "high";
                          pod.runtime = "vm";
                        }));

    assertThat(PodLab.errorsOf(outcome))
        .containsExactly(
            "spec.priorityClassName: \"high\" is not a PriorityClass that has been applied",
            "spec.runtimeClassName: \"vm\" is not a RuntimeClass that has been applied",
            "spec.containers[0].resources.requests[a.io/gpu]: 1 needs an equal limit, since a.io/gpu cannot be overcommitted",
            "spec.containers[0].resources.requests[cpu]: 3 must not exceed its limit of 2",
            "spec.resources.requests[cpu]: 1 must cover the containers' 3",
            "spec.containers[0].resources.limits[cpu]: 2 must not exceed the pod's limit of 1");
  }

  @Test
  void aRefusalCountsTheNodesByRuleAndGivesTheNearest() {
    PodLab lab = new PodLab(2, 3, 8);
    lab.cluster.apply(
        new Node("cordoned", Map.of(), true, List.of(), Map.of(), Map.of()),
        new Node(
            "tainted",
            Map.of(),
            false,
            List.of(new Node.Taint("a", null, "NoSchedule")),
            Map.of(),
            Map.of()),
        PodLab.node("full", "cpu=8", "pods=0"));
    lab.cluster.run(new NodeCommand.SetDrain("n3", true));

    assertThat(lab.refused(pod("a", "cpu=4")).message())
        .isEqualTo(
            "No node fits pod a: 1 cordoned, 1 drained, 2 with insufficient cpu, 1 with insufficient pods, 1 tainted. The nearest is n2, with 3 of cpu left where 4 is needed: 1 short.");
  }

  @Test
  void selectorsAffinityAndTolerationsPickTheNode() {
    PodLab lab = new PodLab(8, 8, 8);
    lab.cluster.apply(
        new Node(
            "a",
            Map.of(),
            true,
            List.of(new Node.Taint("t", null, "NoExecute")),
            Map.of(),
            Map.of()));

    assertThat(
            Stream.of(
                    Affinity.ANY,
                    new Affinity(Map.of("name", "n2"), List.of(), List.of()),
                    new Affinity(
                        Map.of(),
                        List.of(NodeSelector.ofNode("n9"), NodeSelector.ofNode("n3")),
                        List.of()),
                    new Affinity(
                        Map.of(), List.of(), List.of(new Toleration(null, true, null, null, null))))
                .map(
                    affinity ->
                        lab.place(
                            pod("p" + lab.cluster.events().size())
                                .with(pod -> pod.affinity = affinity))))
        .containsExactly("n1", "n2", "n3", "a");
  }

  @ParameterizedTest
  @CsvSource({"first,n1 n1 n1", "pack,n2 n2 n2", "spread,n1 n1 n2"})
  void theClustersChoiceOfNodeHoldsWithinOnePassToo(String choice, String nodes) {
    PodLab lab = new PodLab(8, 8);
    lab.cluster.configure(Map.of("nodeChoice", choice));
    lab.place(pod("old", "cpu=3").with(pod -> pod.node = "n2"));

    lab.apply(pod("a", "cpu=1.6"), pod("b", "cpu=1.6"), pod("c", "cpu=1.6"));

    assertThat(Stream.of("a", "b", "c").map(name -> lab.find(name).node()))
        .containsExactly(nodes.split(" "));
  }

  @Test
  void aLimitRangeFillsInAndBounds() {
    PodLab lab = new PodLab(8);
    lab.cluster.apply(
        new LimitRange(
            "ml",
            "r",
            Map.of(),
            List.of(
                new LimitRange.Item(
                    "Container",
                    Fleet.amounts("cpu=1"),
                    Fleet.amounts("cpu=4"),
                    Fleet.amounts("cpu=2"),
                    Fleet.amounts("cpu=1"),
                    Fleet.amounts("cpu=2")))));

    lab.place(pod("a"));

    assertThat(lab.find("a").desired()).isEqualTo(PodLab.sizes("cpu=1/2"));
    assertThat(PodLab.errorsOf(lab.ask(pod("b", "cpu=0.5/5"))))
        .hasSize(3)
        .allMatch(error -> error.endsWith("by LimitRange r"));
    assertThat(PodLab.errorsOf(lab.resize("a", "cpu=3/5")))
        .singleElement()
        .asString()
        .contains("at most 4");
  }

  @Test
  void aQuotaCountsWaitingPodsInItsScopeUntilTheyFinish() {
    PodLab lab = new PodLab(2);
    lab.cluster.apply(
        new ResourceQuota(
            "ml",
            "q",
            Map.of(),
            Fleet.amounts("cpu=5", "pods=9"),
            List.of(new QuotaScope("NotBestEffort", NodeSelector.Operator.EXISTS, List.of()))));
    lab.place(pod("a", "cpu=2"));
    lab.queue(pod("waits", "cpu=3"));

    assertThat(lab.refused(pod("b", "cpu=1")).quota())
        .isEqualTo(new QuotaExcess("q", "cpu", Quantity.of(5), Quantity.of(5), Quantity.ONE));
    assertThat(lab.refused(pod("b", "memory=1")).message())
        .endsWith("limits cpu, so container app must state it.");
    assertThat(TestCluster.refusalOf(lab.resize("a", "cpu=2.5")).reason())
        .isEqualTo(Reason.QUOTA_EXCEEDED);
    assertThat(TestCluster.refusalOf(lab.apply(pod("b", "cpu=1"))).reason())
        .isEqualTo(Reason.QUOTA_EXCEEDED);
    lab.place(pod("best-effort"));
    lab.phase("a", Phase.SUCCEEDED);
    lab.place(pod("b", "cpu=1"));
  }

  @Test
  void waitingPodsGoByPriorityAndThenAgeAndSayWhyTheyWait() {
    PodLab lab = new PodLab(4);
    lab.cluster.configure(Map.of("preemption", "off"));
    lab.cluster.apply(new PriorityClass("high", Map.of(), 10, false, false));
    lab.place(pod("a", "cpu=4"));
    lab.apply(
        pod("old", "cpu=2"),
        pod("young", "cpu=2"),
        pod("urgent", "cpu=2").with(pod -> pod.priorityClass = "high"));

    assertThat(lab.eventsOf(() -> lab.delete("a", null)))
        .containsExactly("pod deleted", "pod placed", "pod placed");

    assertThat(lab.cluster.state().pods().onNode("n1"))
        .extracting(Pod::name)
        .containsExactly("old", "urgent");
    assertThat(
            PodReadings.viewOf(lab.cluster.state(), lab.find("young"), new FakeSelectors())
                .why()
                .refusal()
                .message())
        .contains("insufficient cpu");
  }

  @Test
  void morePodsThanOneRoundTakesAreAllPlaced() {
    PodLab lab = new PodLab(9, 9, 9);

    lab.apply(
        IntStream.range(0, 331)
            .mapToObj(i -> pod("p" + i, "cpu=" + (1 + i % 2) + "m"))
            .toArray(PodLab.Draft[]::new));

    assertThat(lab.cluster.state().pods().queue().size()).as("past 110 on each node").isEqualTo(1);
  }

  @Test
  void theSamePodAgainIsNoEventAndAnotherIsRefused() {
    PodLab lab = new PodLab(4);
    lab.place(pod("a", "cpu=1"));

    assertThat(lab.eventsOf(() -> lab.place(pod("a", "cpu=1")))).isEmpty();
    assertThat(lab.eventsOf(() -> lab.apply(pod("a", "cpu=1")))).isEmpty();
    assertThat(lab.refused(pod("a", "cpu=2")).reason()).isEqualTo(Reason.ALREADY_EXISTS);
  }

  @Test
  void aPodThatNamesItsNodeIsAdoptedEvenBeyondTheNodesRoom() {
    PodLab lab = new PodLab(4);

    lab.apply(pod("a", "cpu=/6").with(pod -> pod.node = "n1"));

    assertThat(((Charging) lab.cluster.lastEvent()).basis()).isEqualTo(Charging.Basis.ADOPTED);
    assertThat(lab.cpu("n1")).isEqualTo("6+0");
    assertThat(lab.place(pod("no-cpu", "memory=1"))).isEqualTo("n1");
  }

  @Test
  void aTerminatingPodIsChargedUntilAFinalPhaseOrForce() {
    PodLab lab = new PodLab(4).watch("n1");
    lab.place(pod("a", "cpu=1"));
    lab.place(pod("b", "cpu=2"));

    assertThat(lab.eventsOf(() -> Stream.of("a", "b", "b").forEach(name -> lab.delete(name, null))))
        .containsExactly("pod terminating", "pod terminating");
    assertThat(lab.cpu("n1")).isEqualTo("3+0");
    lab.phase("a", Phase.FAILED);
    assertThat(((Outcome.PodGone) lab.delete("b", 0L)).pod().deletion().forced()).isTrue();
    assertThat(lab.cluster.state().pods().size()).isZero();
  }

  @Test
  void aDrainStopsPodsAndAFenceRemovesThem() {
    PodLab lab = new PodLab(4).watch("n1");
    lab.place(pod("a", "cpu=1"));

    assertThat(lab.eventsOf(() -> lab.cluster.run(new NodeCommand.SetDrain("n1", true))))
        .containsExactly("node drained", "pod terminating");
    assertThat(lab.eventsOf(() -> lab.cluster.run(new NodeCommand.SetFence("n1", true))))
        .containsExactly("node fenced", "pod deleted");
  }

  @Test
  void aGangIsPlacedWholeOrNotAtAll() {
    PodLab lab = new PodLab(4, 4);
    lab.cluster.apply(new PodGroup("ml", "g", Map.of(), List.of(), 3));
    lab.place(pod("other", "cpu=3"));
    Function<String, PodLab.Draft> member = name -> pod(name, "cpu=2").with(pod -> pod.group = "g");

    assertThat(lab.refused(member.apply("a")).message()).contains("needs 3 pods placed at once");
    Stream.of("a", "b", "c").map(member).forEach(lab::queue);
    assertThat(lab.cluster.state().pods().queue().size()).isEqualTo(3);
    lab.queue(member.apply("d"));
    lab.delete("other", null);

    assertThat(List.of(lab.cpu("n1"), lab.cpu("n2"))).containsOnly("4+0");
  }
}
