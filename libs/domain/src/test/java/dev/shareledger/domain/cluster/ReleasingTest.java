package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.share.Report.State.ENFORCED;
import static dev.shareledger.domain.share.Report.State.REMOVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.command.ShareCommand;
import dev.shareledger.domain.command.Terms;
import dev.shareledger.domain.fixture.Fleet;
import dev.shareledger.domain.fixture.Lives;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.refusal.NearMiss;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.share.DeviceStatus;
import dev.shareledger.domain.share.EndCause;
import dev.shareledger.domain.share.Flag;
import dev.shareledger.domain.share.Life;
import dev.shareledger.domain.share.Report;
import dev.shareledger.domain.share.ShareState;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReleasingTest {
  @Test
  void aGpuIsRefusedToOthersUntilItsDriverHasLetGo() {
    Lives lives = new Lives().watch("n1");
    lives.cluster.delete(Kind.RESOURCE_SLICE, "n2");
    lives.cluster.apply(Fleet.gpus("n1", Fleet.exclusive("gpu-0", "memory=40")));
    String id = lives.enforced("a", 40);
    long grant = lives.cluster.find("a").grant();
    lives.cluster.release("a");

    Outcome.Refused refused = (Outcome.Refused) lives.ask("b", 10, null);

    assertThat(refused.refusal().message())
        .contains("still charged for the grant of event " + grant, "Releasing");
    assertThat(refused.holders().get(grant).shares()).extracting(Share::id).containsExactly(id);
    lives.send(id, REMOVED, null);
    assertThat(lives.ask("b", 10, null)).isInstanceOf(Outcome.Allocated.class);
  }

  @Test
  void theDeviceThatLingersIsNamedEvenIfOthersAreNearer() {
    Lives lives = new Lives().watch("n1", "n2");
    lives.cluster.apply(
        Fleet.gpus("n1", Fleet.devices(5, i -> Fleet.shareable("gpu-" + i, "memory=40"))));
    IntStream.range(0, 5).forEach(i -> lives.grant("c" + i, 31));
    lives.grant("a", 40);
    lives.cluster.release("a");

    NearMiss first =
        TestCluster.refusalOf(lives.ask("b", 10, null)).requests().get(0).nearest().get(0);

    assertThat(first).extracting(NearMiss::node, NearMiss::lingering).containsExactly("n2", 1);
  }

  @Test
  void withoutAWatcherOnlyAReportedShareWaits() {
    Lives lives = new Lives();
    lives.grant("quiet", 10);
    lives.enforced("reported", 5);

    assertThat(lives.eventsOf(() -> lives.cluster.release("quiet"))).containsExactly("freed null");
    assertThat(lives.eventsOf(() -> lives.cluster.release("reported")))
        .containsExactly("ended Deleted", "share releasing");
    assertThat(lives.charged("n1")).isEqualTo(5);
  }

  @Test
  void aNameIsFreeAtOnceAndTheOldSharesRemovalLeavesItsNewClaimAlone() {
    Lives lives = new Lives().watch("n1");
    String old = lives.grant("a", 10);
    lives.cluster.release("a");
    assertThat(lives.eventsOf(() -> lives.cluster.release("a"))).isEmpty();

    lives.grant("a", 5);
    assertThat(lives.charged("n1")).isEqualTo(15);
    lives.send(old, REMOVED, 1L);

    assertThat(lives.charged("n1")).isEqualTo(5);
    assertThat(lives.cluster.state().claims().all()).containsExactly(lives.cluster.find("a"));
  }

  @Test
  void aWaitingClaimIsGrantedAtTheRemoval() {
    Lives lives = new Lives().watch("n1");
    String id = lives.grant("a", 40);
    lives.cluster.ask("b", Fleet.claim(Fleet.gpu("memory=40")), new Terms("n1", 0, true, null));

    lives.cluster.release("a");
    assertThat(lives.cluster.find("b")).isNull();
    assertThat(lives.eventsOf(() -> lives.send(id, REMOVED, 1L)))
        .containsExactly("freed Removed", "ShareAllocated");
  }

  @Test
  void aShareThatStaysReleasingForElevenHoursIsALeakUntilItIsForced() {
    Lives lives = new Lives().watch("n1");
    String id = lives.enforced("a", 10);
    Instant released = lives.cluster.now();
    lives.cluster.release("a");

    assertThat(lives.eventsOf(() -> lives.pass(11 * 3_600))).containsExactly("share flagged");
    assertThat(lives.life(id))
        .extracting(Life::flags, Life::releasingSince)
        .containsExactly(List.of(Flag.LEAK), released);
    Runnable force = () -> lives.cluster.run(new ShareCommand.ForceRelease(id, "driver hangs"));
    assertThat(lives.eventsOf(force)).containsExactly("freed Forced");
    assertThat(lives.eventsOf(force)).isEmpty();
    assertThat(lives.charged("n1")).isZero();
  }

  @Test
  void forcingOneShareLeavesTheClaimsOthersToTheirDriver() {
    Lives lives = new Lives().watch("n1");
    Claim claim =
        lives.cluster.granted(
            Fleet.claim(
                Fleet.request("a", "gpu", 1, "memory=5"),
                Fleet.request("b", "gpu", 1, "memory=7")));

    lives.cluster.run(new ShareCommand.ForceRelease(claim.shares().get(0).id(), "stuck"));

    assertThat(lives.charged("n1")).isEqualTo(7);
    assertThat(lives.ended(claim.name()).course().ending().detail()).endsWith(": stuck");
  }

  @Test
  void aTimeToLiveCountsFromTheLastRenewal() {
    Lives lives = new Lives();
    ClaimDraft draft = TestCluster.draft("ml", "a", Fleet.claim(Fleet.gpu("memory=10")));
    lives.cluster.run(new Command.AllocateClaim(draft.living(100L), null, Precondition.NONE));
    assertThat(
            TestCluster.refusalOf(
                    lives.cluster.run(
                        new Command.AllocateClaim(draft.living(5L), null, Precondition.NONE)))
                .reason())
        .isEqualTo(Reason.ALREADY_EXISTS);

    lives.pass(90);
    lives.cluster.run(new ShareCommand.RenewClaim("ml", "a", Precondition.NONE, null));
    assertThat(lives.eventsOf(() -> lives.pass(90))).isEmpty();
    lives.cluster.restart();
    assertThat(lives.eventsOf(() -> lives.pass(10)))
        .containsExactly("ended Expired", "freed Expired");
    assertThat(lives.cluster.state().claims().size()).isZero();
  }

  @Test
  void anIdleShareIsFlaggedUntilItIsEnforcedAndUsed() {
    Lives lives = new Lives("enforce=60", "use=120").watch("n1");
    String id = lives.grant("a", 10);

    lives.pass(120);
    assertThat(lives.life(id).flags()).containsExactly(Flag.NEVER_ENFORCED, Flag.NEVER_USED);
    lives.send(id, ENFORCED, 1L);
    assertThat(lives.life(id).flags()).containsExactly(Flag.NEVER_USED);
    lives.send(id, new Report(ENFORCED, 1L, null, false, true, null, DeviceStatus.NONE));
    assertThat(lives.life(id).flags()).isEmpty();
  }

  @Test
  void anIdleShareIsReleasedIfItsClassSaysSo() {
    Lives lives = new Lives("enforce=60", "use=120", "releaseIdle").watch("n1");
    String unenforced = lives.grant("a", 10);
    lives.enforced("b", 10);

    lives.pass(60);
    assertThat(lives.cluster.find("b")).isNotNull();
    lives.pass(60);

    assertThat(List.of(lives.causeOf("a"), lives.causeOf("b")))
        .containsExactly(EndCause.NEVER_ENFORCED, EndCause.NEVER_USED);
    assertThat(lives.life(unenforced).state()).isEqualTo(ShareState.RELEASING);
  }
}
