package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.share.Report.State.FAILED;
import static dev.shareledger.domain.share.Report.State.REMOVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.command.NodeCommand;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Terms;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.fixture.Fleet;
import dev.shareledger.domain.fixture.Lives;
import dev.shareledger.domain.fixture.Policies;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.node.Watch;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.domain.share.EndCause;
import dev.shareledger.domain.share.Report;
import dev.shareledger.domain.share.ShareState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NodeLossTest {
  private static Node outOfService(String name) {
    return new Node(
        name,
        Map.of(),
        false,
        List.of(new Node.Taint("node.kubernetes.io/out-of-service", "nodeshutdown", "NoExecute")),
        Map.of(),
        Map.of());
  }

  @Test
  void onlyTheFirstHeartbeatIsAnEventAndEachStartsTheLeaseAgain() {
    Lives lives = new Lives();

    List<String> events =
        lives.eventsOf(
            () ->
                IntStream.range(0, 9)
                    .forEach(
                        i -> {
                          lives.beat("n1", 40);
                          lives.pass(39);
                        }));

    assertThat(events).containsExactly("node watched");
    assertThat(lives.eventsOf(() -> lives.pass(1))).containsExactly("node lost");
    assertThat(lives.beat("n9", 40)).isInstanceOf(Outcome.NotFound.class);
  }

  @Test
  void theLedgersOwnOutageLosesNoNode() {
    Lives lives = new Lives();
    lives.beat("n1", 40);
    lives.pass(39);

    lives.cluster.restart();
    lives.cluster.state().excuse(Duration.ofSeconds(100));

    assertThat(lives.eventsOf(() -> lives.pass(139))).isEmpty();
    assertThat(lives.eventsOf(() -> lives.pass(1))).containsExactly("node lost");
  }

  @Test
  void aLostNodeKeepsItsSharesTakesNoOthersAndGetsThemBack() {
    Lives lives = new Lives();
    String kept = lives.enforced("kept", 10);
    String released = lives.enforced("released", 5);
    lives.lose("n1");
    lives.cluster.release("released");

    assertThat(Stream.of(kept, released).map(id -> lives.life(id).state()))
        .containsOnly(ShareState.UNKNOWN);
    assertThat(lives.cluster.find("kept").ready()).isFalse();
    assertThat(lives.charged("n1")).isEqualTo(15);
    assertThat(TestCluster.refusalOf(lives.ask("b", 1, "n1")).message())
        .isEqualTo("Node n1 is lost.");
    assertThat(TestCluster.claimOf(lives.ask("b", 1, null)).node()).isEqualTo("n2");
    lives.cluster.ask(
        "waiting", Fleet.claim(Fleet.gpu("memory=1")), new Terms("n1", 0, true, null));

    lives.watch("n1");

    assertThat(Stream.of(kept, released).map(id -> lives.life(id).state()))
        .containsExactly(ShareState.ENFORCED, ShareState.RELEASING);
    assertThat(lives.cluster.find("waiting")).isNotNull();
  }

  @Test
  void aNetworkDeviceIsStrandedByItsNodeAndReleasedOnceByTwoFences() {
    Lives lives = new Lives().watch("n1");
    lives.cluster.apply(Fleet.network("fabric", Reach.ALL, Fleet.exclusive("nic-0")));
    ClaimSpec nic = Fleet.claim(Fleet.request("nic", "nic", 1));
    lives.send(lives.cluster.granted(nic).shares().get(0).id(), Report.State.ENFORCED, 1L);
    lives.lose("n1");

    assertThat(lives.cluster.refused(nic).message()).contains("Releasing or Unknown");
    assertThat(lives.eventsOf(() -> lives.fence("n1")))
        .containsExactly("node fenced", "ended Fenced", "freed Fenced");
    assertThat(lives.eventsOf(() -> lives.fence("n1"))).isEmpty();
    assertThat(lives.cluster.granted(nic).node()).isEqualTo("n2");
  }

  @Test
  void aFencedNodeOpensOnlyWhenItConfirmsThatVeryFence() {
    Lives lives = new Lives().watch("n1");
    lives.fence("n1");
    long fence = lives.cluster.state().position();

    lives.watch("n1");
    lives.cluster.run(new NodeCommand.Heartbeat("n1", null, fence - 1));
    assertThat(
            TestCluster.refusalOf(lives.cluster.run(new NodeCommand.SetFence("n1", false)))
                .reason())
        .isEqualTo(Reason.STILL_FENCED);
    assertThat(lives.stateOf("n1")).isEqualTo(Watch.State.FENCED);
    lives.cluster.run(new NodeCommand.Heartbeat("n1", null, fence));
    assertThat(lives.ask("a", 1, "n1")).isInstanceOf(Outcome.Allocated.class);
  }

  @Test
  void theOutOfServiceTaintIsAFence() {
    Lives lives = new Lives().watch("n1");
    lives.enforced("a", 40);
    lives.grant("b", 40);

    lives.cluster.apply(outOfService("n1"), outOfService("n2"));
    assertThat(List.of(lives.charged("n1"), lives.charged("n2"))).containsOnly(0);
    lives.cluster.run(
        new NodeCommand.Heartbeat(
            "n1", null, lives.cluster.state().watches().find("n1").position()));
    lives.cluster.apply(Fleet.node("n1"), Fleet.node("n2"));

    assertThat(lives.stateOf("n1"))
        .as("confirmed while it was still tainted")
        .isEqualTo(Watch.State.FENCED);
    assertThat(TestCluster.claimOf(lives.ask("c", 1, null)).node())
        .as("the one without a driver")
        .isEqualTo("n2");
  }

  @Test
  void deletingANodeFreesNothingAndItIsForgottenWithItsLastShare() {
    Lives lives = new Lives().watch("n1");
    String id = lives.grant("a", 10);

    lives.cluster.delete(Kind.RESOURCE_SLICE, "n1");
    lives.cluster.delete(Kind.NODE, "n1");
    lives.cluster.release("a");

    assertThat(lives.charged("n1")).isEqualTo(10);
    assertThat(lives.eventsOf(() -> lives.send(id, REMOVED, 1L)))
        .containsExactly("freed Removed", "node forgotten");
  }

  @Test
  void theDriversOwnWordFreesAnUnknownShare() {
    Lives lives = new Lives();
    String id = lives.enforced("a", 10);
    lives.lose("n1");

    assertThat(lives.eventsOf(() -> lives.send(id, REMOVED, 1L)))
        .containsExactly("ended Removed", "freed Removed");
  }

  @Test
  void onlyAClassThatStillStopsByItselfIsFreedByTime() {
    Lives lives = new Lives("selfStop=100");
    lives.enforced("a", 40);
    lives.enforced("b", 40);
    lives.cluster.configure(Map.of("massLoss", "3"));
    lives.lose("n1");

    assertThat(lives.eventsOf(() -> lives.pass(95))).isEmpty();
    assertThat(lives.eventsOf(() -> lives.pass(5)))
        .containsExactly("ended SelfStopped", "freed SelfStopped");
    lives.lose("n2");
    lives.cluster.apply(Policies.gpuClass("gpu"));
    lives.pass(1_000);
    assertThat(lives.charged("n2")).isEqualTo(40);
  }

  @Test
  void manyLossesHaltFreeingUntilAnOperatorResumesIt() {
    Lives lives = new Lives("selfStop=100");
    lives.enforced("a", 40);
    lives.enforced("b", 40);
    lives.lose("n1");
    assertThat(lives.eventsOf(() -> lives.lose("n2"))).endsWith("ReclaimingSet");

    lives.cluster.restart();
    assertThat(lives.eventsOf(() -> lives.pass(10_000))).isEmpty();
    lives.cluster.run(new NodeCommand.SetHalt(false));

    assertThat(List.of(lives.charged("n1"), lives.charged("n2"))).containsOnly(0);
  }

  @Test
  void aClaimThatLostItsDeviceWaitsAgainAtItsNewSize() {
    Lives lives = new Lives("requeue");
    lives.grant("a", 10);
    lives.resize("a", "memory=20");
    String uid = lives.cluster.find("a").uid();

    lives.fence("n1");

    assertThat(lives.cluster.find("a"))
        .extracting(Claim::uid, Claim::node)
        .containsExactly(uid, "n2");
    assertThat(lives.charged("n2")).isEqualTo(20);
  }

  @Test
  void aPinnedClaimWaitsForItsOwnNode() {
    Lives lives = new Lives("requeue");
    lives.ask("a", 10, "n1");

    lives.fence("n1");
    assertThat(lives.cluster.find("a")).isNull();
    lives.cluster.run(new NodeCommand.SetFence("n1", false));
    assertThat(lives.cluster.find("a").node()).isEqualTo("n1");
  }

  @Test
  void aClaimThatFailsEverywhereDoesNotGoRoundForEver() {
    Lives lives = new Lives("requeue");
    lives.grant("a", 10);

    IntStream.range(0, 6)
        .forEach(i -> lives.send(lives.cluster.find("a").shares().get(0).id(), FAILED, 1L));

    assertThat(lives.causeOf("a")).isEqualTo(EndCause.FAILED);
    assertThat(lives.cluster.state().pending().size()).isZero();
  }

  @Test
  void aDrainEndsAllocationsAndLeavesTheirSharesToTheDriver() {
    Lives lives = new Lives().watch("n1");
    lives.enforced("a", 10);

    assertThat(lives.eventsOf(() -> lives.cluster.run(new NodeCommand.SetDrain("n1", true))))
        .containsExactly("node drained", "ended Drained", "share releasing");
    assertThat(TestCluster.refusalOf(lives.ask("b", 1, "n1")).message())
        .isEqualTo("Node n1 is drained.");
    lives.cluster.run(new NodeCommand.SetDrain("n1", false));
    assertThat(lives.ask("b", 1, "n1")).isInstanceOf(Outcome.Allocated.class);
  }

  @Test
  void aStepOfManySharesIsSplitSoThatEachEventCanBeRecorded() {
    Lives wide = new Lives().watch("n1");
    Claim claim =
        wide.cluster.granted(
            Fleet.claim(
                IntStream.range(0, 17)
                    .mapToObj(i -> Fleet.request("r" + i, "gpu", 1, "memory=1"))
                    .toArray(DeviceRequest[]::new)));

    assertThat(wide.eventsOf(() -> wide.lose("n1")))
        .containsSubsequence("node lost", "share unknown", "share unknown", "share unknown");
    assertThat(claim.shares().stream().map(share -> wide.life(share.id()).state()))
        .containsOnly(ShareState.UNKNOWN);
  }
}
