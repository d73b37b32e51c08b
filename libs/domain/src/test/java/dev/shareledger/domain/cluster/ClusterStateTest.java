package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.fixture.Fleet.GPU;
import static dev.shareledger.domain.fixture.Fleet.claim;
import static dev.shareledger.domain.fixture.Fleet.gpu;
import static dev.shareledger.domain.fixture.Fleet.node;
import static dev.shareledger.domain.fixture.TestCluster.applying;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.ClusterInfo;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.fixture.FakeSelectors;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.value.Stamp;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterStateTest {
  private static final Instant NOW = TestCluster.START;

  private final TestCluster cluster = new TestCluster();

  private void assertDoesNotApply(Event event, String message) {
    ClusterState state = cluster.replayed();
    assertThatIllegalStateException()
        .isThrownBy(() -> state.apply(event, state.next(NOW)))
        .withMessageContaining(message);
  }

  @Test
  void aClusterIsCreatedOnceAndBeforeAnythingElse() {
    Context context = new Context(NOW, () -> "id", new FakeSelectors());

    assertThat(Decider.decide(new ClusterState(), applying(Precondition.NONE, node("a")), context))
        .isEqualTo(Decision.unchanged(new Outcome.NotFound("The cluster has not been created.")));
    assertThat(
            Decider.decide(cluster.state(), new Command.CreateCluster(Precondition.NONE), context))
        .isEqualTo(
            Decision.unchanged(
                new Outcome.ClusterReady(new ClusterInfo("authority", Map.of(), NOW, 0), false)));
    assertDoesNotApply(cluster.events().get(0), "created by its first event");
    assertThatIllegalStateException()
        .isThrownBy(() -> new ClusterState().apply(cluster.lastEvent(), new Stamp(0, NOW)))
        .withMessageContaining("created by its first event");
  }

  @ParameterizedTest
  @ValueSource(longs = {2, 4})
  void aRepeatedOrSkippedPositionStopsTheReplay(long position) {
    assertThatIllegalStateException()
        .isThrownBy(() -> cluster.state().apply(cluster.lastEvent(), new Stamp(position, NOW)))
        .withMessage("event " + position + " does not follow event 2");
  }

  @Test
  void anEventThatDoesNotFollowFromTheStateStopsTheReplay() {
    cluster.apply(node("a"));
    Claim live = cluster.granted(claim());

    assertDoesNotApply(cluster.lastEvent(), "allocated twice");
    assertDoesNotApply(released("absent", live.uid()), "it is not allocated");
    assertDoesNotApply(released(live.name(), "other"), "has UID " + live.uid() + ", not other");
    assertDoesNotApply(new ObjectDeleted<>("any", node("b")), "it is not there");
    assertDoesNotApply(new ObjectDeleted<>("other", node("a")), "nodes/a has UID");
  }

  private static Event released(String name, String uid) {
    return new ShareReleased("ml", name, uid, null, List.of(), List.of(), Charging.Basis.DECIDED);
  }

  @Test
  void anObservedGrantAppliesEvenIfItsDeviceIsMissingOrTaken() {
    Share share =
        new Share("s", "gpu", "gpu", GPU, "a", "gpu-0", null, false, Map.of(), Map.of(), 0, 0);
    ClusterState state = cluster.state();

    for (String name : List.of("x", "y")) {
      ClaimDraft claim = new ClaimDraft("ml", name, name, Map.of(), claim(gpu()));
      state.apply(
          new ShareAllocated(
              claim, "a", List.of(share), Charge.of(List.of(share)), Charging.Basis.OBSERVED),
          state.next(NOW));
    }

    assertThat(state.claims().usageOf(share.deviceId()))
        .isEqualTo(new DeviceUsage(2, 0, Map.of(), Map.of()));
  }

  @Test
  void recordedTimeNeverRunsBackwards() {
    assertThat(cluster.state().next(NOW.minusSeconds(60)))
        .isEqualTo(new Stamp(3, NOW.plusSeconds(1)));
    assertThat(cluster.state().next(NOW.plusSeconds(60)))
        .isEqualTo(new Stamp(3, NOW.plusSeconds(60)));
  }
}
