package dev.shareledger.audit.proofs;

import dev.shareledger.audit.query.Feeds;
import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.audit.query.TermSearch;
import dev.shareledger.audit.shares.ShareRow;
import dev.shareledger.audit.shares.ShareTable;
import dev.shareledger.store.view.Term;
import dev.shareledger.web.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * The events of a bundle: those in its window, after the grant and the last resize of each share
 * that was held as it opened.
 *
 * @param through how far the view had come when they were chosen
 */
public record Selection(List<Long> positions, long through) {
  static final int MAX_EVENTS = 100_000;

  private static final int MAX_CANDIDATES = 500_000;
  private static final int SHARES_IN_READ = 10_000;
  private static final int EVENTS_IN_SEARCH = 10_000;

  public static Selection of(Reading reading, Filters filters) {
    return of(reading, filters, false);
  }

  /** Of a mirror, it also has the gaps since its first event, for a caller who may see them. */
  public static Selection of(Reading reading, Filters filters, boolean seesAll) {
    return of(reading, filters, MAX_CANDIDATES, seesAll);
  }

  /** Refuses filters that are each common but rarely meet, once it has tried so many events. */
  public static Selection of(Reading reading, Filters filters, int maxCandidates) {
    return of(reading, filters, maxCandidates, false);
  }

  private static Selection of(
      Reading reading, Filters filters, int maxCandidates, boolean seesAll) {
    long first = reading.window().first();
    List<Long> positions =
        new ArrayList<>(first == 0 ? List.of() : grants(reading, filters, first - 1));
    TermSearch search = new TermSearch(reading, filters.termGroups());
    for (Long next = first; next != null && positions.size() <= MAX_EVENTS; ) {
      if (search.candidates() > maxCandidates) {
        throw Problem.invalid(
            "to",
            "each filter matches more than "
                + maxCandidates
                + " events, which are too many to search; ask for a shorter window or add a node");
      }
      TermSearch.Found found = search.find(next, reading.last(), EVENTS_IN_SEARCH);
      positions.addAll(found.positions());
      next = found.next();
    }
    // A gap's event has the mirror's word, which may be about any tenant.
    if (seesAll
        && !positions.isEmpty()
        && Feeds.at(reading, reading.view().position()).isPresent()) {
      positions = withGaps(reading, positions);
    }
    if (positions.size() > MAX_EVENTS) {
      throw Problem.invalid(
          "to",
          "a bundle holds at most "
              + MAX_EVENTS
              + " events, and this would have more; ask for a shorter window or one device");
    }
    return new Selection(positions, reading.view().position());
  }

  private static List<Long> withGaps(Reading reading, List<Long> positions) {
    SortedSet<Long> all = new TreeSet<>(positions);
    TermSearch gaps =
        new TermSearch(
            reading, List.of(List.of(Term.TYPE.of("gap.opened"), Term.TYPE.of("gap.closed"))));
    for (Long next = all.first(); next != null && all.size() <= MAX_EVENTS; ) {
      TermSearch.Found found = gaps.find(next, reading.last(), EVENTS_IN_SEARCH);
      all.addAll(found.positions());
      next = found.next();
    }
    return List.copyOf(all);
  }

  private static List<Long> grants(Reading reading, Filters filters, long heldAt) {
    Set<Long> positions = new TreeSet<>();
    for (String key = ""; positions.size() <= MAX_EVENTS; ) {
      List<ShareRow> held =
          new ShareTable(reading, filters, key).asOf(heldAt).heldAt(heldAt, SHARES_IN_READ);
      held.forEach(share -> positions.add(share.position()));
      held.stream().map(ShareRow::resizedAt).filter(Objects::nonNull).forEach(positions::add);
      if (held.size() < SHARES_IN_READ) {
        break;
      }
      key = held.get(held.size() - 1).key();
    }
    return List.copyOf(positions);
  }

  /** The newest of them, or -1. */
  long last() {
    return positions.isEmpty() ? -1 : positions.get(positions.size() - 1);
  }
}
