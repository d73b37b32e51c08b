package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.quantity.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Seats in order, as an AVL tree in which each branch knows the most that any of its seats has
 * left. So a search passes over full branches whole, however unevenly they were filled.
 */
final class RoomTree<T extends Seat> {
  private static final class Branch<T extends Seat> {
    private T seat;
    private @Nullable Branch<T> before;
    private @Nullable Branch<T> after;
    private Room own;
    private Room most;
    private int height = 1;

    private Branch(T seat) {
      this.seat = seat;
      this.own = Room.of(seat.left());
      this.most = own;
    }

    private void hold(T other) {
      seat = other;
      own = Room.of(other.left());
    }
  }

  /** A whole branch, or only its own seat, and the narrowest gap that it can have. */
  private record Lead<T extends Seat>(Branch<T> branch, boolean whole, @Nullable Gap gap) {}

  private @Nullable Branch<T> root;

  /** The first seat, from this key on, that has these amounts left. */
  @Nullable T firstFrom(String key, List<Quantity> needed) {
    return firstFrom(root, key, needed);
  }

  private @Nullable T firstFrom(@Nullable Branch<T> branch, String key, List<Quantity> needed) {
    if (branch == null || !branch.most.mayCover(needed)) {
      return null;
    }
    if (branch.seat.key().compareTo(key) >= 0) {
      T earlier = firstFrom(branch.before, key, needed);
      if (earlier != null) {
        return earlier;
      }
      if (Amounts.covers(branch.seat.left(), needed)) {
        return branch.seat;
      }
    }
    return firstFrom(branch.after, key, needed);
  }

  /** The first few seats that have these amounts left: of one key, or for null of any. */
  List<T> list(@Nullable String key, List<Quantity> needed, int limit) {
    List<T> seats = new ArrayList<>();
    list(root, key, needed, limit, seats);
    return seats;
  }

  private void list(
      @Nullable Branch<T> branch,
      @Nullable String key,
      List<Quantity> needed,
      int limit,
      List<T> seats) {
    if (branch == null || seats.size() == limit || !branch.most.mayCover(needed)) {
      return;
    }
    int order = key == null ? 0 : key.compareTo(branch.seat.key());
    if (order <= 0) {
      list(branch.before, key, needed, limit, seats);
    }
    if (order == 0 && seats.size() < limit && Amounts.covers(branch.seat.left(), needed)) {
      seats.add(branch.seat);
    }
    if (order >= 0) {
      list(branch.after, key, needed, limit, seats);
    }
  }

  /**
   * The few seats with the narrowest gaps; among equals, the first.
   *
   * @param gapWith the gap with so much left, which more never widens; null where there is none
   */
  List<T> nearest(Function<List<Quantity>, @Nullable Gap> gapWith, int limit) {
    // Leads never overlap, so any one seat of each tells their order.
    PriorityQueue<Lead<T>> leads =
        new PriorityQueue<>(
            (one, other) -> {
              int byGap = Gap.NARROWEST_FIRST.compare(one.gap(), other.gap());
              return byGap == 0 ? one.branch().seat.compareOrder(other.branch().seat) : byGap;
            });
    follow(root, gapWith, leads);
    List<T> seats = new ArrayList<>();
    while (seats.size() < limit && !leads.isEmpty()) {
      Lead<T> lead = leads.remove();
      Branch<T> branch = lead.branch();
      if (lead.whole()) {
        follow(branch.before, gapWith, leads);
        leads.add(new Lead<>(branch, false, gapWith.apply(branch.seat.left())));
        follow(branch.after, gapWith, leads);
      } else {
        seats.add(branch.seat);
      }
    }
    return seats;
  }

  private void follow(
      @Nullable Branch<T> branch,
      Function<List<Quantity>, @Nullable Gap> gapWith,
      PriorityQueue<Lead<T>> leads) {
    if (branch == null) {
      return;
    }
    List<List<Quantity>> peaks = branch.most.peaks();
    Gap narrowest = gapWith.apply(peaks.get(0));
    for (List<Quantity> peak : peaks.subList(1, peaks.size())) {
      Gap gap = gapWith.apply(peak);
      narrowest = Gap.NARROWEST_FIRST.compare(gap, narrowest) < 0 ? gap : narrowest;
    }
    leads.add(new Lead<>(branch, true, narrowest));
  }

  /** Adds a seat, or replaces the one in the same place. */
  void put(T seat) {
    root = put(root, seat);
  }

  private Branch<T> put(@Nullable Branch<T> branch, T seat) {
    if (branch == null) {
      return new Branch<>(seat);
    }
    int order = seat.compareOrder(branch.seat);
    if (order < 0) {
      branch.before = put(branch.before, seat);
    } else if (order > 0) {
      branch.after = put(branch.after, seat);
    } else {
      branch.hold(seat);
    }
    return balance(branch);
  }

  /** Removes the seat in the same place, if there is one. */
  void remove(Seat seat) {
    root = remove(root, seat);
  }

  private @Nullable Branch<T> remove(@Nullable Branch<T> branch, Seat seat) {
    if (branch == null) {
      return null;
    }
    int order = seat.compareOrder(branch.seat);
    if (order < 0) {
      branch.before = remove(branch.before, seat);
    } else if (order > 0) {
      branch.after = remove(branch.after, seat);
    } else if (branch.after == null) {
      return branch.before;
    } else {
      Branch<T> next = branch.after;
      while (next.before != null) {
        next = next.before;
      }
      branch.hold(next.seat);
      branch.after = remove(branch.after, next.seat);
    }
    return balance(branch);
  }

  private Branch<T> balance(Branch<T> branch) {
    int lean = leanOf(branch);
    if (lean > 1) {
      Branch<T> before = requireNonNull(branch.before);
      branch.before = leanOf(before) < 0 ? raiseAfter(before) : before;
      return raiseBefore(branch);
    }
    if (lean < -1) {
      Branch<T> after = requireNonNull(branch.after);
      branch.after = leanOf(after) > 0 ? raiseBefore(after) : after;
      return raiseAfter(branch);
    }
    return summarise(branch);
  }

  private Branch<T> raiseBefore(Branch<T> branch) {
    Branch<T> top = requireNonNull(branch.before);
    branch.before = top.after;
    top.after = summarise(branch);
    return summarise(top);
  }

  private Branch<T> raiseAfter(Branch<T> branch) {
    Branch<T> top = requireNonNull(branch.after);
    branch.after = top.before;
    top.before = summarise(branch);
    return summarise(top);
  }

  private Branch<T> summarise(Branch<T> branch) {
    branch.height = 1 + Math.max(heightOf(branch.before), heightOf(branch.after));
    branch.most = mostOf(branch.after, mostOf(branch.before, branch.own));
    return branch;
  }

  private Room mostOf(@Nullable Branch<T> branch, Room other) {
    return branch == null ? other : branch.most.with(other);
  }

  private int leanOf(Branch<T> branch) {
    return heightOf(branch.before) - heightOf(branch.after);
  }

  private int heightOf(@Nullable Branch<T> branch) {
    return branch == null ? 0 : branch.height;
  }
}
