package dev.shareledger.ledger.format;

import dev.shareledger.domain.event.Event;

/** An event read from the log, at today's version. */
public record RecordedEvent(Envelope envelope, Event event) {
  public long position() {
    return envelope.stamp().position();
  }
}
