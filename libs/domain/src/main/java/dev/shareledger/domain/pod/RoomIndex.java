package dev.shareledger.domain.pod;

import dev.shareledger.domain.value.Scatter;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Values in the order of their keys, as a treap in which each branch knows the most that is left of
 * each resource in it. Every placement changes it, so it keeps plain maxima of doubles. These rule
 * out no value that has room, since rounding keeps order, and the caller's test decides exactly.
 */
public final class RoomIndex<T> {
  private static final class Branch<T> {
    private final String key;
    private final int weight;
    private final double[] most;
    private T value;
    private double[] left;
    private @Nullable Branch<T> before;
    private @Nullable Branch<T> after;

    private Branch(String key, int weight, T value, double[] left) {
      this.key = key;
      this.weight = weight;
      this.value = value;
      this.left = left;
      this.most = left.clone();
    }

    private Branch<T> summarised() {
      for (int i = 0; i < most.length; i++) {
        double own = before == null ? left[i] : Math.max(left[i], before.most[i]);
        most[i] = after == null ? own : Math.max(own, after.most[i]);
      }
      return this;
    }
  }

  private long added;
  private @Nullable Branch<T> root;

  /** The first value, from a key on, that may have these amounts left and passes the test. */
  public @Nullable T first(String from, double[] needed, Predicate<T> fits) {
    return first(root, from, needed, fits);
  }

  private @Nullable T first(
      @Nullable Branch<T> branch, String from, double[] needed, Predicate<T> fits) {
    if (branch == null || !covers(branch.most, needed)) {
      return null;
    }
    if (branch.key.compareTo(from) >= 0) {
      T earlier = first(branch.before, from, needed, fits);
      if (earlier != null) {
        return earlier;
      }
      if (covers(branch.left, needed) && fits.test(branch.value)) {
        return branch.value;
      }
    }
    return first(branch.after, from, needed, fits);
  }

  /** Scrambles a count. That shapes the tree, and no answer depends on it. */
  private int nextWeight() {
    return (int) Scatter.below(Integer.MAX_VALUE, ++added);
  }

  private static boolean covers(double[] left, double[] needed) {
    for (int i = 0; i < needed.length; i++) {
      if (left[i] < needed[i]) {
        return false;
      }
    }
    return true;
  }

  /** Adds a value, or replaces the one with the same key. */
  public void put(String key, T value, double[] left) {
    root = put(root, key, value, left);
  }

  private Branch<T> put(@Nullable Branch<T> branch, String key, T value, double[] left) {
    if (branch == null) {
      return new Branch<>(key, nextWeight(), value, left);
    }
    int order = key.compareTo(branch.key);
    if (order == 0) {
      branch.value = value;
      branch.left = left;
    } else if (order < 0) {
      Branch<T> child = put(branch.before, key, value, left);
      if (child.weight > branch.weight) {
        branch.before = child.after;
        child.after = branch.summarised();
        return child.summarised();
      }
      branch.before = child;
    } else {
      Branch<T> child = put(branch.after, key, value, left);
      if (child.weight > branch.weight) {
        branch.after = child.before;
        child.before = branch.summarised();
        return child.summarised();
      }
      branch.after = child;
    }
    return branch.summarised();
  }

  public void remove(String key) {
    root = remove(root, key);
  }

  private @Nullable Branch<T> remove(@Nullable Branch<T> branch, String key) {
    if (branch == null) {
      return null;
    }
    int order = key.compareTo(branch.key);
    if (order == 0) {
      return join(branch.before, branch.after);
    } else if (order < 0) {
      branch.before = remove(branch.before, key);
    } else {
      branch.after = remove(branch.after, key);
    }
    return branch.summarised();
  }

  private @Nullable Branch<T> join(@Nullable Branch<T> before, @Nullable Branch<T> after) {
    if (before == null || after == null) {
      return before == null ? after : before;
    } else if (before.weight > after.weight) {
      before.after = join(before.after, after);
      return before.summarised();
    }
    after.before = join(before, after.before);
    return after.summarised();
  }
}
