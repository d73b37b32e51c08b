package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.fixture.Fleet.card;
import static dev.shareledger.domain.fixture.Fleet.claim;
import static dev.shareledger.domain.fixture.Fleet.cordoned;
import static dev.shareledger.domain.fixture.Fleet.deviceClass;
import static dev.shareledger.domain.fixture.Fleet.devices;
import static dev.shareledger.domain.fixture.Fleet.drawing;
import static dev.shareledger.domain.fixture.Fleet.exclusive;
import static dev.shareledger.domain.fixture.Fleet.gpu;
import static dev.shareledger.domain.fixture.Fleet.gpus;
import static dev.shareledger.domain.fixture.Fleet.nics;
import static dev.shareledger.domain.fixture.Fleet.node;
import static dev.shareledger.domain.fixture.Fleet.request;
import static dev.shareledger.domain.fixture.Fleet.shareable;
import static dev.shareledger.domain.fixture.Fleet.where;
import static dev.shareledger.domain.fixture.Fleet.with;
import static dev.shareledger.domain.fixture.TestCluster.START;
import static dev.shareledger.domain.fixture.TestCluster.draft;
import static dev.shareledger.domain.fixture.TestCluster.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.command.Terms;
import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.event.ClaimRefused;
import dev.shareledger.domain.event.ClaimWithdrawn;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.fixture.FakeSelectors;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.DeviceTaintRule;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.request.ClaimSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class QueueTest {
  private static final ClaimSpec ONE = claim(gpu());
  private static final ClaimSpec FOUR = claim(request("gpu", "gpu", 4));

  private final TestCluster cluster = new TestCluster();

  private void publish(String node, int gpus) {
    cluster.apply(node(node), gpus(node, devices(gpus, i -> exclusive("gpu-" + i))));
  }

  private PendingClaim pending(String name) {
    return cluster.state().pending().find("ml", name);
  }

  private List<String> allocated() {
    return cluster.state().claims().all().stream().map(Claim::name).toList();
  }

  /**
   * Frees the oldest small claim and asks for another, until the large one is granted. Returns how
   * many were granted.
   */
  private int churn(ClaimSpec small, int priority) {
    int granted = 0;
    for (int turn = 0; turn < 30 && cluster.find("large") == null; turn++) {
      cluster.release(
          Collections.min(
              cluster.state().claims().all(), Comparator.comparingLong(Claim::version)));
      granted +=
          cluster.ask("small-" + turn, small, new Terms(null, priority, false, null))
                  instanceof Outcome.Allocated
              ? 1
              : 0;
    }
    return granted;
  }

  @Test
  void grantsByPriorityAndThenAgeAndRecordsNoFailedTry() {
    publish("a", 1);
    cluster.queue("holder", ONE, 0);
    cluster.queue("old", claim(request("other", "gpu", 1)), 0);
    cluster.queue("low", ONE, -1);
    cluster.queue("young", ONE, 0);
    assertThat(((Outcome.Waiting) cluster.queue("urgent", ONE, 5)).ahead()).isZero();
    assertThat(
            ((Outcome.Waiting)
                Decider.inspect(cluster.state(), "ml", "young", new FakeSelectors())))
        .extracting(Outcome.Waiting::ahead, waiting -> waiting.why().refusal().rule())
        .containsExactly(2, Rule.HELD);
    long queuedAt = pending("low").ticket().position();
    int events = cluster.events().size();

    List<String> order = new ArrayList<>();
    while (cluster.state().pending().size() > 0) {
      cluster.release(allocated().get(0));
      order.addAll(allocated());
    }

    assertThat(order).containsExactly("urgent", "old", "young", "low");
    assertThat(cluster.events()).hasSize(events + 8);
    assertThat(((ShareAllocated) cluster.lastEvent()).queuedAt()).isEqualTo(queuedAt);
  }

  @Test
  void anythingThatMakesRoomWakesIt() {
    DeviceTaintRule rule =
        new DeviceTaintRule(
            "rule",
            Map.of(),
            new DeviceTaintRule.Selector(null, null, null, null, List.of()),
            new Taint("hot", null, "NoSchedule", null));
    InventoryObject[] open = {node("a"), gpus("a", shareable("gpu-0")), deviceClass("gpu")};
    Map<Runnable, Runnable> obstacles =
        Map.of(
            () -> cluster.apply(cordoned("a")), () -> cluster.apply(open[0]),
            () -> cluster.delete(Kind.RESOURCE_SLICE, "a"), () -> cluster.apply(open[1]),
            () -> cluster.delete(Kind.DEVICE_CLASS, "gpu"), () -> cluster.apply(open[2]),
            () -> cluster.apply(rule), () -> cluster.delete(Kind.DEVICE_TAINT_RULE, "rule"),
            () -> cluster.run(new Command.SetFreeze("ml", true, Precondition.NONE)),
                () -> cluster.run(new Command.SetFreeze("ml", false, Precondition.NONE)));
    cluster.apply(open);

    obstacles.forEach(
        (raise, clear) -> {
          raise.run();
          assertThat(cluster.queue("waiter", ONE, 0)).isInstanceOf(Outcome.Waiting.class);
          String uid = pending("waiter").uid();
          clear.run();
          assertThat(cluster.find("waiter").uid()).isEqualTo(uid);
          cluster.release("waiter");
        });
  }

  @Test
  void aWaitEndsWhenItIsWithdrawnOrExpires() {
    cluster.ask("brief", ONE, new Terms(null, 0, true, Duration.ofMinutes(5)));
    PendingClaim brief = pending("brief");
    cluster.queue("patient", ONE, 0);
    cluster.queue("unwanted", ONE, 0);
    assertThat(cluster.release("unwanted")).isInstanceOf(Outcome.Withdrawn.class);
    assertThat(cluster.state().nextDeadline()).isEqualTo(brief.ticket().since().plusSeconds(300));

    cluster.pass(Duration.ofMinutes(4));
    assertThat(pending("brief")).isEqualTo(brief);
    cluster.pass(Duration.ofMinutes(1));

    assertThat(cluster.lastEvent())
        .isEqualTo(ClaimWithdrawn.of(brief, ClaimWithdrawn.Cause.EXPIRED));
    publish("a", 3);
    assertThat(allocated()).containsExactly("patient");
  }

  @Test
  void askingAgainChangesNothingUnlessTheTermsDiffer() {
    cluster.queue("waiter", ONE, 1);
    int events = cluster.events().size();

    assertThat(((Outcome.Waiting) cluster.queue("waiter", ONE, 1)).created()).isFalse();
    assertThat(cluster.events()).hasSize(events);
    assertThat(refusalOf(cluster.queue("waiter", ONE, 2)).message())
        .contains("is already waiting, at priority 1.");
    assertThat(refusalOf(cluster.queue("waiter", FOUR, 1)).message()).contains("with another spec");
  }

  @Test
  void whatWaitingCannotMendIsRefused() {
    publish("a", 1);

    assertThat(refusalOf(cluster.queue("broken", claim(where(gpu(), "missing=1")), 0)).reason())
        .isEqualTo(Reason.SELECTOR_ERROR);
    assertThat(refusalOf(cluster.queue("huge", claim(request("gpu", "gpu", 33)), 0)).rule())
        .isEqualTo(Rule.LIMIT);
    assertThat(cluster.state().pending().size()).isZero();
  }

  @Test
  void smallClaimsPassALargeOneOnlyFourTimes() {
    publish("a", 4);
    IntStream.range(0, 4).forEach(i -> cluster.granted(ONE));
    cluster.queue("large", FOUR, 0);

    assertThat(churn(ONE, 0)).isEqualTo(4);
    assertThat(allocated()).containsExactly("large");
    assertThat(cluster.events())
        .filteredOn(ClaimRefused.class::isInstance)
        .first()
        .satisfies(
            event ->
                assertThat(((ClaimRefused) event).refusal().rejected())
                    .isEqualTo(Map.of("held", 3L, "earmark", 1L)));
    assertThat(cluster.replayed().image()).isEqualTo(cluster.state().image());
  }

  @Test
  void aHigherPriorityTakesWhatIsKept() {
    cluster.configure(Map.of("queueOvertakes", "0"));
    publish("a", 4);
    cluster.granted(ONE);
    cluster.queue("large", FOUR, 0);

    assertThat(cluster.refused(ONE).rule()).isEqualTo(Rule.EARMARK);
    assertThat(cluster.ask("urgent", ONE, new Terms(null, 1, false, null)))
        .isInstanceOf(Outcome.Allocated.class);
  }

  @Test
  void onlyTheAmountThatIsWaitedForIsKept() {
    cluster.configure(Map.of("queueOvertakes", "0"));
    cluster.apply(
        node("a"), gpus("a", exclusive("gpu-0")), nics("a", shareable("nic", "bandwidth=100G")));
    cluster.granted(ONE);
    cluster.queue("large", claim(gpu(), request("nic", "nic", 1, "bandwidth=30G")), 0);

    assertThat(cluster.refused(claim(request("nic", "nic", 1, "bandwidth=71G"))).rule())
        .isEqualTo(Rule.EARMARK);
    assertThat(cluster.devicesFor(claim(request("nic", "nic", 1, "bandwidth=70G"))))
        .containsExactly("a/nic");
  }

  @Test
  void sharesOfAPartitionCannotStarveTheWholeCard() {
    cluster.apply(
        node("a"),
        card(
            "a",
            "slots=2",
            drawing(with(shareable("half", "memory=20"), "size=half"), "slots=1"),
            drawing(with(exclusive("whole"), "size=whole"), "slots=2")));
    ClaimSpec share = claim(where(gpu("memory=1"), "size=half"));
    cluster.granted(share);
    cluster.granted(share);
    cluster.queue("large", claim(where(gpu(), "size=whole")), 0);

    assertThat(churn(share, 0)).isEqualTo(4);
    assertThat(allocated()).containsExactly("large");
  }

  @Test
  void aClaimThatCouldNeverFitKeepsNothingAndHoldsNobodyUp() {
    cluster.configure(Map.of("queueOvertakes", "0"));
    publish("a", 3);
    cluster.queue("large", FOUR, 9);

    assertThat(pending("large").earmark()).isNull();
    assertThat(cluster.devicesFor(ONE)).hasSize(1);
    publish("a", 4);
    assertThat(pending("large").earmark().node()).isEqualTo("a");
  }

  @Test
  void anEarmarkStartsOnTheEmptiestNodeAndMovesOnIfThatNeverEmptiesOrCloses() {
    cluster.configure(Map.of("queueOvertakes", "0"));
    Stream.of("a", "b", "c").forEach(node -> publish(node, 4));
    Stream.of("a", "a", "b", "c", "c").forEach(node -> cluster.allocate(ONE, node));
    cluster.queue("large", FOUR, 0);
    assertThat(pending("large").earmark().node()).isEqualTo("b");

    cluster.pass(Earmarker.FIRST_STAY);
    assertThat(pending("large").earmark().node()).isEqualTo("c");
    cluster.pass(Earmarker.FIRST_STAY);
    assertThat(pending("large").earmark().node()).isEqualTo("c");
    cluster.pass(Earmarker.FIRST_STAY);
    assertThat(pending("large").earmark().node()).isEqualTo("a");
    cluster.apply(cordoned("a"));
    assertThat(pending("large").earmark().node()).isEqualTo("b");
    cluster.run(new Command.SetFreeze("ml", true, Precondition.NONE));
    assertThat(pending("large").earmark()).isNull();
  }

  @Test
  void claimsThatOnePassHasNoStepsForGetTheirTurnsAfterAPause() {
    cluster.apply(node("a"), gpus("a", shareable("gpu-0", "memory=3")));
    Claim holder = cluster.granted(ONE);
    IntStream.range(0, 3)
        .forEach(
            i ->
                cluster.queue(
                    "costly-" + i, claim(where(gpu("memory=1"), "cost=" + (6_000_000 + i))), 0));

    cluster.release(holder);
    assertThat(allocated()).containsExactly("costly-0");
    cluster.pass(Duration.ofSeconds(1));
    assertThat(allocated()).containsExactly("costly-0", "costly-1");
    cluster.pass(Duration.ofSeconds(1));
    assertThat(allocated()).hasSize(3);
    assertThat(cluster.state().nextDeadline()).isNull();
  }

  @Test
  void aNamespaceHasSoManyKindsOfClaimWaiting() {
    ClusterState state = ClusterState.restore(cluster.state().image());
    Context context = new Context(START, () -> "id", new FakeSelectors());
    BiFunction<String, Integer, Outcome> ask =
        (name, size) -> {
          Decision decision =
              Decider.decide(
                  state,
                  new Command.AllocateClaim(
                      draft("ml", name, claim(gpu("memory=" + size))),
                      Precondition.NONE,
                      new Terms(null, 0, true, null)),
                  context);
          decision.events().forEach(event -> state.apply(event, state.next(START)));
          return decision.outcome();
        };
    IntStream.range(0, 1_024).forEach(i -> ask.apply("c" + i, i));

    assertThat(refusalOf(ask.apply("new-kind", 5_000)).reason()).isEqualTo(Reason.LIMIT_EXCEEDED);
    assertThat(ask.apply("known-kind", 7)).isInstanceOf(Outcome.Waiting.class);
  }
}
