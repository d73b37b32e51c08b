package dev.shareledger.domain.claim;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The pending claims that wait, by priority and then age. */
public final class ClaimQueue {
  private static final Comparator<PendingClaim> ORDER =
      Comparator.comparing(PendingClaim::requireTicket, Ticket.ORDER);

  private final Map<Line.Shape, Line> lines = new HashMap<>();
  private final NavigableSet<Line> firstInLine =
      new TreeSet<>(Comparator.comparing(Line::firstTicket, Ticket.ORDER));
  private final NavigableMap<Integer, NavigableSet<Long>> positionsByPriority = new TreeMap<>();
  private final NavigableSet<PendingClaim> expiring =
      new TreeSet<>(Comparator.comparing(ClaimQueue::expiryOf).thenComparing(ORDER));
  private final NavigableSet<PendingClaim> earmarked = new TreeSet<>(ORDER);
  private final Map<String, Integer> claimsByNamespace = new HashMap<>();
  private final Map<String, Integer> linesByNamespace = new HashMap<>();
  private int size;

  ClaimQueue() {}

  private static Instant expiryOf(PendingClaim claim) {
    return requireNonNull(claim.requireTicket().expiresAt());
  }

  public int size() {
    return size;
  }

  public int sizeIn(String namespace) {
    return claimsByNamespace.getOrDefault(namespace, 0);
  }

  /** In the order of their first claims. */
  public Collection<Line> lines() {
    return Collections.unmodifiableCollection(firstInLine);
  }

  public int linesIn(String namespace) {
    return linesByNamespace.getOrDefault(namespace, 0);
  }

  public boolean hasLine(Line.Shape shape) {
    return lines.containsKey(shape);
  }

  /** In queue order. */
  public Collection<PendingClaim> earmarked() {
    return Collections.unmodifiableCollection(earmarked);
  }

  /** How many claims go before one of this priority that was queued at this position. */
  public int aheadOf(int priority, long position) {
    int ahead =
        positionsByPriority.tailMap(priority, false).values().stream().mapToInt(Set::size).sum();
    NavigableSet<Long> equals = positionsByPriority.get(priority);
    // Counted from the back, where new claims are.
    return equals == null ? ahead : ahead + equals.size() - equals.tailSet(position, true).size();
  }

  public List<PendingClaim> expiredAt(Instant now) {
    return expiring.stream().takeWhile(claim -> !expiryOf(claim).isAfter(now)).toList();
  }

  /** The first time at which a wait expires or an earmark moves on; null for never. */
  public @Nullable Instant nextDeadline() {
    Instant first = expiring.isEmpty() ? null : expiryOf(expiring.first());
    for (PendingClaim claim : earmarked) {
      Instant until = requireNonNull(claim.earmark()).until();
      first = first == null || until.isBefore(first) ? until : first;
    }
    return first;
  }

  /**
   * Counts a grant against the lines that rank ahead of it.
   *
   * @return whether one of them has now been passed exactly {@code enough} times
   */
  public boolean overtake(int priority, long position, int enough) {
    boolean reached = false;
    for (Line line : firstInLine) {
      if (!line.firstTicket().isAheadOf(priority, position)) {
        break;
      }
      line.overtake(1);
      reached |= line.overtaken() == enough;
    }
    return reached;
  }

  /**
   * Lines count how often their first claims have been passed. This writes it into their tickets.
   */
  void forEachFirst(Consumer<PendingClaim> action) {
    for (Line line : firstInLine) {
      PendingClaim first = requireNonNull(line.first());
      Ticket ticket = first.requireTicket();
      action.accept(
          new PendingClaim(
              first.claim(),
              ticket.with(line.overtaken(), ticket.earmark()),
              first.createdAt(),
              first.version()));
    }
  }

  void add(PendingClaim claim, int overtaken) {
    Line line = lines.computeIfAbsent(Line.Shape.of(claim), unused -> new Line());
    if (line.first() == null) {
      count(linesByNamespace, claim, 1);
    } else {
      firstInLine.remove(line);
    }
    line.put(claim);
    line.overtake(overtaken);
    firstInLine.add(line);
    Ticket ticket = claim.requireTicket();
    positionsByPriority
        .computeIfAbsent(ticket.priority(), unused -> new TreeSet<>())
        .add(ticket.position());
    track(claim);
    count(claimsByNamespace, claim, 1);
    size++;
  }

  /** Takes a claim that keeps its place, but has another earmark. */
  void replace(PendingClaim claim) {
    requireNonNull(lines.get(Line.Shape.of(claim))).put(claim);
    untrack(claim);
    track(claim);
  }

  void remove(PendingClaim claim) {
    Line.Shape shape = Line.Shape.of(claim);
    Line line = requireNonNull(lines.get(shape));
    firstInLine.remove(line);
    line.remove(claim);
    if (line.first() == null) {
      lines.remove(shape);
      count(linesByNamespace, claim, -1);
    } else {
      firstInLine.add(line);
    }
    Ticket ticket = claim.requireTicket();
    positionsByPriority.computeIfPresent(
        ticket.priority(),
        (priority, positions) -> {
          positions.remove(ticket.position());
          return positions.isEmpty() ? null : positions;
        });
    untrack(claim);
    count(claimsByNamespace, claim, -1);
    size--;
  }

  private void track(PendingClaim claim) {
    if (claim.requireTicket().expiresAt() != null) {
      expiring.add(claim);
    }
    if (claim.earmark() != null) {
      earmarked.add(claim);
    }
  }

  private void untrack(PendingClaim claim) {
    if (claim.requireTicket().expiresAt() != null) {
      expiring.remove(claim);
    }
    earmarked.remove(claim);
  }

  private static void count(Map<String, Integer> counts, PendingClaim claim, int change) {
    counts.merge(
        claim.claim().namespace(), change, (old, more) -> old + more == 0 ? null : old + more);
  }
}
