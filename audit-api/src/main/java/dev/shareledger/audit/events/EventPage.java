package dev.shareledger.audit.events;

import dev.shareledger.audit.query.Reading;
import dev.shareledger.audit.query.TermSearch;
import dev.shareledger.store.log.DamagedLogException;
import dev.shareledger.store.log.StoredEvent;
import dev.shareledger.web.problem.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Some events in order.
 *
 * @param next the position to go on from, or null if there are no more up to the query's last
 */
public record EventPage(List<StoredEvent> events, @Nullable Long next) {
  /**
   * The first events from a position on that have some term of every group.
   *
   * @throws DamagedLogException if the log lacks one that the view has
   */
  public static EventPage find(
      Reading reading, List<List<String>> termGroups, long first, int limit) {
    TermSearch.Found found = new TermSearch(reading, termGroups).find(first, reading.last(), limit);
    List<Long> positions = found.positions();
    if (positions.isEmpty()) {
      return new EventPage(List.of(), found.next());
    }
    List<StoredEvent> events = reading.log().at(reading.view().cluster().id(), positions);
    int whole = 0;
    while (whole < events.size() && events.get(whole).position() == positions.get(whole)) {
      whole++;
    }
    if (whole == 0) {
      throw new DamagedLogException(positions.get(0), "is missing from the log");
    }
    // Large events fill a page before its limit does.
    return new EventPage(
        events.subList(0, whole), whole < positions.size() ? positions.get(whole) : found.next());
  }

  /** The same from a position back to the query's first. */
  public static EventPage findNewest(
      Reading reading, List<List<String>> termGroups, long first, long last, int limit) {
    TermSearch.Found found = new TermSearch(reading, termGroups).findBackwards(first, last, limit);
    List<Long> positions = found.positions();
    // The log reads forwards, and stops at a page's worth of bytes.
    for (int count = positions.size(); count > 0; count /= 2) {
      List<StoredEvent> events =
          new ArrayList<>(
              reading
                  .log()
                  .at(
                      reading.view().cluster().id(),
                      positions.subList(0, count).stream().sorted().toList()));
      if (events.size() == count) {
        Collections.reverse(events);
        return new EventPage(
            events, count < positions.size() ? positions.get(count) : found.next());
      }
    }
    if (!positions.isEmpty()) {
      throw new DamagedLogException(positions.get(0), "is missing from the log");
    }
    return new EventPage(List.of(), found.next());
  }

  /** Hands over every event with a term, in pages. Refuses more than {@code limit} of them. */
  public static void forEach(
      Reading reading, List<List<String>> termGroups, int limit, Consumer<StoredEvent> action) {
    int left = limit;
    for (Long next = 0L; next != null; ) {
      if (left == 0) {
        throw Problem.tooLarge(
            "That has more than " + limit + " events. Page through them with /events.");
      }
      EventPage page = find(reading, termGroups, next, Math.min(left, 1_000));
      page.events().forEach(action);
      left -= page.events().size();
      next = page.next();
    }
  }
}
