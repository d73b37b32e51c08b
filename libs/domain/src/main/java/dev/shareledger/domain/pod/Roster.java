package dev.shareledger.domain.pod;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.quantity.Quantity;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The pods of one node as they stand at some moment. What it works out about them, it keeps. */
public final class Roster {
  /** Higher priority first, and then the one that was placed earlier. */
  private static final Comparator<Pod> IMPORTANCE =
      Comparator.comparingInt((Pod pod) -> pod.spec().rank())
          .reversed()
          .thenComparingLong(pod -> requireNonNull(pod.berth()).position());

  /** A pod, and all that it is charged. */
  public record Seat(Pod pod, Map<String, Quantity> charged) {}

  /** The pods below some priority, the most important first, and the sum of their charges. */
  public record Below(int rank, List<Seat> seats, Map<String, Quantity> charged) {}

  private final Collection<Pod> pods;
  private final int lowest;
  private @Nullable List<Seat> seats;
  private @Nullable Below below;
  private @Nullable Map<String, Set<String>> slots;

  public Roster(Collection<Pod> pods) {
    this.pods = pods;
    this.lowest = pods.stream().mapToInt(pod -> pod.spec().rank()).min().orElse(Integer.MAX_VALUE);
  }

  public Collection<Pod> pods() {
    return pods;
  }

  public boolean hasBelow(int rank) {
    return lowest < rank;
  }

  public Below below(int rank) {
    if (seats == null) {
      seats =
          pods.stream()
              .sorted(IMPORTANCE)
              .map(pod -> new Seat(pod, pod.totalAt(pod.charged())))
              .toList();
    }
    if (below == null || below.rank() != rank) {
      int above = (int) seats.stream().takeWhile(seat -> seat.pod().spec().rank() >= rank).count();
      List<Seat> lower = seats.subList(above, seats.size());
      Map<String, Quantity> sum = new HashMap<>();
      lower.forEach(
          seat ->
              seat.charged().forEach((name, amount) -> sum.merge(name, amount, Quantity::plus)));
      below = new Below(rank, lower, sum);
    }
    return below;
  }

  /** The handles of the volumes of one driver that its pods use. */
  public Set<String> slotsOf(String driver) {
    if (slots == null) {
      slots = Mount.slotsOf(pods.stream().flatMap(pod -> pod.mounts().stream()));
    }
    return slots.getOrDefault(driver, Set.of());
  }
}
