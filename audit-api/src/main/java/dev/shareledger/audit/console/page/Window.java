package dev.shareledger.audit.console.page;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.web.http.Query;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The time that a page looks back over. */
public record Window(Instant from, Instant to) {
  public static final String USUAL = "24h ago";

  /** Labels, by what they put in {@code from}. */
  public static final List<Map.Entry<String, String>> PRESETS =
      List.of(
          Map.entry("1h ago", "Hour"),
          Map.entry(USUAL, "Day"),
          Map.entry("7d ago", "Week"),
          Map.entry("30d ago", "Month"));

  public static Window of(Visit visit) {
    Query query =
        new Query(
            visit
                .carry(Link.to(""), "to")
                .with("from", visit.param("from").isEmpty() ? USUAL : visit.param("from"))
                .url()
                .substring(1),
            Set.of("from", "to"));
    Instant now = query.anchor().now();
    Instant to = requireNonNullElse(query.time("to"), now);
    return new Window(requireNonNull(query.time("from")), to.isAfter(now) ? now : to);
  }

  /** Without an end, unless one was asked for, so that the views are not waited for. */
  public Link narrow(Visit visit, Link route) {
    return route.with("from", from).with("to", visit.param("to").isEmpty() ? null : to);
  }
}
