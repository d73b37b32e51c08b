package dev.shareledger.ledger.verify;

import dev.shareledger.domain.value.Stamp;
import java.time.Instant;

/** A point in a log: just after an event, or after the last event at or before a time. */
public record Moment(long position, Instant time) {
  public static final Moment START = at(-1);
  public static final Moment END = at(Long.MAX_VALUE);

  public static Moment at(long position) {
    return new Moment(position, Instant.MAX);
  }

  public static Moment at(Instant time) {
    return new Moment(Long.MAX_VALUE, time);
  }

  public boolean isBefore(Stamp event) {
    return event.position() > position || event.time().isAfter(time);
  }
}
