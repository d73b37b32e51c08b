package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.share.Report.State.ALLOCATED;
import static dev.shareledger.domain.share.Report.State.ENFORCED;
import static dev.shareledger.domain.share.Report.State.FAILED;
import static dev.shareledger.domain.share.Report.State.REMOVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.ShareCommand;
import dev.shareledger.domain.device.BindingConditions;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.fixture.Fleet;
import dev.shareledger.domain.fixture.Lives;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.share.DeviceStatus;
import dev.shareledger.domain.share.EndCause;
import dev.shareledger.domain.share.Flag;
import dev.shareledger.domain.share.Life;
import dev.shareledger.domain.share.Report;
import dev.shareledger.domain.share.ShareState;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReportsTest {
  private final Lives lives = new Lives().watch("n1");

  @Test
  void aClaimIsReadyOnlyOnceAllOfItsSharesAreEnforced() {
    Claim claim =
        lives.cluster.granted(
            Fleet.claim(
                Fleet.request("a", "gpu", 1, "memory=5"),
                Fleet.request("b", "gpu", 1, "memory=5")));

    lives.send(claim.shares().get(0).id(), ENFORCED, 1L);
    assertThat(lives.cluster.find(claim.name()).ready()).isFalse();
    lives.send(claim.shares().get(1).id(), ENFORCED, null);
    assertThat(lives.cluster.find(claim.name()).ready()).isTrue();
  }

  @Test
  void lateAndRepeatedReportsChangeNothing() {
    String id = lives.grant("a", 10);
    lives.send(id, Lives.retryable(1L));
    lives.pass(1);
    lives.send(id, ENFORCED, 2L, "memory=10");

    assertThat(
            lives.eventsOf(
                () -> {
                  lives.send(id, ENFORCED, 2L, "memory=10");
                  lives.send(id, ENFORCED, null);
                  lives.send(id, ENFORCED, 1L, "memory=3");
                  lives.send(id, Lives.retryable(2L));
                  lives.send(id, ALLOCATED, 2L);
                  lives.send(id, FAILED, 1L);
                  lives.send(id, REMOVED, 1L);
                }))
        .isEmpty();
    lives.cluster.release("a");
    assertThat(lives.eventsOf(() -> lives.send(id, ENFORCED, 2L))).isEmpty();
    assertThat(lives.life(id).state()).isEqualTo(ShareState.RELEASING);
  }

  @Test
  void aNodeReportsOnlyForItselfAndOnlyForWhatWasAssigned() {
    String id = lives.grant("a", 10);
    Report report = Lives.report(ENFORCED, 1L);

    assertThat(lives.cluster.run(new ShareCommand.ReportShare(id, report, "n2", Set.of("n2"))))
        .isInstanceOf(Outcome.Forbidden.class);
    assertThat(lives.cluster.run(new ShareCommand.ReportShare(id, report, "n2", null)))
        .isEqualTo(Outcome.invalid("node", "\"n2\" is not the share's node, n1"));
    assertThat(lives.send(id, ENFORCED, 2L))
        .isEqualTo(Outcome.invalid("generation", "2 has not been assigned; the newest is 1"));
    assertThat(lives.life(id)).isEqualTo(Life.FRESH);
  }

  @Test
  void aRetryableFailureIsTriedThreeTimesAndThenReclaimed() {
    String id = lives.grant("a", 10);

    List<String> events =
        lives.eventsOf(
            () -> {
              for (long generation = 1; generation <= 3; generation++) {
                lives.send(id, Lives.retryable(generation));
                lives.pass(5);
              }
            });

    assertThat(events)
        .containsExactly(
            "share failed",
            "share retried",
            "share failed",
            "share retried",
            "share failed",
            "ended Failed",
            "freed Failed");
    assertThat(lives.charged("n1")).isZero();
  }

  @Test
  void aFinalFailureIsFreedAtOnceAndShownForADay() {
    String id = lives.grant("a", 10);

    lives.send(
        id,
        new Report(
            Report.State.FAILED, null, null, false, false, "no such mode", DeviceStatus.NONE));

    Claim failed = lives.ended("a");
    assertThat(failed.lifeOf(failed.share(id)).state()).isEqualTo(ShareState.FAILED);
    assertThat(failed.course().ending().detail()).endsWith(id + ": no such mode");
    assertThat(lives.charged("n1")).isZero();
    lives.pass(86_400);
    assertThat(lives.cluster.state().claims().size()).isZero();
  }

  @Test
  void aFailedClaimGoesWhenItIsDeletedOrItsNameIsTaken() {
    lives.send(lives.grant("a", 10), FAILED, 1L);
    lives.send(lives.grant("b", 10), FAILED, 1L);

    lives.cluster.release("a");
    lives.grant("b", 20);

    assertThat(lives.cluster.state().claims().all()).containsExactly(lives.cluster.find("b"));
  }

  @Test
  void aShareThatWasEnforcedAndThenFailsWaitsForItsRemoval() {
    String id = lives.enforced("a", 10);

    lives.send(id, FAILED, 1L);
    assertThat(lives.life(id).state()).isEqualTo(ShareState.FAILED);
    assertThat(lives.charged("n1")).isEqualTo(10);
    lives.send(id, REMOVED, 1L);
    assertThat(lives.charged("n1")).isZero();
  }

  @Test
  void aShareThatIsRemovedUnaskedIsAssignedAgainAndFreesNothing() {
    String id = lives.enforced("a", 10);

    lives.send(id, REMOVED, 1L);
    lives.send(id, REMOVED, 2L);

    assertThat(lives.life(id))
        .extracting(Life::state, Life::generation)
        .containsExactly(ShareState.ALLOCATED, 3L);
    assertThat(lives.charged("n1")).isEqualTo(10);
  }

  @Test
  void otherLimitsAreFlaggedUntilTheyAreRight() {
    String id = lives.grant("a", 10);

    lives.send(id, ENFORCED, 1L, "memory=12");
    assertThat(lives.life(id).flags()).containsExactly(Flag.DRIFT);
    lives.send(id, ENFORCED, 1L, Fleet.GPU + "/memory=10");
    assertThat(lives.life(id).flags()).isEmpty();
  }

  @Test
  void aShareThatTheLedgerLacksIsAnOrphanUntilItIsRemoved() {
    Function<Report.State, Runnable> say =
        state ->
            () ->
                lives.cluster.run(
                    new ShareCommand.ReportShare(
                        "x", Lives.report(state, null), "n1", Set.of("n1")));

    assertThat(lives.eventsOf(say.apply(FAILED))).isEmpty();
    assertThat(lives.eventsOf(say.apply(ENFORCED))).containsExactly("OrphanReported");
    assertThat(lives.eventsOf(say.apply(ENFORCED))).isEmpty();
    assertThat(Assignments.of(lives.cluster.state(), "n1").orphans()).containsExactly("x");
    assertThat(lives.eventsOf(say.apply(REMOVED))).containsExactly("OrphanReported");
    assertThat(lives.cluster.state().watches().orphans()).isEmpty();
  }

  @Test
  void healthIsRecordedWhenItChangesAndDecidesNothing() {
    String id = lives.enforced("a", 10);
    DeviceStatus sick = new DeviceStatus(DeviceStatus.Health.UNHEALTHY, "hot", null, null, null);
    Runnable report =
        () -> lives.send(id, new Report(ENFORCED, 1L, null, false, false, null, sick));

    assertThat(lives.eventsOf(report)).containsExactly("share reported");
    assertThat(lives.eventsOf(report)).isEmpty();
    assertThat(lives.cluster.find("a").course().statuses()).isEqualTo(Map.of(id, sick));
    assertThat(TestCluster.claimOf(lives.ask("b", 10, null)).node()).isEqualTo("n1");
  }

  private String withBindingConditions() {
    Device plain = Fleet.shareable("gpu-0", "memory=40");
    lives.cluster.apply(
        Fleet.gpus(
            "n1",
            new Device(
                "gpu-0",
                Map.of(),
                plain.capacity(),
                true,
                List.of(),
                List.of(),
                null,
                true,
                new BindingConditions(List.of("Attached"), List.of("Broken")),
                Map.of())));
    return TestCluster.claimOf(lives.ask("a", 10, "n1")).shares().get(0).id();
  }

  private void condition(String id, Report.State state, String... types) {
    List<DeviceStatus.Condition> conditions =
        Stream.of(types)
            .map(type -> new DeviceStatus.Condition(type, "True", null, null, null))
            .toList();
    lives.send(
        id,
        new Report(
            state,
            1L,
            null,
            false,
            false,
            null,
            new DeviceStatus(null, null, conditions, null, null)));
  }

  @Test
  void bindingConditionsHoldReadinessBackAndThenCountNoMore() {
    String id = withBindingConditions();

    condition(id, ENFORCED);
    assertThat(lives.cluster.find("a").ready()).isFalse();
    condition(id, ENFORCED, "Attached");
    condition(id, ENFORCED, "Broken");
    lives.pass(601);
    assertThat(lives.cluster.find("a").ready()).isTrue();
  }

  @Test
  void aFailureConditionOutranksTheOthers() {
    condition(withBindingConditions(), ALLOCATED, "Attached", "Broken");

    assertThat(lives.causeOf("a")).isEqualTo(EndCause.BINDING_FAILED);
  }

  @Test
  void aBindingTimesOutAfterTenMinutes() {
    withBindingConditions();

    lives.pass(590);
    assertThat(lives.cluster.find("a")).isNotNull();
    lives.pass(10);
    assertThat(lives.causeOf("a")).isEqualTo(EndCause.BINDING_FAILED);
  }
}
