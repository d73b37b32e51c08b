package dev.shareledger.command.writer;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DeafnessTest {
  private static final Instant START = Instant.parse("2026-03-03T00:00:00Z");

  private final Outages rounds = new Outages();
  private final Outages commits = new Outages();
  private final Deafness deafness = new Deafness(List.of(rounds, commits), START);

  private static Instant at(double seconds) {
    return START.plusMillis((long) (seconds * 1_000));
  }

  /** What a turn that began without delay excuses. */
  private Duration excusedAt(double seconds) {
    deafness.turnAskedAt(at(seconds));
    return deafness.take(at(seconds));
  }

  @Test
  void quickRoundsQuickCommitsAndIdleTimeExcuseNothing() {
    commits.begin(at(0));
    commits.end(at(1));
    IntStream.rangeClosed(0, 60).forEach(second -> rounds.begin(at(second)));

    assertThat(excusedAt(60)).isZero();
  }

  @Test
  void anOutageIsExcusedWhileItLastsAndEachSecondOfItOnce() {
    rounds.begin(at(0));

    assertThat(excusedAt(30)).hasSeconds(30);
    assertThat(excusedAt(40)).hasSeconds(10);
    rounds.begin(at(45));
    assertThat(excusedAt(45.5)).hasSeconds(5);
    assertThat(excusedAt(46)).isZero();
  }

  @Test
  void aStalledCommitIsExcusedAfterItHasEnded() {
    commits.begin(at(1));
    commits.end(at(21));

    assertThat(excusedAt(25)).hasSeconds(20);
  }

  @Test
  void aLongTurnIsExcusedWithItsWaitForAThread() {
    deafness.turnAskedAt(at(10));

    assertThat(deafness.take(at(10.5))).isZero();
    assertThat(deafness.take(at(18))).hasSeconds(8);
    assertThat(deafness.take(at(18.5))).isZero();
  }

  @Test
  void aFreezeThatShowsEverywhereCountsOnce() {
    rounds.begin(at(0));
    commits.begin(at(0));

    assertThat(deafness.take(at(30))).hasSeconds(30);
    assertThat(excusedAt(30)).isZero();
  }

  @Test
  void anOutageBeforeTheLoadIsNotExcused() {
    rounds.begin(at(0));
    rounds.begin(at(30));

    assertThat(new Deafness(List.of(rounds), at(30)).take(at(30.5))).isZero();
  }

  @Test
  void aClockThatStepsBackShortensNoLease() {
    rounds.begin(at(0));
    assertThat(excusedAt(30)).hasSeconds(30);

    assertThat(deafness.take(at(5))).isZero();
  }
}
