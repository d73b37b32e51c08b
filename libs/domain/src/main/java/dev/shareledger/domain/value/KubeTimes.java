package dev.shareledger.domain.value;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Kubernetes' own times for an event that a mirror observed.
 *
 * @param created the {@code creationTimestamp} of the object that the event is about
 * @param happened when the step was taken, where Kubernetes keeps that
 */
public record KubeTimes(@Nullable Instant created, @Nullable Instant happened) {
  public static final KubeTimes NONE = new KubeTimes(null, null);
}
