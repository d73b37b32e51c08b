package dev.shareledger.store.log;

import org.jspecify.annotations.Nullable;

/**
 * What a caller is told, in the form that is kept with its idempotency key.
 *
 * @param position the newest event that it depends on
 * @param version of the object in the body, if there is just one
 */
public record Answer(int status, long position, @Nullable Long version, byte[] body) {}
