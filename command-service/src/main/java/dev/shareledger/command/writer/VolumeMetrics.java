package dev.shareledger.command.writer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.event.AttachmentChanged;
import dev.shareledger.domain.event.VolumeEvent;
import dev.shareledger.domain.event.VolumeLimitChanged;
import dev.shareledger.domain.volume.Attachment;
import dev.shareledger.domain.volume.VolumeLimit;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is counted of volume limits and attachments. */
final class VolumeMetrics {
  private final Map<Enum<?>, Counter> counters = new HashMap<>();
  private final Counter raised;
  private final Counter lowered;

  VolumeMetrics(MeterRegistry meters) {
    Stream.of(VolumeLimitChanged.Step.values())
        .forEach(
            step ->
                counters.put(
                    step,
                    meters.counter("shareledger.volume.limit.steps", "step", step.toString())));
    Stream.of(AttachmentChanged.Step.values())
        .forEach(
            step ->
                counters.put(
                    step,
                    meters.counter("shareledger.attachments.steps", "step", step.toString())));
    Stream.of(Attachment.Failure.values())
        .forEach(
            failure ->
                counters.put(
                    failure,
                    meters.counter(
                        "shareledger.attachments.failures", "class", failure.toString())));
    raised = meters.counter("shareledger.volume.limit.changes", "direction", "up");
    lowered = meters.counter("shareledger.volume.limit.changes", "direction", "down");
  }

  /** Takes the limit as it stood before, if there was one. */
  void count(VolumeEvent event, @Nullable VolumeLimit before) {
    Stream<@Nullable Enum<?>> keys =
        event instanceof AttachmentChanged changed
            ? Stream.of(changed.step(), changed.failure())
            : Stream.of(((VolumeLimitChanged) event).step());
    keys.filter(Objects::nonNull).forEach(key -> requireNonNull(counters.get(key)).increment());
    int order = before == null ? 0 : Long.compare(sizeOf(event.limit()), sizeOf(before));
    if (order != 0) {
      (order > 0 ? raised : lowered).increment();
    }
  }

  private static long sizeOf(VolumeLimit limit) {
    return requireNonNullElse(limit.allowed(), Long.MAX_VALUE);
  }
}
