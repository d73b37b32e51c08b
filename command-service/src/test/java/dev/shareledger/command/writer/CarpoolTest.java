package dev.shareledger.command.writer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CarpoolTest {
  private final Deque<Runnable> threads = new ArrayDeque<>();
  private final List<List<Integer>> trips = new ArrayList<>();
  private Runnable underWay = () -> {};
  private long now;
  private final Deque<Runnable> timers = new ArrayDeque<>();
  private final Carpool<Integer> pool =
      new Carpool<>(
          threads::add,
          new Carpool.Watch(() -> now, (delay, task) -> timers.add(task)),
          riders -> {
            trips.add(riders);
            Runnable once = underWay;
            underWay = () -> {};
            once.run();
            return () -> {};
          });

  private void runAll() {
    while (!threads.isEmpty()) {
      threads.remove().run();
    }
  }

  @Test
  void thoseWhoComeDuringATripShareTheNext() {
    underWay = () -> List.of(2, 3).forEach(pool::joinOrDrive);

    pool.joinOrDrive(1);
    assertThat(trips).containsExactly(List.of(1));
    runAll();
    pool.joinOrDrive(4);

    assertThat(trips).containsExactly(List.of(1), List.of(2, 3), List.of(4));
  }

  @Test
  void aCrowdLeavesInOrderInSeveralTrips() {
    IntStream.range(0, 300).forEach(pool::join);

    runAll();

    assertThat(trips).extracting(List::size).containsExactly(128, 128, 44);
    assertThat(trips.stream().flatMap(List::stream)).isSorted();
  }

  @Test
  void thoseWhoWaitOvertakeALateTripAndLaterOnesIgnoreIt() {
    underWay =
        () -> {
          pool.joinOrDrive(2);
          pool.joinOrDrive(3);
          assertThat(timers).hasSize(1);
          now += Carpool.LATE.toNanos();
          timers.remove().run();
          runAll();
          pool.joinOrDrive(4);
          assertThat(trips).containsExactly(List.of(1), List.of(2, 3), List.of(4));
        };

    pool.joinOrDrive(1);

    assertThat(trips).hasSize(3);
    assertThat(threads).isEmpty();
  }

  @Test
  void aTripThatFailsStrandsNobody() {
    underWay =
        () -> {
          pool.join(2);
          throw new IllegalStateException("broken");
        };

    assertThatThrownBy(() -> pool.joinOrDrive(1)).hasMessage("broken");
    runAll();

    assertThat(trips).containsExactly(List.of(1), List.of(2));
  }
}
