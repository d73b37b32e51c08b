package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.fixture.PodLab.pod;
import static dev.shareledger.domain.fixture.TestCluster.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.command.NodeCommand;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.event.NominationFact;
import dev.shareledger.domain.fixture.PodLab;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Namespace;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.PriorityClass;
import dev.shareledger.domain.pod.Nomination;
import dev.shareledger.domain.refusal.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class NominationTest {
  private final PodLab lab = new PodLab(4, 4).priorities(1, 5, 9);

  /** Both nodes are full of pods that nobody can preempt, and {@code w} waits for all of one. */
  @BeforeEach
  void fill() {
    Stream.of("a", "b", "c", "d").forEach(name -> lab.place(pod(name, "cpu=2").priority(9)));
    lab.queue(pod("w", "cpu=4").priority(5));
  }

  @Test
  void theNominatedNodeIsTriedFirstAndNeverBindsByItself() {
    assertThat(lab.eventsOf(() -> lab.nominate("w", "n4", "d1"))).containsExactly("pod nominated");
    assertThat(
            lab.eventsOf(
                () -> lab.cluster.apply(PodLab.node("n3", "cpu=4"), PodLab.node("n4", "cpu=4"))))
        .endsWith("pod nomination.kept", "pod nomination.ended", "pod placed");
    assertThat(lab.find("w").node()).isEqualTo("n4");
    assertThat(lab.nomination("w")).isEqualTo("n4 BoundThere");
    assertThat(refusalOf(lab.nominate("w", "n3", "d2")).reason()).isEqualTo(Reason.WRONG_STATE);
  }

  @Test
  void itsRoomCountsAgainstEqualAndLowerPodsClaimsOfGrowthToo() {
    lab.nominate("w", "n1", "d1");
    lab.delete("a", null);

    assertThat(lab.refused(pod("equal", "cpu=1").priority(5)).rejected())
        .containsEntry("kept for a nominated pod", 1L);
    lab.queue(pod("lower", "cpu=2").priority(1));
    assertThat(lab.find("lower").node()).isNull();
    lab.delete("b", null);
    assertThat(lab.find("w").node()).isEqualTo("n1");
  }

  @Test
  void aHigherPodTakesTheRoomAndTheNomineeFallsBack() {
    lab.nominate("w", "n1", "d1");
    lab.delete("a", null);
    assertThat(lab.place(pod("slot-only").priority(9))).isEqualTo("n1");
    assertThat(lab.nomination("w")).as("it took nothing that is short").isEqualTo("n1");

    assertThat(lab.place(pod("higher", "cpu=1").priority(9))).isEqualTo("n1");
    assertThat(lab.nomination("w")).isEqualTo("n1 Displaced: taken by another pod");
    assertThat(lab.find("w").nomination().end().detail()).contains("pod higher");
    Stream.of("c", "d").forEach(name -> lab.delete(name, null));
    assertThat(lab.find("w").node()).isEqualTo("n2");
  }

  @Test
  void roomElsewhereEndsItWithWhyItsNodeFailed() {
    lab.nominate("w", "n1", "d1");
    Stream.of("c", "d").forEach(name -> lab.delete(name, null));
    assertThat(lab.nomination("w")).isEqualTo("n1 BoundElsewhere: insufficient cpu");
  }

  @Test
  void twoEqualNomineesOfOneNodeDoNotWaitForEachOther() {
    lab.queue(pod("x", "cpu=4").priority(5));
    lab.nominate("x", "n1", "d1");
    lab.nominate("w", "n1", "d2");
    Stream.of("a", "b").forEach(name -> lab.delete(name, null));
    assertThat(List.of(lab.nomination("x"), lab.nomination("w")))
        .containsExactly("n1 BoundThere", "n1 Displaced: taken by another pod");
  }

  @Test
  void aStaleOrMissingVersionAndARepeatChangeNothing() {
    Function<Precondition, Outcome> send =
        precondition ->
            lab.cluster.run(
                new PodCommand.Nominate(
                    "ml",
                    "w",
                    precondition,
                    "n2",
                    "d2",
                    60,
                    new Nomination.Outside("other", null, null)));
    Precondition read = new Precondition(true, Set.of(lab.find("w").version()), null);
    lab.nominate("w", "n1", "d1");

    assertThat(
            lab.eventsOf(
                () -> {
                  assertThat(send.apply(read)).isInstanceOf(Outcome.Stale.class);
                  assertThat(send.apply(Precondition.NONE))
                      .isInstanceOf(Outcome.Unconditional.class);
                  assertThat(lab.nominate("w", "n2", "d1")).isInstanceOf(Outcome.PodStands.class);
                  lab.cluster.run(
                      new PodCommand.WithdrawNomination(
                          "ml", "w", Precondition.NONE, "d0", "scaler"));
                }))
        .isEmpty();
    lab.cluster.run(
        new PodCommand.WithdrawNomination("ml", "w", Precondition.NONE, null, "scaler"));
    lab.nominate("w", "n1", "d1");
    assertThat(lab.nomination("w"))
        .as("a late repeat does not bring it back")
        .isEqualTo("n1 Withdrawn");
  }

  @Test
  void aWriteWarIsDampedAndCountsAsConflicts() {
    List<String> answers = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      answers.add(
          lab.nominate("w", "n" + (1 + i % 2), "d" + i, "scaler-" + i % 2, 600)
                  instanceof Outcome.Refused refused
              ? refused.refusal().reason().toString()
              : "ok");
    }
    assertThat(answers).startsWith("ok", "ok", "ok").contains("Damped");
    assertThat(
            lab.cluster.events().stream()
                .map(event -> NominationFact.of(event, lab.cluster.now()))
                .filter(fact -> fact != null && fact.isConflict()))
        .hasSizeGreaterThan(3);
    lab.pass(60);
    lab.nominate("w", "n1", "calm");
    assertThat(lab.find("w").nomination().streak()).isZero();
  }

  @Test
  void itsRoomIsGivenBackWhenItExpires() {
    lab.nominate("w", "n1", "d1", "scaler", 100);
    lab.delete("a", null);
    lab.queue(pod("lower", "cpu=2").priority(1));
    lab.cluster.restart();
    lab.pass(100);
    assertThat(lab.nomination("w")).isEqualTo("n1 Expired: insufficient cpu");
    assertThat(lab.find("lower").node()).isEqualTo("n1");
  }

  static Stream<Arguments> changes() {
    Node node = PodLab.node("n1", "cpu=4");
    return Stream.of(
        change("not registered", lab -> lab.cluster.delete(Kind.NODE, "n1")),
        change("insufficient cpu", lab -> lab.cluster.apply(PodLab.node("n1", "cpu=3"))),
        change(
            "cordoned",
            lab ->
                lab.cluster.apply(
                    new Node(
                        "n1", Map.of(), true, List.of(), node.capacity(), node.allocatable()))),
        change(
            "tainted",
            lab ->
                lab.cluster.apply(
                    new Node(
                        "n1",
                        Map.of(),
                        false,
                        List.of(new Node.Taint("k", null, "NoSchedule")),
                        node.capacity(),
                        node.allocatable()))),
        change("fenced", lab -> lab.cluster.run(new NodeCommand.SetFence("n1", true))),
        change("the pod was resized", lab -> lab.resize("w", "cpu=3")));
  }

  private static Arguments change(String obstacle, Consumer<PodLab> change) {
    return Arguments.of(obstacle, change);
  }

  @ParameterizedTest
  @MethodSource("changes")
  void aChangeToTheNodeOrThePodMakesItStale(String obstacle, Consumer<PodLab> change) {
    lab.nominate("w", "n1", "d1");
    change.accept(lab);
    assertThat(lab.nomination("w")).isEqualTo("n1 Stale: " + obstacle);
  }

  @Test
  void deletingThePodEndsItFirst() {
    lab.nominate("w", "n1", "d1");
    assertThat(lab.eventsOf(() -> lab.delete("w", null)))
        .containsExactly("pod nomination.ended", "pod deleted");
  }

  @Test
  void aNodeThatCouldNeverTakeThePodKeepsNothing() {
    lab.queue(pod("huge", "cpu=5").priority(9));
    lab.nominate("huge", "n1", "d1");
    lab.delete("a", null);
    assertThat(lab.place(pod("small", "cpu=2").priority(1))).isEqualTo("n1");
  }

  @Test
  void theSwitchGoesByNamespaceAndClassAndEndsThoseThatStand() {
    lab.nominate("w", "n1", "d1");
    lab.cluster.configure(Map.of("nominations", "canary"));
    assertThat(lab.nomination("w")).isEqualTo("n1 Withdrawn: switched off");
    assertThat(refusalOf(lab.nominate("w", "n1", "d2")).reason()).isEqualTo(Reason.NOT_ALLOWED);

    lab.cluster.apply(new PriorityClass("p5", Map.of(Nomination.LABEL, "on"), 5, false, false));
    lab.nominate("w", "n2", "d3");
    assertThat(lab.nomination("w")).isEqualTo("n2");
    lab.cluster.apply(new Namespace("ml", Map.of(Nomination.LABEL, "off")));
    assertThat(lab.nomination("w")).isEqualTo("n2 Withdrawn: switched off");
    Stream.of("a", "b").forEach(name -> lab.delete(name, null));
    assertThat(lab.find("w").node()).as("ordinary placement goes on").isEqualTo("n1");
  }
}
