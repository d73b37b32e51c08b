package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.command.PodCommand.SettleResize.Verb.ROLL_BACK;
import static dev.shareledger.domain.fixture.PodLab.pod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.fixture.Fleet;
import dev.shareledger.domain.fixture.PodLab;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.pod.PodReport;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.rollout.RolloutSpec;
import dev.shareledger.domain.workload.PodDraft;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.Sizes;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Resizes that add an amount, and those that are taken back. */
class PodUndoingTest {
  private final PodLab lab = new PodLab(8).watch("n1");

  private void workingSet(long generation, String amount) {
    lab.status(
        "a",
        generation,
        new PodReport.Status(null, null, null, null, false, Fleet.amount(amount), null));
  }

  @Test
  void aLimitThatAResizeAddedCanBeRolledBack() {
    lab.run(pod("a", "cpu=1"));
    lab.resize("a", "cpu=2/3");
    lab.confirm("a");
    lab.settle("a", ROLL_BACK, "dev");
    assertThat(lab.eventsOf(() -> lab.confirm("a"))).containsExactly("pod resize.completed");
    assertThat(lab.find("a").actual()).isEqualTo(PodLab.sizes("cpu=1"));
  }

  @Test
  void aPodLevelRequestThatComesOrGoesHidesNothingThatTheContainersHold() {
    lab.run(pod("a", "cpu=4"));
    Resources own = PodLab.resources("cpu=2");
    lab.cluster.run(
        new PodCommand.ResizePod(
            "ml",
            "a",
            Precondition.NONE,
            new Sizes(PodLab.sizes("cpu=1").containers(), own),
            "dev"));
    assertThat(lab.cpu("n1")).isEqualTo("4+0");
    lab.confirm("a");
    lab.send(
        "a",
        new PodReport(
            2L,
            null,
            Map.of(
                "app",
                new PodReport.Status(
                    PodLab.resources("cpu=1"), true, null, null, false, null, null)),
            own,
            null,
            null));
    assertThat(lab.cpu("n1")).isEqualTo("2+0");
    lab.settle("a", ROLL_BACK, "dev");
    assertThat(lab.cpu("n1")).isEqualTo("4+0");
    assertThat(lab.eventsOf(() -> lab.confirm("a"))).containsExactly("pod resize.completed");
  }

  @Test
  void sizesThatAPodHadOnlyWhileItWaitedAreNoWayRoundApproval() {
    lab.cluster.configure(Map.of("approveAbove", "cpu=2"));
    lab.place(pod("other", "cpu=4"));
    lab.queue(pod("a", "cpu=6"));
    lab.resize("a", "cpu=1");
    lab.delete("other", 0L);
    assertThat(TestCluster.refusalOf(lab.settle("a", ROLL_BACK, "dev")).reason())
        .isEqualTo(Reason.WRONG_STATE);
    assertThat(lab.cpu("n1")).isEqualTo("1+0");
  }

  @Test
  void aNewerTargetOutlivesAHeldBackOneThatIsGivenUp() {
    lab.run(pod("other", "cpu=6"));
    lab.run(pod("a", "cpu=1", "memory=10/50"));
    workingSet(1, "40");
    lab.resize("a", "cpu=1", "memory=10/30");
    lab.pass(500);
    lab.resize("a", "cpu=3", "memory=10/60");
    lab.pass(100);
    assertThat(lab.find("a").assigned()).isEqualTo(PodLab.sizes("cpu=1", "memory=10/50"));
    lab.delete("other", 0L);
    assertThat(lab.find("a").assigned()).isEqualTo(PodLab.sizes("cpu=3", "memory=10/60"));
  }

  @Test
  void aHeldBackResizeIsGivenUpOnlyOnce() {
    lab.run(pod("a", "memory=10/50"));
    lab.resize("a", "memory=10/30");
    workingSet(1, "40");
    lab.resize("a", "memory=10/20");
    lab.pass(600);
    lab.pass(600);
    assertThat(lab.find("a").deadline()).isNull();
  }

  @Test
  void aPodWithAnothersUidIsNotInThatOnesRollout() {
    lab.run(pod("a", "cpu=1"));
    PodDraft draft = pod("a", "cpu=1").build();
    lab.cluster.run(
        new PodCommand.PlacePod(
            new PodDraft(
                "other", "a", lab.find("a").uid(), draft.labels(), draft.spec(), draft.sizes()),
            false,
            Precondition.NONE));
    RolloutSpec spec =
        new RolloutSpec(draft.labels(), Map.of(), PodLab.sizes("cpu=2"), 1, 1, 1, 300, 0);
    assertThat(
            Stream.of("ml", "other")
                .map(
                    namespace ->
                        lab.cluster.run(new PodCommand.StartRollout(namespace, "r", spec, "dev"))))
        .allMatch(Outcome.RolloutStands.class::isInstance);
  }
}
