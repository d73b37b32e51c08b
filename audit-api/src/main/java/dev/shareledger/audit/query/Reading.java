package dev.shareledger.audit.query;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.store.log.EventLog;
import dev.shareledger.store.view.LiveView;
import org.springframework.jdbc.core.simple.JdbcClient;

/** One query's hold on the database, where the view, its position and its rows all agree. */
public record Reading(JdbcClient sql, EventLog log, LiveView view, Moments.Window window) {
  /** The moment that was asked for, or else the view's newest event. */
  public long moment() {
    return requireNonNullElse(window.at(), view.position());
  }

  /** The last event that the query is about. */
  public long last() {
    return Math.min(window.last(), moment());
  }
}
