package dev.shareledger.ledger.verify;

import static dev.shareledger.ledger.verify.TestLog.faults;
import static dev.shareledger.ledger.verify.TestLog.verify;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.event.GrantsFrozen;
import dev.shareledger.domain.event.OriginChanged;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.tree.Hash;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TamperingTest {
  private static final int SIZE = 13;
  private static final int LAST = SIZE - 1;

  private final TestLog log = TestLog.of(SIZE);

  private Verdict after(Consumer<List<String>> tampering, Checkpoint... earlier) {
    List<String> lines = log.lines();
    tampering.accept(lines);
    return verify(lines, log.checkpoint(), earlier);
  }

  private static void alter(List<String> lines, int position) {
    lines.set(position, lines.get(position).replace("admin", "other"));
  }

  private static void assertProved(Verdict verdict, String... faults) {
    assertThat(faults(verdict)).containsExactly(faults);
    assertThat(verdict.complete()).as("%s", verdict).isTrue();
  }

  @Test
  void aSoundLogOfAnySizeVerifiesWithEveryEarlierCheckpoint() {
    for (int size = 1; size <= 40; size++) {
      TestLog sound = TestLog.of(size);
      Verdict verdict =
          verify(
              sound.lines(),
              sound.checkpoint(),
              IntStream.rangeClosed(0, size)
                  .mapToObj(sound::checkpoint)
                  .toArray(Checkpoint[]::new));
      assertProved(verdict);
      assertThat(verdict.earlierMatched()).isEqualTo(size + 1);
    }
  }

  @Test
  void aChangeOfAnyOneByteIsPinnedOnItsEvent() {
    for (int position : new int[] {0, 5, LAST - 1, LAST}) {
      for (int at = 0; at < log.lines().get(position).length(); at++) {
        List<String> lines = log.lines();
        char[] text = lines.get(position).toCharArray();
        text[at] ^= 1;
        lines.set(position, new String(text));
        Verdict verdict = verify(lines, log.checkpoint());
        if (position < LAST) {
          assertThat(faults(verdict))
              .as(lines.get(position))
              .containsExactly("Altered " + position);
        } else {
          // No later event vouches for the last, so the answer may be a range that ends with it.
          assertThat(verdict.faults())
              .as(lines.get(position))
              .singleElement()
              .returns((long) LAST, Fault::lastPosition);
        }
      }
    }
  }

  @Test
  void anAlteredPrevhashIsNotBlamedOnTheEventBefore() {
    for (int i = 1; i < SIZE; i++) {
      int position = i;
      assertProved(
          after(lines -> lines.set(position, TestLog.withPrevious(lines.get(position), Hash.of()))),
          "Altered " + position);
    }
  }

  @Test
  void theRootTellsTwoAlteredNeighboursFromOneWithAFalsePrevhash() {
    assertProved(
        after(lines -> List.of(4, 5).forEach(position -> alter(lines, position))),
        "Altered 4",
        "Altered 5");
    assertProved(
        after(
            lines ->
                lines.set(
                    5, TestLog.withPrevious(lines.get(5), Hash.of()).replace("admin", "other"))),
        "Altered 5");
  }

  @Test
  void aDroppedEventIsNamed() {
    for (int i = 0; i < LAST; i++) {
      int position = i;
      assertProved(after(lines -> lines.remove(position)), "Dropped " + position);
    }
    assertThat(faults(after(lines -> lines.subList(3, 6).clear()))).containsExactly("Dropped 3-5");
    assertThat(faults(after(lines -> lines.remove(LAST)))).containsExactly("Dropped 12");
    assertThat(faults(after(List::clear))).containsExactly("Dropped 0-12");
  }

  @Test
  void swappedEventsAreNamed() {
    for (int i = 0; i < SIZE; i++) {
      for (int j = i + 1; j < SIZE; j++) {
        int one = i;
        int other = j;
        Verdict verdict = after(lines -> Collections.swap(lines, one, other));
        if (other == one + 1) {
          assertProved(verdict, "Reordered " + one);
          assertThat(verdict.faults().get(0).detail()).endsWith("after event " + other + ".");
        } else {
          assertProved(verdict, "Reordered " + one, "Reordered " + other);
        }
      }
    }
  }

  @Test
  void aMovedEventIsBlamedAndNotThoseThatItPassed() {
    assertProved(after(lines -> lines.add(9, lines.remove(2))), "Reordered 2");
    assertProved(after(lines -> lines.add(2, lines.remove(9))), "Reordered 9");
  }

  @Test
  void anAddedLineIsNamed() {
    assertProved(after(lines -> lines.add(5, lines.get(4))), "Added 4");
    assertProved(after(lines -> lines.add(9, lines.get(4))), "Added 4");
    assertProved(after(lines -> lines.add(5, lines.get(5).replace("admin", "other"))), "Added 5");
    assertProved(after(lines -> lines.add(5, "hello")), "Added 5");
    assertProved(after(lines -> lines.add(5, TestLog.of(40).lines().get(39))), "Added 5");
  }

  @Test
  void aLineThatIsNoEventOrAnotherOneIsAnAlteredEvent() {
    assertProved(after(lines -> lines.set(5, "hello")), "Altered 5");
    assertProved(after(lines -> lines.set(5, lines.get(2))), "Altered 5");
  }

  @Test
  void severalKindsAtOnceAreEachNamed() {
    Verdict verdict =
        after(
            lines -> {
              alter(lines, 1);
              Collections.swap(lines, 7, 10);
              lines.remove(4);
            });
    assertProved(verdict, "Altered 1", "Dropped 4", "Reordered 7", "Reordered 10");
    assertThat(verdict.capacity()).isNull();
  }

  @Test
  void aLongerExportFailsThoughItsStartMatches() {
    assertProved(verify(log.lines(), log.checkpoint(10)), "NotCovered 10-12");
    List<String> lines = log.lines();
    alter(lines, 3);
    assertProved(verify(lines, log.checkpoint(10)), "Altered 3", "NotCovered 10");
  }

  @Test
  void aRewrittenChainIsNarrowedOnlyAsFarAsCheckpointsAllow() {
    Consumer<List<String>> rewrite =
        lines -> {
          alter(lines, 6);
          TestLog.relink(lines, 7, SIZE);
        };
    assertThat(faults(after(rewrite))).containsExactly("Rewritten 0?12");
    assertThat(faults(after(rewrite, log.checkpoint(4)))).containsExactly("Rewritten 4?12");
    assertThat(faults(after(rewrite, log.checkpoint(9), log.checkpoint(4), log.checkpoint(11))))
        .containsExactly("Rewritten 4?8");
    assertThat(faults(after(rewrite, log.checkpoint(6), log.checkpoint(7))))
        .containsExactly("Rewritten 6");
  }

  @Test
  void aBreakDoesNotHideARewriteBeforeIt() {
    Consumer<List<String>> rewrite =
        lines -> {
          alter(lines, 2);
          TestLog.relink(lines, 3, 9);
        };
    assertThat(faults(after(rewrite))).containsExactly("Altered 8");
    assertThat(after(rewrite).complete()).isFalse();
    assertThat(faults(after(rewrite, log.checkpoint(5))))
        .containsExactly("Rewritten 0?4", "Altered 8");
  }

  @Test
  void noRandomTamperingPasses() {
    Random random = new Random(3);
    for (int round = 0; round < 2_000; round++) {
      List<String> lines = log.lines();
      for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
        int one = random.nextInt(lines.size());
        int other = random.nextInt(lines.size());
        switch (random.nextInt(6)) {
          case 0 -> alter(lines, one);
          case 1 -> lines.remove(one);
          case 2 -> lines.add(one, lines.get(other));
          case 3 -> lines.add(one, "{}");
          case 4 -> TestLog.relink(lines, one + 1, other + 1);
          default -> Collections.swap(lines, one, other);
        }
      }
      assertThat(verify(lines, log.checkpoint()).isSound())
          .as("round %d", round)
          .isEqualTo(lines.equals(log.lines()));
    }
  }

  @Test
  void theFirstOfMoreBreaksThanAreKeptIsStillNamed() {
    TestLog large = TestLog.of(3 * Chain.MAX_RUNS);
    List<String> lines = large.lines();
    IntStream.iterate(7, position -> position < lines.size(), position -> position + 2)
        .forEach(position -> alter(lines, position));
    Verdict verdict = verify(lines, large.checkpoint());
    assertThat(faults(verdict)).startsWith("Altered 7");
    assertThat(verdict.complete()).isFalse();
  }

  @Test
  void checkpointsThatContradictEachOtherFail() {
    List<String> fork = log.lines().subList(0, 8);
    alter(fork, 7);
    assertThat(
            faults(
                after(
                    lines -> {},
                    log.checkpoint(5),
                    TestLog.sign(TestLog.ORIGIN, fork),
                    log.checkpoint(11))))
        .containsExactly("Forked 5?7");
    assertThat(faults(after(lines -> {}, TestLog.of(15).checkpoint())))
        .containsExactly("Shrunk 13-14");
  }

  @Test
  void anotherLogsCheckpointFails() {
    assertThat(faults(verify(log.lines(), TestLog.of(5).under("other").checkpoint())))
        .contains("WrongOrigin 4");
    assertThat(faults(verify(log.lines(), new Checkpoint("other", SIZE, Hash.of()))))
        .containsExactly("WrongOrigin");
    assertThat(faults(after(lines -> {}, new Checkpoint("other", 3, Hash.of()))))
        .containsExactly("OtherLog");
  }

  @Test
  void anAcceptedLossIsReportedAndSupersedesTheCheckpointsPastIt() {
    TestLog lossy =
        TestLog.of(9)
            .under("new")
            .add(new OriginChanged(OriginChanged.Cause.LOSS_ACCEPTED, TestLog.ORIGIN, 13L, null));
    Verdict verdict =
        verify(
            lossy.lines(),
            lossy.checkpoint(),
            log.checkpoint(9),
            log.checkpoint(10),
            log.checkpoint(13));
    assertProved(verdict);
    assertThat(verdict.superseded()).containsExactly(log.checkpoint(10), log.checkpoint(13));
    assertThat(verdict.originChanges())
        .singleElement()
        .returns(9L, Verdict.OriginChange::position)
        .returns(4L, Verdict.OriginChange::lost);
    assertProved(TestLog.of(9).under("new").add(new GrantsFrozen(null)).verify(), "WrongOrigin 9");
  }

  @Test
  void aSignedEventOfAnUnknownTypeIsUnreadableAndNotAltered() {
    List<String> lines = log.lines();
    lines.set(4, lines.get(4).replace("operator.acted.v1", "operator.acted.v9"));
    TestLog.relink(lines, 5, SIZE);
    Verdict verdict = verify(lines, TestLog.sign(TestLog.ORIGIN, lines));
    assertProved(verdict, "Unreadable 4");
    assertThat(verdict.capacity()).isNull();
  }
}
