package dev.shareledger.command.writer;

import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.device.SelectorEngine;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.ExecutorService;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * What all writers share. Hundreds of clusters use these few threads. The clocks and the
 * identifiers are all that is not repeatable, so a simulation brings its own.
 */
record Workshop(
    WriterStorage storage,
    SelectorEngine selectors,
    Guard guard,
    Clock clock,
    WriterMetrics metrics,
    ExecutorService deciders,
    SharedLookups lookups,
    SharedCommits commits,
    ExecutorService snapshotter,
    Outages outages,
    Doorbells doorbells,
    BudgetSettings budgets,
    LongSupplier nanos,
    Supplier<String> ids,
    BiConsumer<Duration, Runnable> timer) {

  /** Cut to what PostgreSQL keeps, so that a row and its event agree. */
  Instant now() {
    return clock.instant().truncatedTo(ChronoUnit.MICROS);
  }

  Context newContext() {
    return new Context(now(), ids, selectors, nanos);
  }

  String newId() {
    return ids.get();
  }

  long nanoTime() {
    return nanos.getAsLong();
  }
}
