package dev.shareledger.domain.freeze;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One stop on new grants.
 *
 * @param namespace null for the whole cluster
 * @param version the position of the event that began it
 */
public record Freeze(@Nullable String namespace, Instant since, long version) {}
