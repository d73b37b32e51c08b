package dev.shareledger.command.writer;

import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.device.SelectorEngine;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.concurrent.ExecutorService;

/** What all writers share. Hundreds of clusters use these few threads. */
record Workshop(
    WriterStorage storage,
    SelectorEngine selectors,
    Guard guard,
    Clock clock,
    WriterMetrics metrics,
    ExecutorService deciders,
    ExecutorService committers,
    ExecutorService snapshotter,
    Outages outages,
    Doorbells doorbells) {

  /** Cut to what PostgreSQL keeps, so that a row and its event agree. */
  Instant now() {
    return clock.instant().truncatedTo(ChronoUnit.MICROS);
  }

  Context newContext() {
    return new Context(now(), Workshop::newId, selectors, System::nanoTime);
  }

  static String newId() {
    return UUID.randomUUID().toString();
  }
}
