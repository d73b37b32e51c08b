package dev.shareledger.domain.command;

import dev.shareledger.domain.device.SelectorEngine;
import java.time.Instant;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * What a decision needs from outside: the time, new identifiers, and a way to run selectors.
 *
 * @param nanos a stopwatch, whose readings are recorded and decide nothing
 */
public record Context(
    Instant now, Supplier<String> newId, SelectorEngine selectors, LongSupplier nanos) {
  public Context(Instant now, Supplier<String> newId, SelectorEngine selectors) {
    this(now, newId, selectors, () -> 0);
  }
}
