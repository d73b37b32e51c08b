package dev.shareledger.domain.allocation;

import dev.shareledger.domain.quantity.Quantity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A bound on what any one of some devices has left: each of them is covered by one of the peaks. A
 * single peak would not do, since some devices run out of memory and others out of compute.
 */
record Room(List<List<Quantity>> peaks) {
  private static final int MAX_PEAKS = 8;

  static Room of(List<Quantity> left) {
    return new Room(List.of(left));
  }

  /** False only if none of the devices has these amounts left. */
  boolean mayCover(List<Quantity> needed) {
    for (int i = 0; i < peaks.size(); i++) {
      if (Amounts.covers(peaks.get(i), needed)) {
        return true;
      }
    }
    return false;
  }

  Room with(Room other) {
    if (includes(other)) {
      return this;
    }
    if (other.includes(this)) {
      return other;
    }
    List<List<Quantity>> all = new ArrayList<>(peaks);
    all.addAll(other.peaks);
    all.sort(Comparator.comparing(peak -> peak.get(0), Comparator.reverseOrder()));
    List<List<Quantity>> kept = new ArrayList<>();
    for (List<Quantity> peak : all) {
      if (!new Room(kept).mayCover(peak)) {
        kept.removeIf(lower -> Amounts.covers(peak, lower));
        kept.add(peak);
      }
    }
    // Joining neighbours loosens the bound, and keeps it true.
    for (int i = 0; kept.size() > MAX_PEAKS; i++) {
      List<Quantity> next = kept.remove(i + 1);
      kept.set(i, Amounts.max(kept.get(i), next));
    }
    return new Room(List.copyOf(kept));
  }

  private boolean includes(Room other) {
    for (int i = 0; i < other.peaks.size(); i++) {
      if (!mayCover(other.peaks.get(i))) {
        return false;
      }
    }
    return true;
  }
}
