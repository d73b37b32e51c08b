package dev.shareledger.domain.command;

import dev.shareledger.domain.device.SelectorEngine;
import java.time.Instant;
import java.util.function.Supplier;

/** What a decision needs from outside: the time, new identifiers, and a way to run selectors. */
public record Context(Instant now, Supplier<String> newId, SelectorEngine selectors) {}
