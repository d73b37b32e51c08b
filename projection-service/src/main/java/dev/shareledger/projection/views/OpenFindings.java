package dev.shareledger.projection.views;

import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.Rows;
import dev.shareledger.store.view.Finding;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The findings of some places during a batch. A check says what it finds at each event; this keeps
 * the versions and the cause, for findings of any kind.
 */
final class OpenFindings {
  // The inner queries name one column alone, so that only its index can serve them.
  private static final String AT_PLACES =
      """
      with v as (select ?::integer as id)
      select %s from v, unnest(?::text[]) as e(wanted), lateral (
        select * from views.findings where place = e.wanted and coalesce(to_position, -1) < 0 offset 0
      ) f where view_id = v.id
      """;
  private static final String END =
      """
      with v as (select ?::integer as id)
      update views.findings f set to_position = e.position
      from (
        select (
          select ctid from views.findings
          where from_position = e.began and view_id = v.id and kind = e.kind and subject = e.subject
        ) as row, position
        from v, unnest(?, ?, ?, ?) as e(began, kind, subject, position) offset 0
      ) e where f.ctid = e.row
      """;
  private static final String INSERT =
      """
      insert into views.findings (view_id, from_position, to_position, since_position, kind, subject, place, tenant, finding, cause)
      select ?, from_position, to_position, since_position, kind, subject, place, tenant, finding::json, cause::json
      from unnest(?, ?, ?, ?, ?, ?, ?, ?, ?)
        as f(from_position, to_position, since_position, kind, subject, place, tenant, finding, cause)
      """;

  private record Key(Finding.Kind kind, String subject) {}

  private record Version(
      String place, Finding finding, Finding.Cause cause, long from, boolean stored) {}

  private final ViewWriter view;
  private final Map<Key, Version> open = new LinkedHashMap<>();
  private final Rows endings = new Rows("int8", "text", "text", "int8");
  private final Rows rows =
      new Rows("int8", "int8", "int8", "text", "text", "text", "text", "text", "text");

  OpenFindings(ViewWriter view) {
    this.view = view;
  }

  /** Hands over each of these places that has findings, with each of their kinds. */
  static void find(ViewWriter view, Collection<String> places, BiConsumer<String, String> found) {
    Lookup.each(
        view,
        AT_PLACES.formatted("distinct place, kind"),
        places,
        row -> found.accept(row.getString(1), row.getString(2)));
  }

  /** Must come before anything is said of these places. */
  void load(Collection<String> places) {
    Lookup.each(
        view,
        AT_PLACES.formatted("place, finding, cause, from_position"),
        places,
        row -> {
          Finding finding = LedgerJson.MAPPER.readValue(row.getString(2), Finding.class);
          Finding.Cause cause = LedgerJson.MAPPER.readValue(row.getString(3), Finding.Cause.class);
          open.put(
              new Key(finding.kind(), finding.subject()),
              new Version(row.getString(1), finding, cause, row.getLong(4), true));
        });
  }

  /** Records what a rule says of a subject after an event. */
  void report(
      String place,
      Finding.Kind kind,
      String subject,
      Function<String, Optional<Finding>> rule,
      DeviceEvent event) {
    if (event.mayBegin() || holds(kind, subject)) {
      set(place, kind, subject, rule.apply(subject), event.event());
    }
  }

  boolean holds(Finding.Kind kind, String subject) {
    return open.containsKey(new Key(kind, subject));
  }

  /** Records whether a subject has a finding of a kind after an event. */
  void set(
      String place,
      Finding.Kind kind,
      String subject,
      Optional<Finding> finding,
      RecordedEvent event) {
    finding.ifPresentOrElse(holds -> found(place, holds, event), () -> gone(kind, subject, event));
  }

  /** It holds after this event, which is its cause unless it held before. */
  private void found(String place, Finding finding, RecordedEvent event) {
    Key key = new Key(finding.kind(), finding.subject());
    Version before = open.get(key);
    if (before == null || !before.finding().equals(finding)) {
      gone(finding.kind(), finding.subject(), event);
      open.put(
          key,
          new Version(
              place,
              finding,
              before == null ? Finding.Cause.of(event) : before.cause(),
              event.position(),
              false));
    }
  }

  /** It does not hold after this event. */
  private void gone(Finding.Kind kind, String subject, RecordedEvent event) {
    Version version = open.remove(new Key(kind, subject));
    if (version == null || version.from() == event.position()) {
      return;
    }
    if (version.stored()) {
      endings.add(version.from(), kind.toString(), subject, event.position());
    } else {
      insert(version, event.position());
    }
  }

  private void insert(Version version, @Nullable Long to) {
    Finding finding = version.finding();
    rows.add(
        version.from(),
        to,
        version.cause().position(),
        finding.kind().toString(),
        finding.subject(),
        version.place(),
        finding.tenant(),
        ViewWriter.json(finding),
        ViewWriter.json(version.cause()));
  }

  void write() {
    open.values().stream()
        .filter(version -> !version.stored())
        .forEach(version -> insert(version, null));
    view.run(END, endings);
    view.run(INSERT, rows);
  }
}
