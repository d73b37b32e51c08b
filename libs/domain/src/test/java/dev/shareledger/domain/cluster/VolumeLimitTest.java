package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.fixture.TestCluster.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.VolumeCommand;
import dev.shareledger.domain.command.VolumeCommand.SteerLimits.Verb;
import dev.shareledger.domain.fixture.Disks;
import dev.shareledger.domain.fixture.PodLab;
import dev.shareledger.domain.inventory.CsiDriver;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.volume.Attachment;
import dev.shareledger.domain.volume.DriverVersions;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VolumeLimitTest {
  private final PodLab lab = new PodLab(4, 4);
  private final Disks disks = new Disks(lab.cluster);

  private long attach(String prefix, int count) {
    return IntStream.range(0, count).filter(i -> disks.attach("n1", prefix + i)).count();
  }

  private void reportLater(long count, long sequence, String version) {
    lab.pass(10);
    disks.report("n1", count, sequence, version);
  }

  @Test
  void aLimitBelowUseEvictsNobodyAndALateReportChangesNothing() {
    disks.report("n1", 26, 1, "1.0");
    attach("v", 25);
    disks.report("n1", 24, 3, "1.0");

    assertThat(refusalOf(disks.report("n1", 26, 2, "1.0")).reason()).isEqualTo(Reason.OUTDATED);
    assertThat(disks.attach("n1", "next")).isFalse();
    assertThat(disks.attach("n1", "v3")).as("a repeat").isTrue();
    assertThat(disks.standing("n1")).isEqualTo("Current 25 of 24");
    assertThat(disks.limit("n1").over()).isEqualTo(1);
    disks.detach("n1", "v0");
    assertThat(disks.limit("n1").over()).isZero();
  }

  @Test
  void onlyADecreaseComesSoonerThanTheInterval() {
    disks.report("n1", 5, 1, null);
    assertThat(
            lab.eventsOf(
                () -> {
                  assertThat(disks.report("n1", 6, 2, null))
                      .isEqualTo(
                          new Outcome.TooSoon(
                              "A limit is reported at most every 10 s, unless the report lowers it.",
                              9));
                  assertThat(disks.report("n1", 5, 1, null))
                      .as("a repeat")
                      .isInstanceOf(Outcome.LimitStands.class);
                }))
        .isEmpty();
    disks.report("n1", 4, 2, null);
    assertThat(disks.limit("n1").count()).isEqualTo(4);
    assertThat(refusalOf(disks.report("n1", 3, 2, null)).reason()).isEqualTo(Reason.OUTDATED);
    reportLater(6, 3, null);
    assertThat(disks.limit("n1").count()).isEqualTo(6);
  }

  @Test
  void aRollbackPausesIncreasesUntilItIsAccepted() {
    disks.report("n1", 5, 10, "v1.10.0");
    disks.report("n1", 9, 9, "v1.9.0");
    assertThat(disks.limit("n1").rollback()).as("a straggler is no rollback").isNull();

    assertThat(refusalOf(disks.report("n1", 7, 11, "v1.9.0")).message())
        .contains("older than v1.10.0");
    reportLater(8, 12, "v1.10.0");
    assertThat(disks.limit("n1")).extracting("count", "withheld").containsExactly(5L, 8L);
    disks.report("n1", 4, 13, "v1.10.0");
    assertThat(disks.limit("n1").count()).isEqualTo(4);
    assertThat(PodLab.errorsOf(disks.report("n1", 9, 14, null)))
        .singleElement()
        .asString()
        .startsWith("driverVersion");

    disks.report("n1", 7, 14, "v1.9.0");
    disks.steer(Verb.ACCEPT, "n1");
    assertThat(disks.limit("n1").count()).isEqualTo(7);
    reportLater(9, 15, "v1.9.0");
    assertThat(disks.limit("n1").count()).isEqualTo(9);
  }

  @ParameterizedTest
  @CsvSource({
    "v1.9, 1.10, -1",
    "1.10.0-rc.1, 1.10, -1",
    "1.0-rc9, 1.0-rc10, -1",
    "v1.2+a, 1.2.0+b, 0",
    "1.0-alpha, 1.0-beta, -1",
    "99999999999999999999, 2, 1"
  })
  void versionsAreOrderedByTheirNumbers(String one, String other, int order) {
    assertThat(Integer.signum(DriverVersions.compare(one, other))).isEqualTo(order);
    assertThat(Integer.signum(DriverVersions.compare(other, one))).isEqualTo(-order);
  }

  @Test
  void anExpiredLimitIsZeroAndRecoversInSteps() {
    lab.cluster.configure(Map.of("volumeLimitSeconds", "300"));
    disks.report("n1", 8, 1, null);
    attach("old", 2);
    lab.cluster.restart();
    lab.pass(300);
    assertThat(disks.standing("n1")).isEqualTo("Expired 2 of 0");
    assertThat(disks.limit("n1").over()).isZero();
    assertThat(attach("a", 1)).isZero();

    disks.report("n1", 8, 2, null);
    assertThat(attach("a", 5)).isEqualTo(1);
    disks.attached("n1", "a0", null);
    disks.attached("n1", "a0", null);
    assertThat(attach("b", 5)).as("a repeated success counts once").isEqualTo(2);
    disks.attached("n1", "b0", null);
    disks.attached("n1", "b1", null);
    assertThat(disks.standing("n1")).isEqualTo("Current 5 of 8");
  }

  @ParameterizedTest
  @CsvSource({
    "CAPACITY, Exhausted 2 of 2, true",
    "PERMISSION, Current 2 of 8, false",
    "TOPOLOGY, Current 2 of 8, false",
    "NETWORK, Current 3 of 8, false"
  })
  void onlyACapacityFailureLowersTheLimitAndAsksForARefresh(
      Attachment.Failure failure, String standing, boolean refresh) {
    disks.report("n1", 8, 1, null);
    attach("v", 3);
    Instant then = lab.cluster.now();
    disks.attached("n1", "v2", failure);
    assertThat(disks.standing("n1")).isEqualTo(standing);
    assertThat(disks.view("n1").refreshAt()).isEqualTo(refresh ? then : null);
  }

  @Test
  void refreshesAreSpreadAndBackOffAfterErrors() {
    lab.cluster.apply(new CsiDriver(Disks.DRIVER, Map.of(), 100L));
    Set<Duration> waits = new HashSet<>();
    for (String node : List.of("n1", "n2")) {
      disks.report(node, 8, 1, null);
      waits.add(Duration.between(disks.limit(node).report().at(), disks.view(node).refreshAt()));
    }
    assertThat(waits)
        .hasSize(2)
        .allSatisfy(wait -> assertThat(wait.toSeconds()).isBetween(100L, 120L));

    for (long least : List.of(10L, 20L, 40L)) {
      lab.pass(10);
      lab.cluster.run(new VolumeCommand.ReportUnreadable("n1", Disks.DRIVER, "no metadata"));
      assertThat(
              Duration.between(disks.limit("n1").failedAt(), disks.view("n1").refreshAt())
                  .toSeconds())
          .isBetween(least, least * 6 / 5);
    }
    assertThat(disks.limit("n1").count()).as("a failed query keeps the value").isEqualTo(8);
    disks.report("n1", 8, 2, null);
    assertThat(disks.limit("n1").errors()).isZero();
  }

  @Test
  void anOperatorPausesAndRestoresTheValueThatHadStood() {
    lab.cluster.configure(Map.of("volumeLimitSeconds", "1000"));
    Stream.of("n1", "n2").forEach(node -> disks.report(node, 8, 1, null));
    reportLater(12, 2, null);
    lab.pass(600);
    disks.report("n1", 1, 3, null);
    disks.report("n1", 0, 4, null);

    assertThat(
            lab.cluster.run(
                new VolumeCommand.SteerLimits(Verb.RESTORE, Set.of(), null, Map.of("name", "n1"))))
        .isEqualTo(new Outcome.LimitsSteered(1, 1));
    reportLater(2, 5, null);
    lab.pass(5_000);
    assertThat(List.of(disks.standing("n1"), disks.standing("n2")))
        .containsExactly("Current 0 of 12", "Expired 0 of 0");
    assertThat(disks.steer(Verb.RESUME)).isEqualTo(new Outcome.LimitsSteered(2, 1));
    assertThat(disks.standing("n1")).isEqualTo("Current 0 of 2");
  }

  @Test
  void theNewerOfACsiNodeAndAReportStandsAndAReportedLimitNeverBecomesNone() {
    disks.declare("n1", 3L);
    disks.declare("n2", 3L);
    disks.report("n1", 5, 1, null);
    lab.cluster.restart();
    assertThat(disks.limit("n1").count()).isEqualTo(5);
    Stream.of(2L, null)
        .forEach(count -> Stream.of("n1", "n2").forEach(node -> disks.declare(node, count)));
    assertThat(List.of(disks.standing("n1"), disks.standing("n2")))
        .containsExactly("Current 0 of 2", "Current 0 of null");
  }

  @Test
  void aCountThatItsCsiNodeDropsDuringAPauseGoesWhenThatEnds() {
    disks.declare("n1", 3L);
    disks.steer(Verb.PAUSE);
    disks.declare("n1", null);
    assertThat(disks.limit("n1").count()).isEqualTo(3);
    disks.steer(Verb.RESUME);
    assertThat(disks.limit("n1").count()).isNull();
  }

  @Test
  void aDeletedNodeKeepsItsAttachmentsUntilTheyAreDetached() {
    disks.report("n1", 1, 1, null);
    disks.attach("n1", "v");
    lab.cluster.delete(Kind.NODE, "n1");
    assertThat(disks.report("n1", 1, 2, null)).isInstanceOf(Outcome.NotFound.class);
    assertThat(lab.eventsOf(() -> disks.detach("n1", "v")))
        .containsExactly("attachment detached", "limit forgotten");
  }
}
