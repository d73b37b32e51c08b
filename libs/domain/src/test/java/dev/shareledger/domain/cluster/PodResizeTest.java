package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.command.PodCommand.SettleResize.Verb.APPROVE;
import static dev.shareledger.domain.command.PodCommand.SettleResize.Verb.CLEAR;
import static dev.shareledger.domain.command.PodCommand.SettleResize.Verb.REJECT;
import static dev.shareledger.domain.command.PodCommand.SettleResize.Verb.ROLL_BACK;
import static dev.shareledger.domain.fixture.PodLab.pod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.fixture.Fleet;
import dev.shareledger.domain.fixture.PodLab;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.PriorityClass;
import dev.shareledger.domain.pod.Phase;
import dev.shareledger.domain.pod.PodReport;
import dev.shareledger.domain.pod.Sizing;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.Sizes;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PodResizeTest {
  private final PodLab lab = new PodLab(8).watch("n1");

  private Sizing sizing(String name) {
    return lab.find(name).sizing();
  }

  private static PodReport.Status status(
      Resources resources, Boolean ready, Long restarts, String workingSet) {
    return new PodReport.Status(
        resources, ready, restarts, null, false, Fleet.amount(workingSet), null);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPlacementThatRacesWithItsResizeNeverGrantsMoreThanTheNodeHas(boolean placedFirst) {
    PodLab small = new PodLab(4).watch("n1");
    small.place(pod("other", "cpu=2"));
    small.cluster.run(new Command.SetFreeze(null, !placedFirst, Precondition.NONE));
    small.queue(pod("p", "cpu=2"));

    small.resize("p", "cpu=3");
    small.cluster.run(new Command.SetFreeze(null, false, Precondition.NONE));

    assertThat(small.cpu("n1")).isEqualTo(placedFirst ? "4+1" : "2+0");
  }

  @Test
  void deferredGrowthKeepsNewPodsOutByNameUntilItHasHadItsRoom() {
    lab.run(pod("a", "cpu=4"));
    lab.run(pod("b", "cpu=3"));

    lab.resize("a", "cpu=6");
    assertThat(sizing("a").pending().reason()).isEqualTo("Deferred");
    assertThat(lab.cpu("n1")).isEqualTo("7+2");
    assertThat(lab.refused(pod("c", "cpu=1")).message())
        .endsWith("2 is kept for the deferred resize of pod a.");
    assertThat(lab.refused(pod("c", "cpu=1").with(pod -> pod.namespace = "other")).message())
        .endsWith("the pod that event " + lab.find("a").berth().position() + " placed.");
    lab.queue(pod("c", "cpu=1"));

    assertThat(lab.eventsOf(() -> lab.phase("b", Phase.SUCCEEDED)))
        .containsExactly("pod finished", "pod resize.accepted", "pod placed");
    assertThat(lab.cpu("n1")).isEqualTo("7+0");
  }

  @Test
  void deferredResizesGoByPriorityThenQosThenTimeWaited() {
    lab.cluster.apply(new PriorityClass("high", Map.of(), 10, false, false));
    lab.run(pod("early", "cpu=1"));
    lab.run(pod("late", "cpu=1"));
    lab.run(pod("guaranteed", "cpu=/1", "memory=/1"));
    lab.run(pod("urgent", "cpu=1").with(pod -> pod.priorityClass = "high"));
    IntStream.range(0, 4).forEach(i -> lab.run(pod("filler" + i, "cpu=1")));
    Stream.of("early", "late", "urgent").forEach(name -> lab.resize(name, "cpu=2"));
    lab.resize("guaranteed", "cpu=/2", "memory=/1");

    assertThat(
            IntStream.range(0, 4)
                .mapToObj(
                    i -> {
                      lab.delete("filler" + i, 0L);
                      return ((PodChanged) lab.cluster.lastEvent()).pod().name();
                    }))
        .containsExactly("urgent", "guaranteed", "early", "late");
  }

  @Test
  void aDeferredResizeFailsAtItsDeadlineWithTheOptions() {
    lab.cluster.apply(PodLab.node("n2", "cpu=6"), PodLab.node("n3", "cpu=5"));
    lab.run(pod("a", "cpu=4"));
    lab.run(pod("b", "cpu=3"));
    lab.resize("a", "cpu=6");

    lab.pass(600);

    assertThat(sizing("a").failure())
        .extracting(Sizing.Failure::fault, Sizing.Failure::smaller, Sizing.Failure::nodes)
        .containsExactly(Sizing.Fault.NO_ROOM, Fleet.amounts("cpu=5"), List.of("n2"));
    assertThat(lab.find("a").desired()).isEqualTo(PodLab.sizes("cpu=4"));
    assertThat(lab.cpu("n1")).isEqualTo("7+0");
  }

  @Test
  void moreThanTheNodeIsOnRecordAndChargedNothing() {
    lab.run(pod("a", "cpu=4"));

    assertThat(((Outcome.PodResized) lab.resize("a", "cpu=9")).fits()).isFalse();
    lab.cluster.apply(PodLab.node("n1", "cpu=99"));

    assertThat(sizing("a").pending().reason()).isEqualTo("Infeasible");
    assertThat(lab.cpu("n1")).isEqualTo("4+0");
  }

  @Test
  void aShrinkFreesNothingUntilTheNodeHasDoneIt() {
    lab.run(pod("a", "cpu=4"));
    lab.resize("a", "cpu=1");

    lab.report("a", 2, "cpu=4");
    assertThat(lab.cpu("n1")).as("seen is not applied").isEqualTo("4+0");
    assertThat(lab.eventsOf(() -> lab.report("a", 2, "cpu=1")))
        .containsExactly("pod resize.completed");
    assertThat(lab.eventsOf(() -> lab.report("a", 2, "cpu=4"))).as("a late report").isEmpty();
    assertThat(lab.cpu("n1")).isEqualTo("1+0");
  }

  @Test
  void aReplacedTargetStaysChargedUntilALaterGenerationAndCannotOverwriteTheNewer() {
    lab.run(pod("a", "cpu=1"));
    lab.resize("a", "cpu=6");
    lab.resize("a", "cpu=2");

    assertThat(lab.cpu("n1")).isEqualTo("6+0");
    lab.report("a", 2, "cpu=6");
    assertThat(lab.find("a").desired()).isEqualTo(PodLab.sizes("cpu=2"));
    assertThat(sizing("a").progress().generation()).isEqualTo(3);
    lab.report("a", 3, "cpu=2");
    assertThat(lab.eventsOf(() -> lab.report("a", 2, "cpu=6"))).isEmpty();
    assertThat(lab.cpu("n1")).isEqualTo("2+0");
  }

  @Test
  void eachResourceFollowsItsPolicyAndARestartThatWasCalledForIsNoFault() {
    lab.run(pod("a", "cpu=1/1", "memory=10/10").with(pod -> pod.restartsFor = List.of("memory")));
    assertThat(((Outcome.PodResized) lab.resize("a", "cpu=2/2", "memory=10/10")).restarts())
        .isEmpty();
    lab.confirm("a");

    assertThat(((Outcome.PodResized) lab.resize("a", "cpu=2/2", "memory=20/20")).restarts())
        .containsExactly("app");
    lab.status("a", 3L, status(lab.find("a").desired().of("app"), false, 1L, null));
    assertThat(sizing("a").progress().stage()).isEqualTo(Sizing.Stage.AWAITING_READY);
    assertThat(lab.eventsOf(() -> lab.status("a", 3L, status(null, true, 1L, null))))
        .containsExactly("pod resize.completed");
    assertThat(lab.find("a").mishaps()).isZero();
    lab.status("a", 3L, status(null, true, 2L, null));
    assertThat(lab.find("a").mishaps()).isEqualTo(1);
  }

  @Test
  void aContainerThatInheritsAChangedPodLimitFollowsItsOwnPolicy() {
    lab.run(
        pod("a")
            .with(
                pod -> {
                  pod.own = PodLab.resources("memory=10/20");
                  pod.restartsFor = List.of("memory");
                }));

    Outcome outcome =
        lab.cluster.run(
            new PodCommand.ResizePod(
                "ml",
                "a",
                Precondition.NONE,
                new Sizes(Map.of(), PodLab.resources("memory=10/30")),
                "dev"));

    assertThat(((Outcome.PodResized) outcome).restarts()).containsExactly("app");
    assertThat(lab.find("a").allocated().limitOf("app", "memory")).isEqualTo(Quantity.of(30));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLimitBelowTheWorkingSetWaitsForItToFallOrGivesUp(boolean falls) {
    lab.run(pod("a", "memory=10/50"));
    lab.status("a", 1L, status(null, null, null, "40"));
    assertThat(lab.eventsOf(() -> lab.status("a", 1L, status(null, null, null, "41"))))
        .as("a small move")
        .isEmpty();

    lab.resize("a", "memory=10/39");
    assertThat(lab.find("a").assigned()).isEqualTo(PodLab.sizes("memory=10/50"));
    lab.status("a", 2L, status(null, null, null, falls ? "39" : "40"));
    lab.pass(falls ? 0 : 600);

    assertThat(lab.find("a").assigned())
        .isEqualTo(PodLab.sizes(falls ? "memory=10/39" : "memory=10/50"));
    assertThat(sizing("a").failure() == null).isEqualTo(falls);
  }

  @Test
  void otherValuesFailTheResizeAndBlockOthersUntilItIsRolledBack() {
    lab.run(pod("a", "cpu=1"));
    lab.resize("a", "cpu=2");

    lab.report("a", 2, "cpu=3");
    assertThat(((Charging) lab.cluster.lastEvent()).basis()).isEqualTo(Charging.Basis.OBSERVED);
    assertThat(lab.cpu("n1")).isEqualTo("3+0");
    assertThat(TestCluster.refusalOf(lab.resize("a", "cpu=4")).reason())
        .isEqualTo(Reason.RESIZE_BLOCKED);

    lab.settle("a", ROLL_BACK, "dev");
    lab.confirm("a");
    assertThat(lab.eventsOf(() -> lab.settle("a", ROLL_BACK, "dev"))).isEmpty();
    assertThat(lab.cpu("n1")).isEqualTo("1+0");
  }

  @Test
  void aFailureThatIsClearedStaysSoWhileTheNodeSaysTheSame() {
    lab.run(pod("a", "cpu=1"));
    lab.resize("a", "cpu=2");
    lab.send(
        "a",
        new PodReport(
            2L,
            null,
            Map.of("app", status(PodLab.resources("cpu=1"), null, null, null)),
            null,
            false,
            null));
    assertThat(sizing("a").blocked()).as("done, with the old values").isTrue();

    lab.settle("a", CLEAR, "op");
    lab.report("a", 2, "cpu=1");

    assertThat(lab.eventsOf(() -> lab.resize("a", "cpu=3"))).containsExactly("pod resize.accepted");
  }

  @Test
  void aNodeThatNeverConfirmsKeepsBothSizesCharged() {
    lab.run(pod("a", "cpu=4"));
    lab.resize("a", "cpu=1");

    lab.pass(600);
    assertThat(sizing("a").failure().fault()).isEqualTo(Sizing.Fault.TIMED_OUT);
    assertThat(lab.cpu("n1")).isEqualTo("4+0");
    lab.confirm("a");
    assertThat(sizing("a").failure()).isNull();
  }

  @Test
  void whatKubernetesForbidsIsNamed() {
    lab.run(pod("a", "cpu=1/2", "memory=1/1", "a.io/x=/0"));

    assertThat(PodLab.errorsOf(lab.resize("a", "cpu=2/2", "memory=1/1", "a.io/x=/1")))
        .containsExactly(
            "spec.containers[0].resources.requests[a.io/x]: 1 is a change, and only cpu and memory can be resized",
            "spec.containers[0].resources.limits[a.io/x]: 1 is a change, and only cpu and memory can be resized",
            "spec: the resize would change the QoS class from Burstable to Guaranteed");
    assertThat(PodLab.errorsOf(lab.resize("a", "cpu=1", "memory=1/1", "a.io/x=/0")))
        .singleElement()
        .asString()
        .contains("limits[cpu]: is 2, and cannot be removed");
  }

  @Test
  void aResizePastTheSizeNeedsSomeoneElsesApproval() {
    lab.cluster.configure(Map.of("approveAbove", "cpu=2"));
    lab.run(pod("a", "cpu=1"));

    assertThat(lab.eventsOf(() -> IntStream.range(0, 2).forEach(i -> lab.resize("a", "cpu=3"))))
        .containsExactly("pod resize.proposed");
    assertThat(lab.cpu("n1")).isEqualTo("1+0");
    assertThat(TestCluster.refusalOf(lab.settle("a", APPROVE, "dev")).reason())
        .isEqualTo(Reason.OWN_REQUEST);
    lab.settle("a", APPROVE, "op");
    assertThat(lab.cpu("n1")).isEqualTo("3+0");
    lab.resize("a", "cpu=4");
    lab.settle("a", REJECT, "op");
    assertThat(lab.eventsOf(() -> lab.resize("a", "cpu=2.5")))
        .as("no growth")
        .containsExactly("pod resize.accepted");
  }

  @Test
  void aMaintenanceWindowStandsInForApproval() {
    lab.cluster.configure(
        Map.of("approveRestarts", "true", "maintenanceWindow", "Wed,Sat 23:00-01:00"));
    lab.run(pod("a", "cpu=1").with(pod -> pod.restartsFor = List.of("cpu")));

    lab.resize("a", "cpu=2");
    assertThat(sizing("a").proposal().opensAt()).isEqualTo("2026-03-04T23:00:00Z");
    assertThat(lab.eventsOf(() -> lab.pass(38 * 3_600))).containsExactly("pod resize.accepted");
    assertThat(lab.eventsOf(() -> lab.resize("a", "cpu=3")))
        .as("after midnight")
        .containsExactly("pod resize.accepted");
  }
}
