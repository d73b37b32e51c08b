package dev.shareledger.domain.share;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A size that the driver may have set, and has not confirmed. The larger of it and the share's own
 * is charged.
 *
 * @param until when it times out; null once it has, and the driver is to go back to the old size
 */
public record Resize(Size size, @Nullable Instant until) {}
