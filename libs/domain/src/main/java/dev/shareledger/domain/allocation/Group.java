package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.quantity.Quantity;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Selected devices in the same condition, in the order that they are tried. They form an AVL tree
 * in which each branch knows the most that any of its devices has left, so a search passes over
 * full branches whole, however unevenly they were filled.
 */
final class Group {
  private static final class Branch {
    private Member member;
    private @Nullable Branch before;
    private @Nullable Branch after;
    private Room own;
    private Room most;
    private int height = 1;

    private Branch(Member member) {
      this.member = member;
      this.own = Room.of(member.left());
      this.most = own;
    }

    private void hold(Member other) {
      member = other;
      own = Room.of(other.left());
    }
  }

  private record Near(Member member, Gap gap) {}

  private final Condition condition;
  private final Crowds crowds = new Crowds();
  private @Nullable Branch root;
  private int size;

  Group(Condition condition) {
    this.condition = condition;
  }

  Condition condition() {
    return condition;
  }

  int size() {
    return size;
  }

  /** No node from this name up to the answer has so many devices with these amounts left. */
  @Nullable String nodeFrom(String name, int devices, List<Quantity> needed) {
    String crowded = devices > 1 ? crowds.nodeFrom(name, devices) : name;
    Member first = crowded == null ? null : firstFrom(crowded, needed);
    return first == null ? null : first.offer().node();
  }

  /** The first device, from this node on, that has these amounts left. */
  @Nullable Member firstFrom(String node, List<Quantity> needed) {
    return firstFrom(root, node, needed);
  }

  private static @Nullable Member firstFrom(
      @Nullable Branch branch, String node, List<Quantity> needed) {
    if (branch == null || !branch.most.mayCover(needed)) {
      return null;
    }
    if (branch.member.offer().node().compareTo(node) >= 0) {
      Member earlier = firstFrom(branch.before, node, needed);
      if (earlier != null) {
        return earlier;
      }
      if (Amounts.covers(branch.member.left(), needed)) {
        return branch.member;
      }
    }
    return firstFrom(branch.after, node, needed);
  }

  /**
   * The device that comes nearest to a request that none of them fits.
   *
   * @param gapWith the gap on a device that has so much left; null where there is none
   */
  Member nearest(Function<List<Quantity>, @Nullable Gap> gapWith) {
    List<Quantity> most =
        requireNonNull(root).most.peaks().stream().reduce(Amounts::max).orElseThrow();
    Member roomiest = firstFrom("", most);
    return roomiest == null ? requireNonNull(nearest(root, gapWith, null)).member() : roomiest;
  }

  private static @Nullable Near nearest(
      @Nullable Branch branch,
      Function<List<Quantity>, @Nullable Gap> gapWith,
      @Nullable Near best) {
    if (branch == null
        || branch.most.peaks().stream().noneMatch(peak -> beats(gapWith.apply(peak), best))) {
      return best;
    }
    Near near = nearest(branch.before, gapWith, best);
    Gap gap = requireNonNull(gapWith.apply(branch.member.left()));
    return nearest(branch.after, gapWith, beats(gap, near) ? new Near(branch.member, gap) : near);
  }

  private static boolean beats(@Nullable Gap gap, @Nullable Near best) {
    return gap == null || best == null || gap.compareWidth(best.gap()) < 0;
  }

  /** Adds a device, or replaces the one in the same place. */
  void put(Member member) {
    root = put(root, member);
  }

  private Branch put(@Nullable Branch branch, Member member) {
    if (branch == null) {
      size++;
      crowds.add(member.offer().node());
      return new Branch(member);
    }
    int order = member.compareOrder(branch.member);
    if (order < 0) {
      branch.before = put(branch.before, member);
    } else if (order > 0) {
      branch.after = put(branch.after, member);
    } else {
      branch.hold(member);
    }
    return balance(branch);
  }

  void remove(Member member) {
    root = remove(requireNonNull(root), member);
    size--;
    crowds.remove(member.offer().node());
  }

  private static @Nullable Branch remove(Branch branch, Member member) {
    int order = member.compareOrder(branch.member);
    if (order < 0) {
      branch.before = remove(requireNonNull(branch.before), member);
    } else if (order > 0) {
      branch.after = remove(requireNonNull(branch.after), member);
    } else if (branch.after == null) {
      return branch.before;
    } else {
      Branch next = branch.after;
      while (next.before != null) {
        next = next.before;
      }
      branch.hold(next.member);
      branch.after = remove(branch.after, next.member);
    }
    return balance(branch);
  }

  private static Branch balance(Branch branch) {
    int lean = leanOf(branch);
    if (lean > 1) {
      Branch before = requireNonNull(branch.before);
      branch.before = leanOf(before) < 0 ? raiseAfter(before) : before;
      return raiseBefore(branch);
    }
    if (lean < -1) {
      Branch after = requireNonNull(branch.after);
      branch.after = leanOf(after) > 0 ? raiseBefore(after) : after;
      return raiseAfter(branch);
    }
    return summarise(branch);
  }

  private static Branch raiseBefore(Branch branch) {
    Branch top = requireNonNull(branch.before);
    branch.before = top.after;
    top.after = summarise(branch);
    return summarise(top);
  }

  private static Branch raiseAfter(Branch branch) {
    Branch top = requireNonNull(branch.after);
    branch.after = top.before;
    top.before = summarise(branch);
    return summarise(top);
  }

  private static Branch summarise(Branch branch) {
    branch.height = 1 + Math.max(heightOf(branch.before), heightOf(branch.after));
    branch.most = mostOf(branch.after, mostOf(branch.before, branch.own));
    return branch;
  }

  private static Room mostOf(@Nullable Branch branch, Room other) {
    return branch == null ? other : branch.most.with(other);
  }

  private static int leanOf(Branch branch) {
    return heightOf(branch.before) - heightOf(branch.after);
  }

  private static int heightOf(@Nullable Branch branch) {
    return branch == null ? 0 : branch.height;
  }
}
