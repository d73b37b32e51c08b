package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.command.VolumeView;
import dev.shareledger.domain.inventory.CsiDriver;
import dev.shareledger.domain.inventory.CsiNode;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.value.Scatter;
import dev.shareledger.domain.volume.Attachment;
import dev.shareledger.domain.volume.VolumeLimit;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is read of volume limits, as values that any thread may keep. */
public final class VolumeReadings {
  private static final long LONGEST_BACKOFF_SECONDS = 600;

  private VolumeReadings() {}

  /** A node's limits, and those of the drivers that its CSINode lists without a count. */
  public static List<VolumeView> on(ClusterState state, String node) {
    Map<String, VolumeLimit> limits = new TreeMap<>();
    Stored<?> stored = state.inventory().find(Kind.CSI_NODE, node);
    if (stored != null) {
      ((CsiNode) stored.object())
          .drivers()
          .forEach(
              driver ->
                  limits.put(
                      driver.name(), VolumeLimit.unknown(node, driver.name(), stored.createdAt())));
    }
    state.volumes().on(node).forEach(limit -> limits.put(limit.driver(), limit));
    return limits.values().stream().map(limit -> viewOf(state, limit)).toList();
  }

  public static VolumeView viewOf(ClusterState state, VolumeLimit limit) {
    Long lifetime = ClusterSettings.volumeLimitSeconds(state.settings());
    Map<String, Attachment> attachments = state.volumes().attachmentsOf(limit);
    return new VolumeView(
        limit,
        used(state, limit, attachments.keySet()),
        List.copyOf(attachments.values()),
        refreshAt(state, limit, lifetime),
        lifetime == null || !limit.canExpire()
            ? null
            : requireNonNull(limit.freshAt()).plusSeconds(lifetime));
  }

  /** How many volumes its pods use or have these handles. */
  static long used(ClusterState state, VolumeLimit limit, Set<String> attached) {
    return attached.size()
        + state.pods().rosterOf(limit.node()).slotsOf(limit.driver()).stream()
            .filter(handle -> !attached.contains(handle))
            .count();
  }

  private static @Nullable Instant refreshAt(
      ClusterState state, VolumeLimit limit, @Nullable Long lifetime) {
    long least = ClusterSettings.volumeReportSeconds(state.settings());
    if (limit.failedAt() != null) {
      boolean firstExhaustion = limit.errors() == 1 && limit.state() == VolumeLimit.State.EXHAUSTED;
      long backoff =
          Math.max(
              least,
              Math.min(
                  LONGEST_BACKOFF_SECONDS, Math.max(1, least) << Math.min(10, limit.errors() - 1)));
      return after(limit.failedAt(), firstExhaustion ? 0 : backoff, limit);
    }
    CsiDriver driver = state.inventory().find(Kind.CSI_DRIVER, limit.driver(), CsiDriver.class);
    // Two tries before it expires.
    Long period =
        Stream.of(
                driver == null ? null : driver.updatePeriodSeconds(),
                lifetime == null ? null : Long.valueOf(lifetime / 3))
            .filter(Objects::nonNull)
            .min(Long::compare)
            .orElse(null);
    if (period == null) {
      return limit.state() == VolumeLimit.State.EXPIRED ? limit.freshAt() : null;
    }
    return limit.report() == null
        ? limit.since()
        : after(limit.report().at(), Math.max(Math.max(1, least), period), limit);
  }

  /**
   * Up to a fifth later, the same for the same limit and moment, so that nodes do not report in
   * step.
   */
  private static Instant after(Instant from, long seconds, VolumeLimit limit) {
    long jitter =
        Scatter.below(seconds * 200 + 1, 31 * from.toEpochMilli() + limit.key().hashCode());
    return from.plusSeconds(seconds).plusMillis(jitter);
  }
}
