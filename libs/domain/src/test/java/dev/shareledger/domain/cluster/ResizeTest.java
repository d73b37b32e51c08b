package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.share.Report.State.ENFORCED;
import static dev.shareledger.domain.share.Report.State.FAILED;
import static dev.shareledger.domain.share.Report.State.REMOVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.command.ShareCommand;
import dev.shareledger.domain.fixture.Fleet;
import dev.shareledger.domain.fixture.Lives;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.share.Flag;
import dev.shareledger.domain.share.ShareState;
import dev.shareledger.domain.share.Size;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResizeTest {
  private final Lives lives = new Lives().watch("n1", "n2");

  private Map<String, Quantity> granted(String name) {
    return lives.cluster.find(name).shares().get(0).granted();
  }

  private Outcome migrate(String... amounts) {
    return lives.cluster.run(
        new ShareCommand.MigrateClaim(
            "ml", "a", Precondition.NONE, Map.of("gpu", Fleet.amounts(amounts)), null));
  }

  private String startMigration() {
    return ((Outcome.ClaimStands) migrate("memory=30")).target().shares().get(0).id();
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 30})
  void theLargerSizeIsChargedUntilTheDriverReportsTheNewLimits(int size) {
    String id = lives.enforced("a", 10);

    assertThat(((Outcome.ClaimStands) lives.resize("a", "memory=" + size)).underWay()).isTrue();
    lives.send(id, ENFORCED, null);
    lives.send(id, ENFORCED, null, "memory=10");
    assertThat(lives.charged("n1")).isEqualTo(Math.max(10, size));
    assertThat(granted("a")).isEqualTo(Fleet.amounts("memory=10"));

    assertThat(lives.eventsOf(() -> lives.send(id, ENFORCED, null, "memory=" + size)))
        .containsExactly("share resized");
    assertThat(lives.eventsOf(() -> lives.send(id, ENFORCED, null, "memory=10")))
        .as("a late report")
        .isEmpty();
    assertThat(lives.charged("n1")).isEqualTo(size);
    assertThat(lives.cluster.find("a").shares().get(0).id()).isEqualTo(id);
  }

  @Test
  void whereNobodyWatchesItChangesAtOnce() {
    Lives alone = new Lives();
    alone.grant("a", 10);

    assertThat(alone.eventsOf(() -> alone.resize("a", "memory=4")))
        .containsExactly("share resized");
    assertThat(alone.eventsOf(() -> alone.resize("a", "memory=4"))).isEmpty();
    assertThat(alone.charged("n1")).isEqualTo(4);
  }

  @Test
  void aFailureRollsBackAndItsRepeatDoesNotFailTheShare() {
    String id = lives.enforced("a", 10);
    lives.resize("a", "memory=30");

    assertThat(lives.eventsOf(() -> lives.send(id, FAILED, null)))
        .containsExactly("share reverted");
    assertThat(lives.eventsOf(() -> lives.send(id, FAILED, null))).isEmpty();
    assertThat(lives.charged("n1")).isEqualTo(10);
    assertThat(lives.cluster.find("a").ready()).isTrue();
  }

  @Test
  void afterATimeoutTheOldSizeStandsAndTheLargerIsChargedUntilTheDriverAgrees() {
    String id = lives.enforced("a", 10);
    lives.resize("a", "memory=30");

    lives.pass(300);
    lives.send(id, ENFORCED, 2L, "memory=30");
    assertThat(granted("a")).isEqualTo(Fleet.amounts("memory=10"));
    assertThat(lives.charged("n1")).isEqualTo(30);
    assertThat(lives.life(id).flags()).containsExactly(Flag.RESIZE_UNCONFIRMED);

    lives.send(id, ENFORCED, 3L, "memory=10");
    assertThat(lives.charged("n1")).isEqualTo(10);
    assertThat(lives.life(id).flags()).isEmpty();
  }

  @Test
  void aReleaseInTheMiddleKeepsTheLargerCharge() {
    String id = lives.enforced("a", 10);
    lives.resize("a", "memory=30");

    lives.cluster.release("a");
    assertThat(lives.charged("n1")).isEqualTo(30);
    lives.send(id, REMOVED, 2L);
    assertThat(lives.charged("n1")).isZero();
  }

  @Test
  void theSameResizeAgainIsNoEventAndAnotherMustWait() {
    lives.enforced("a", 10);
    lives.resize("a", "memory=30");

    assertThat(lives.eventsOf(() -> lives.resize("a", "memory=30"))).isEmpty();
    assertThat(TestCluster.refusalOf(lives.resize("a", "memory=20")).reason())
        .isEqualTo(Reason.CHANGE_UNDER_WAY);
    assertThat(TestCluster.refusalOf(migrate("memory=20")).reason())
        .isEqualTo(Reason.CHANGE_UNDER_WAY);
  }

  @Test
  void aNewMinimumLeavesLiveSharesAloneAndRoundsTheirResizes() {
    Lives alone = new Lives();
    alone.cluster.apply(
        Fleet.gpus("n1", Fleet.shareable("gpu-0", "40", Fleet.range("5", "5", "5", null))));
    alone.grant("a", 5);

    alone.cluster.apply(
        Fleet.gpus("n1", Fleet.shareable("gpu-0", "40", Fleet.range("10", "10", "5", "20"))));
    long policy = alone.cluster.state().position();
    assertThat(alone.charged("n1")).isEqualTo(5);
    alone.resize("a", "memory=6");

    assertThat(alone.cluster.find("a").shares().get(0).size())
        .isEqualTo(new Size(Fleet.amounts("memory=6"), Fleet.amounts("memory=10"), policy));
    assertThat(TestCluster.refusalOf(alone.resize("a", "memory=21")).rule()).isEqualTo(Rule.POLICY);
  }

  @Test
  void growthNeedsRoomAndCountsTheClaimsOtherShares() {
    Claim claim =
        lives.cluster.granted(
            Fleet.claim(
                Fleet.request("x", "gpu", 1, "memory=10"),
                Fleet.request("y", "gpu", 1, "memory=10")));

    Outcome outcome =
        lives.cluster.run(
            new ShareCommand.ResizeClaim(
                "ml",
                claim.name(),
                Precondition.NONE,
                Map.of("x", Fleet.amounts("memory=25"), "y", Fleet.amounts("memory=25"))));

    assertThat(TestCluster.refusalOf(outcome).nearest().shortBy()).isEqualTo(Quantity.of(10));
    assertThat(lives.charged("n1")).isEqualTo(20);
  }

  @Test
  void shrinkingIsAllowedWhereGrowingIsNot() {
    lives.enforced("a", 30);
    lives.cluster.apply(Fleet.gpus("n1", Fleet.shareable("gpu-0", "memory=35")));
    lives.cluster.run(new Command.SetFreeze("ml", true, Precondition.NONE));
    assertThat(TestCluster.refusalOf(lives.resize("a", "memory=31")).reason())
        .isEqualTo(Reason.FROZEN);
    lives.cluster.apply(Fleet.gpus("n1", Fleet.shareable("gpu-0", "memory=10")));

    assertThat(lives.eventsOf(() -> lives.resize("a", "memory=20")))
        .containsExactly("share resizing");
  }

  @Test
  void whatCannotBeResizedSaysWhy() {
    lives.cluster.apply(Fleet.gpus("n2", Fleet.exclusive("gpu-0", "memory=40")));
    lives.ask("whole", 10, "n2");
    lives.grant("a", 10);

    assertThat(TestCluster.refusalOf(lives.resize("whole", "memory=5")).reason())
        .isEqualTo(Reason.NOT_RESIZABLE);
    assertThat(TestCluster.refusalOf(lives.resize("a", "cores=5")).rule())
        .isEqualTo(Rule.UNKNOWN_CAPACITY);
    assertThat(
            lives.cluster.run(
                new ShareCommand.ResizeClaim(
                    "ml", "a", Precondition.NONE, Map.of("gpus", Fleet.amounts("memory=1")))))
        .isEqualTo(
            Outcome.invalid(
                "requests[gpus]", "\"gpus\" is not a request that holds a share; those are: gpu"));
    lives.lose("n1");
    assertThat(TestCluster.refusalOf(lives.resize("a", "memory=5")).message())
        .contains("is Unknown");
  }

  @Test
  void aMigrationLetsTheOldShareGoOnlyOnceTheNewOneIsEnforced() {
    String old = lives.enforced("a", 10);
    lives.grant("neighbour", 25);
    lives.cluster.run(new ShareCommand.RenewClaim("ml", "a", Precondition.NONE, 1_000L));
    Claim before = lives.cluster.find("a");

    String fresh = startMigration();
    assertThat(lives.eventsOf(this::startMigration)).isEmpty();
    assertThat(lives.cluster.find("a")).isEqualTo(before);
    assertThat(lives.charged("n2")).isEqualTo(30);

    assertThat(lives.eventsOf(() -> lives.send(fresh, ENFORCED, 1L)))
        .containsExactly("share enforced", "ended Migrated", "share releasing");
    assertThat(lives.cluster.find("a"))
        .extracting(Claim::uid, Claim::node, claim -> claim.course().expiry())
        .containsExactly(before.uid(), "n2", before.course().expiry());
    assertThat(lives.charged("n1")).isEqualTo(35);
    lives.send(old, REMOVED, 1L);
    assertThat(lives.charged("n1")).isEqualTo(25);
  }

  @ParameterizedTest
  @ValueSource(strings = {"abort", "failure", "timeout", "fence"})
  void aMigrationThatDoesNotFinishLeavesTheClaimAsItWas(String how) {
    lives.enforced("a", 20);
    Claim before = lives.cluster.find("a");
    String fresh = startMigration();

    switch (how) {
      case "abort" ->
          lives.cluster.run(new ShareCommand.AbortMigration("ml", "a", Precondition.NONE));
      case "failure" -> lives.send(fresh, FAILED, 1L);
      case "timeout" -> lives.pass(300);
      default -> lives.fence("n2");
    }
    assertThat(lives.charged("n2")).isEqualTo(Set.of("abort", "timeout").contains(how) ? 30 : 0);
    lives.send(fresh, REMOVED, 1L);

    assertThat(lives.cluster.state().claims().all()).containsExactly(before);
  }

  @Test
  void releasingAClaimEndsItsMigrationToo() {
    String old = lives.enforced("a", 20);
    String fresh = startMigration();

    lives.cluster.release("a");

    assertThat(Stream.of(old, fresh).map(id -> lives.life(id).state()))
        .containsOnly(ShareState.RELEASING);
  }

  @Test
  void aMigrationToANodeThatNobodyWatchesIsOneCommand() {
    Lives alone = new Lives();
    alone.grant("a", 20);

    Outcome outcome =
        alone.cluster.run(
            new ShareCommand.MigrateClaim("ml", "a", Precondition.NONE, Map.of(), "n2"));

    assertThat(outcome).isEqualTo(new Outcome.ClaimStands(alone.cluster.find("a"), null, false));
    assertThat(List.of(alone.charged("n1"), alone.charged("n2"))).containsExactly(0, 20);
  }
}
