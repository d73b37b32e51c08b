package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.fixture.PodLab.pod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.event.RolloutChanged;
import dev.shareledger.domain.fixture.PodLab;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.pod.PodReport;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.rollout.Rollout;
import dev.shareledger.domain.rollout.RolloutSpec;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RolloutTest {
  private static final List<String> NAMES = List.of("a", "b", "c", "d", "e");

  private final PodLab lab = new PodLab(20).watch("n1");

  @BeforeEach
  void fivePods() {
    NAMES.forEach(name -> lab.run(pod(name, "cpu=1")));
  }

  /** A canary, then batches of three, two at a time. */
  private Outcome start(String name, Map<String, String> nodes, String size) {
    return lab.cluster.run(
        new PodCommand.StartRollout(
            "ml",
            name,
            new RolloutSpec(Map.of("app", "web"), nodes, PodLab.sizes(size), 1, 3, 2, 300, 60),
            "dev"));
  }

  private void start() {
    assertThat(start("r", Map.of(), "cpu=2")).isInstanceOf(Outcome.RolloutStands.class);
  }

  private Outcome steer(PodCommand.SteerRollout.Verb verb, String actor) {
    return lab.cluster.run(new PodCommand.SteerRollout("ml", "r", Precondition.NONE, verb, actor));
  }

  private Rollout.Standing standing() {
    return lab.cluster.state().rollouts().find("ml/r").standing();
  }

  /** The CPUs that each pod desires. */
  private String sizes() {
    return NAMES.stream()
        .map(lab::find)
        .map(pod -> pod == null ? "-" : pod.desired().of("app").requests().get("cpu").toString())
        .collect(Collectors.joining());
  }

  private void confirm(String... names) {
    Stream.of(names).forEach(lab::confirm);
  }

  @Test
  void goesCanaryFirstThenInBatchesWithinItsConcurrencyAndSurvivesARestart() {
    start();
    confirm("a");
    assertThat(sizes()).as("while the canary is watched").isEqualTo("21111");
    lab.pass(60);
    assertThat(sizes()).isEqualTo("22211");
    lab.cluster.restart();
    confirm("b");
    assertThat(sizes()).isEqualTo("22221");
    confirm("c", "d");
    lab.pass(60);
    confirm("e");
    assertThat(standing().state()).isEqualTo(Rollout.State.RUNNING);
    lab.pass(60);

    assertThat(standing().state()).isEqualTo(Rollout.State.SUCCEEDED);
    assertThat(lab.cluster.replayed().image()).isEqualTo(lab.cluster.state().image());
  }

  @ParameterizedTest
  @CsvSource({
    "values,is not what it was given",
    "oom,OOM kill",
    "restart,unexpected restart",
    "timeout,within 300 s",
    "unready,within 300 s"
  })
  void aFaultHaltsItAndEveryPodIsRestored(String fault, String why) {
    start();
    confirm("a");
    lab.pass(60);

    switch (fault) {
      case "values" -> lab.report("b", 2, "cpu=1.5");
      case "oom" ->
          lab.status("a", 2L, new PodReport.Status(null, null, null, 1L, false, null, null));
      case "restart" ->
          lab.status("a", 2L, new PodReport.Status(null, true, 1L, null, false, null, null));
      case "unready" ->
          Stream.of("b", "c")
              .forEach(
                  name ->
                      lab.status(
                          name,
                          2L,
                          new PodReport.Status(
                              PodLab.resources("cpu=2"), false, null, null, false, null, null)));
      default -> {}
    }
    lab.pass(why.startsWith("within") ? 300 : 0);
    assertThat(sizes()).as("two at a time").isEqualTo("21111");
    confirm("b", "c", "a");

    assertThat(standing().state()).isEqualTo(Rollout.State.ROLLED_BACK);
    assertThat(standing().message()).contains(why);
    assertThat(lab.cpu("n1")).isEqualTo("5+0");
  }

  @Test
  void aPodThatCannotBeRestoredFailsIt() {
    start();

    lab.pass(300);
    lab.pass(300);

    assertThat(standing().state()).isEqualTo(Rollout.State.FAILED);
  }

  @Test
  void aPausedOneStartsNothingAndAnAbortedOneIsUndone() {
    start();
    steer(PodCommand.SteerRollout.Verb.PAUSE, "dev");
    confirm("a");
    lab.pass(1_000);
    assertThat(sizes()).isEqualTo("21111");
    steer(PodCommand.SteerRollout.Verb.RESUME, "dev");
    lab.pass(60);
    assertThat(TestCluster.refusalOf(steer(PodCommand.SteerRollout.Verb.DELETE, "dev")).reason())
        .isEqualTo(Reason.WRONG_STATE);

    steer(PodCommand.SteerRollout.Verb.ABORT, "dev");
    confirm("b", "c", "a");

    assertThat(sizes()).isEqualTo("11111");
    steer(PodCommand.SteerRollout.Verb.DELETE, "dev");
    assertThat(lab.cluster.state().rollouts().size()).isZero();
  }

  @Test
  void podsThatGoOrThatOthersResizeAreLeftAlone() {
    start();
    lab.resize("a", "cpu=3");
    lab.delete("b", 0L);
    lab.pass(60);

    steer(PodCommand.SteerRollout.Verb.ABORT, "dev");

    assertThat(sizes()).isEqualTo("3-111");
  }

  @Test
  void itIsApprovedOnceAndNotByItsRequester() {
    lab.cluster.configure(Map.of("approveAbove", "cpu=1"));
    start();

    assertThat(TestCluster.refusalOf(steer(PodCommand.SteerRollout.Verb.APPROVE, "dev")).reason())
        .isEqualTo(Reason.OWN_REQUEST);
    assertThat(sizes()).isEqualTo("11111");
    steer(PodCommand.SteerRollout.Verb.APPROVE, "op");
    assertThat(sizes()).isEqualTo("21111");
  }

  @Test
  void oneThatCannotWorkIsRefusedBeforeAnyPodIsTouched() {
    assertThat(PodLab.errorsOf(start("r", Map.of("name", "n9"), "cpu=2")))
        .singleElement()
        .asString()
        .contains("selects 0 pods");
    assertThat(PodLab.errorsOf(start("r", Map.of(), "memory=2")))
        .hasSize(5)
        .allMatch(error -> error.contains("cannot be removed"));
    start();
    assertThat(TestCluster.refusalOf(start("other", Map.of(), "cpu=3")).reason())
        .isEqualTo(Reason.IN_USE);
  }

  @Test
  void manyPodsAtOnceAreTakenInSmallSteps() {
    PodLab wide = new PodLab(99);
    IntStream.range(0, 30).forEach(i -> wide.place(pod("p" + i, "cpu=1")));

    wide.cluster.run(
        new PodCommand.StartRollout(
            "ml",
            "r",
            new RolloutSpec(
                Map.of("app", "web"), Map.of(), PodLab.sizes("cpu=2"), 0, 30, 30, 300, 0),
            "dev"));

    assertThat(wide.cluster.state().rollouts().find("ml/r").standing().state())
        .isEqualTo(Rollout.State.SUCCEEDED);
    assertThat(wide.cpu("n1")).isEqualTo("60+0");
    assertThat(wide.cluster.events())
        .filteredOn(RolloutChanged.class::isInstance)
        .allMatch(event -> ((RolloutChanged) event).members().size() <= 8);
  }
}
