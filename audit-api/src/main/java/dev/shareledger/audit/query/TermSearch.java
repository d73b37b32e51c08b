package dev.shareledger.audit.query;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the events that have several terms at once. Each list of positions leaps to the next one
 * that the others could agree on, so the work follows the rarest term and not the length of the
 * log.
 */
public final class TermSearch {
  // A search that has read this often returns a short page, and its cursor goes on from there.
  private static final int MAX_READS = 300;
  private static final int ROWS_IN_READ = 64;

  /**
   * Positions in order.
   *
   * @param next where to go on, or null if the range has been searched to its end
   */
  public record Found(List<Long> positions, @Nullable Long next) {}

  private final Reading reading;
  private final List<List<Positions>> groups;
  private int reads;

  public TermSearch(Reading reading, List<List<String>> termGroups) {
    this.reading = reading;
    this.groups =
        termGroups.stream().map(terms -> terms.stream().map(Positions::new).toList()).toList();
  }

  /** Searches from one position to another, both included. */
  public Found find(long first, long last, int limit) {
    List<Long> found = new ArrayList<>();
    long candidate = first;
    int budget = reads + MAX_READS + groups.stream().mapToInt(List::size).sum();
    while (candidate <= last) {
      // Stops only at an event of the first group, so that a cursor never points at another
      // tenant's.
      if (reads > budget && nextIn(groups.get(0), candidate) == candidate) {
        return new Found(found, candidate);
      }
      long agreed = leap(candidate);
      if (agreed > candidate) {
        candidate = agreed;
      } else if (found.size() == limit) {
        return new Found(found, candidate);
      } else {
        found.add(candidate++);
      }
    }
    return new Found(found, null);
  }

  /** The candidate if it matches, or else a later position before which nothing does. */
  private long leap(long candidate) {
    for (List<Positions> group : groups) {
      long next = nextIn(group, candidate);
      if (next > candidate) {
        return next;
      }
    }
    return candidate;
  }

  private static long nextIn(List<Positions> group, long from) {
    long next = Long.MAX_VALUE;
    for (Positions term : group) {
      next = Math.min(next, term.atOrAfter(from));
    }
    return next;
  }

  /** One term's positions, read as they are needed. */
  private final class Positions {
    private final String term;
    private final Deque<Long> ahead = new ArrayDeque<>();
    private boolean ended;

    Positions(String term) {
      this.term = term;
    }

    long atOrAfter(long position) {
      while (!ahead.isEmpty() && ahead.peek() < position) {
        ahead.remove();
      }
      if (ahead.isEmpty() && !ended) {
        read(position);
      }
      return ahead.isEmpty() ? Long.MAX_VALUE : ahead.element();
    }

    private void read(long from) {
      reads++;
      List<Long[]> rows =
          reading
              .sql()
              .sql(
                  """
          select positions from views.postings
          where term = ? and view_id = ? and last_position >= ? order by last_position limit ?
          """)
              .params(term, reading.view().id(), from, ROWS_IN_READ)
              .query((row, n) -> (Long[]) row.getArray(1).getArray())
              .list();
      ended = rows.size() < ROWS_IN_READ;
      rows.stream().flatMap(Stream::of).filter(position -> position >= from).forEach(ahead::add);
    }
  }
}
