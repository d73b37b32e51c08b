package dev.shareledger.audit.query;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Finds the events that have several terms at once. Each round takes its candidates from whichever
 * group is rarest there and looks them up in the others, so the work follows the rarest term and
 * not the length of the log.
 */
public final class TermSearch {
  // A search that has tried this many returns a short page, and its cursor goes on from there.
  private static final int MAX_CANDIDATES = 10_000;
  private static final int MAX_IN_ROUND = 2_048;
  private static final String NEXT =
      """
      select distinct position from unnest(:terms) wanted, lateral (
        select position from (
          select unnest(positions) as position from (
            select positions from views.postings
            where term = wanted and view_id = :view and last_position >= :first
            order by last_position limit :count
          ) batches
        ) all_positions where position >= :first limit :count
      ) of_term
      where position <= :last order by position limit :count
      """;
  // A batch is filed under its last position, so the first to read is the next one from there on.
  private static final String PREVIOUS =
      """
      select distinct position from unnest(:terms) wanted, lateral (
        select position from (
          select unnest(positions) as position from (
            select positions from views.postings
            where term = wanted and view_id = :view and last_position <= coalesce((
              select min(last_position) from views.postings
              where term = wanted and view_id = :view and last_position >= :last), :last)
            order by last_position desc limit :count + 1
          ) batches
        ) all_positions where position <= :last order by position desc limit :count
      ) of_term where position >= :first order by position desc limit :count
      """;
  private static final String AMONG =
      """
      select distinct position from unnest(:candidates) position, unnest(:terms) wanted
      where (
        select position = any(positions) from views.postings
        where term = wanted and view_id = :view and last_position >= position
        order by last_position limit 1
      ) order by position
      """;

  /**
   * Positions in order.
   *
   * @param next where to go on, or null if the range has been searched to its end
   */
  public record Found(List<Long> positions, @Nullable Long next) {}

  /** All of a group's positions from the start of a round up to {@code end}. */
  private record Stretch(List<String> terms, List<Long> positions, long end) {}

  private final Reading reading;
  private final List<List<String>> groups;
  private long allTried;

  /** -1 while it searches backwards, which is the same search over negated positions. */
  private long sign = 1;

  /** An event matches if it has some term of every group. */
  public TermSearch(Reading reading, List<List<String>> termGroups) {
    this.reading = reading;
    this.groups = termGroups;
  }

  /** Searches from one position to another, both included. */
  public Found find(long first, long last, int limit) {
    List<Long> found = new ArrayList<>();
    long from = first;
    int count = limit + 1;
    for (int tried = 0;
        from <= last && found.size() <= limit;
        count = Math.min(2 * count, MAX_IN_ROUND)) {
      if (tried >= MAX_CANDIDATES) {
        // Pauses at an event of the first group, so that a cursor never points at another tenant's.
        List<Long> own = read(groups.get(0), from, last, 1).positions();
        return new Found(found, own.isEmpty() ? null : own.get(0));
      }
      from = round(from, last, count, found) + 1;
      tried += count;
    }
    return found.size() > limit
        ? new Found(found.subList(0, limit), found.get(limit))
        : new Found(found, null);
  }

  /** The same from the last position back to the first. */
  public Found findBackwards(long first, long last, int limit) {
    sign = -1;
    Found found = find(-last, -first, limit);
    sign = 1;
    return new Found(
        found.positions().stream().map(position -> -position).toList(),
        found.next() == null ? null : -found.next());
  }

  /** How many events of the rarest groups all searches so far have tried. */
  public long candidates() {
    return allTried;
  }

  /** Adds the matches from {@code first} up to the position that it returns. */
  private long round(long first, long last, int count, List<Long> found) {
    if (groups.isEmpty()) {
      long end = Math.min(last, first + count - 1);
      LongStream.rangeClosed(first, end).forEach(found::add);
      return end;
    }
    List<Stretch> stretches = new ArrayList<>();
    groups.forEach(terms -> stretches.add(read(terms, first, last, count)));
    stretches.sort(Comparator.comparingLong(Stretch::end).reversed());
    Stretch rarest = stretches.get(0);
    List<Long> matches = rarest.positions();
    allTried += matches.size();
    for (Stretch other : stretches.subList(1, stretches.size())) {
      matches = among(matches, other);
    }
    found.addAll(matches);
    return rarest.end();
  }

  private Stretch read(List<String> terms, long first, long last, int count) {
    List<Long> positions =
        statement(sign > 0 ? NEXT : PREVIOUS, terms)
            .param("first", sign > 0 ? first : -last)
            .param("last", sign > 0 ? last : -first)
            .param("count", count)
            .query((row, n) -> sign * row.getLong(1))
            .list();
    return new Stretch(
        terms, positions, positions.size() < count ? last : positions.get(count - 1));
  }

  private List<Long> among(List<Long> candidates, Stretch group) {
    if (candidates.isEmpty() || candidates.get(candidates.size() - 1) <= group.end()) {
      return candidates.stream().filter(Set.copyOf(group.positions())::contains).toList();
    }
    return statement(AMONG, group.terms())
        .param(
            "candidates", candidates.stream().map(position -> sign * position).toArray(Long[]::new))
        .query((row, n) -> sign * row.getLong(1))
        .list()
        .stream()
        .sorted()
        .toList();
  }

  private JdbcClient.StatementSpec statement(String text, List<String> terms) {
    return reading
        .sql()
        .sql(text)
        .param("view", reading.view().id())
        .param("terms", terms.toArray(String[]::new));
  }
}
