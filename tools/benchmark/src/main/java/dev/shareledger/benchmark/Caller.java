package dev.shareledger.benchmark;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** One client: it allocates claims, releases them, and starts again until its time is up. */
final class Caller extends Party {
  /**
   * @param clusters it takes them in turn
   * @param together claims in one command
   * @param pace the least time from one allocation to its next
   */
  record Habit(List<Requests> clusters, int together, Duration pace) {
    static Habit plain(Requests cluster) {
      return new Habit(List.of(cluster), 1, Duration.ZERO);
    }
  }

  private final String name;
  private final Habit habit;
  private final Deque<String> claims = new ArrayDeque<>();

  /** Empty while allocating, and the shares to give back while releasing. */
  private final Deque<String> shareIds = new ArrayDeque<>();

  private long turn;
  private long due;

  Caller(String name, Connection connection, Habit habit, Results results) {
    super(connection, results);
    this.name = name;
    this.habit = habit;
    SplittableRandom random = new SplittableRandom(name.hashCode());
    turn = random.nextInt(habit.clusters().size());
    // Spread out, so that a paced load does not come in waves.
    due = System.nanoTime() + random.nextLong(habit.pace().toNanos() + 1);
  }

  @Override
  void onIdle(long now) throws IOException {
    if (results.isOver(now)) {
      finish();
    } else if (habit.pace().isZero() || now - due >= 0) {
      due += habit.pace().toNanos();
      turn++;
      for (int each = 0; each < habit.together(); each++) {
        claims.add(name + "-" + (turn * habit.together() + each));
      }
      begin(claims.element(), cluster().allocate(claims));
    }
  }

  private Requests cluster() {
    return habit.clusters().get((int) (turn % habit.clusters().size()));
  }

  @Override
  void onAnswer(Answer answer, long sent, long now) throws IOException {
    int status = answer.status();
    boolean allocating = shareIds.isEmpty();
    if (allocating
        && status == 201
        && shareIds.addAll(answer.fields("shareID"))
        && shareIds.size() == claims.size()) {
      Iterator<String> granted = shareIds.iterator();
      claims.forEach(claim -> results.allocated(claim, granted.next(), sent, now));
    } else if (allocating && status == 409) {
      results.refused(claims.element(), sent, now);
      claims.clear();
    } else if (!allocating && status == 200 && answer.fields("result").equals(Set.of("released"))) {
      while (!claims.isEmpty()) {
        results.released(claims.remove(), shareIds.remove(), sent, now);
      }
    } else {
      throw surprise(allocating ? "allocating" : "releasing", answer);
    }
    if (!claims.isEmpty()) {
      begin(claims.element(), cluster().release(claims));
    }
  }
}
