package dev.shareledger.domain.value;

import java.time.Instant;

/** Where and when an event stands in its cluster's log. */
public record Stamp(long position, Instant time) {}
