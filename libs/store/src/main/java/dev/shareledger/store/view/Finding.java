package dev.shareledger.store.view;

import dev.shareledger.domain.value.Sorted;
import dev.shareledger.ledger.format.Attribution;
import dev.shareledger.ledger.format.EventTypes;
import dev.shareledger.ledger.format.RecordedEvent;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something that is wrong for a time, as {@code views.findings} has it.
 *
 * @param subject tells it from the others of its kind, and stays the same while it lasts
 * @param tenant the one tenant that may see it, if any
 * @param facts the names and figures behind the detail
 * @param since null if it dates from the event with which it began
 */
public record Finding(
    Kind kind,
    String subject,
    @Nullable String tenant,
    String detail,
    Map<String, String> facts,
    @Nullable Instant since) {
  public Finding {
    facts = Sorted.copyOf(facts);
  }

  public Finding(
      Kind kind,
      String subject,
      @Nullable String tenant,
      String detail,
      Map<String, String> facts) {
    this(kind, subject, tenant, detail, facts, null);
  }

  /** What is wrong. Routes, filters and metrics take their kinds from here. */
  public enum Kind {
    OVERCOMMIT("Overcommit"),
    DEVICE_VANISHED("DeviceVanished"),
    DOUBLE_ALLOCATION("DoubleAllocation"),
    COUNTER_OVERCOMMIT("CounterOvercommit"),
    DRIFT("Drift"),
    LEAK("Leak"),
    NEVER_ENFORCED("NeverEnforced"),
    NEVER_USED("NeverUsed"),
    RESIZE_UNCONFIRMED("ResizeUnconfirmed"),
    STRANDED("Stranded"),
    ORPHAN("Orphan"),
    RECLAIMING_HALTED("ReclaimingHalted"),
    NODE_OVERCOMMIT("NodeOvercommit"),
    POD_RESIZE_MISMATCH("PodResizeMismatch"),
    POD_RESIZE_TIMED_OUT("PodResizeTimedOut"),
    VOLUME_OVERCOMMIT("VolumeOvercommit"),
    VOLUME_LIMIT_UNKNOWN("VolumeLimitUnknown"),
    DRIVER_ROLLBACK("DriverRollback"),
    NOMINATION_STUCK("NominationStuck"),
    RESIZE_STUCK("ResizeStuck"),
    NEGATIVE_AMOUNT("NegativeAmount"),
    UNREADABLE("Unreadable");

    private final String title;

    Kind(String title) {
      this.title = title;
    }

    @Override
    public String toString() {
      return title;
    }
  }

  /** The event with which a finding began. */
  public record Cause(
      long position,
      Instant time,
      String type,
      @Nullable String subject,
      String actor,
      @Nullable String onBehalfOf,
      @Nullable String reason,
      @Nullable String reference) {
    public static Cause of(RecordedEvent recorded) {
      Attribution who = recorded.envelope().attribution();
      return new Cause(
          recorded.position(),
          recorded.envelope().stamp().time(),
          EventTypes.shortName(EventTypes.of(recorded.event())),
          recorded.event().subject(),
          who.actor(),
          who.onBehalfOf(),
          who.reason(),
          who.reference());
    }
  }
}
