package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.VolumeCommand;
import dev.shareledger.domain.event.VolumeLimitChanged;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.volume.DriverVersions;
import dev.shareledger.domain.volume.VolumeLimit;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Decides what drivers report of their limits, and hands the other commands on volumes to their
 * deciders.
 */
final class VolumeDecider {
  // A CSINode may list as many again.
  private static final int MAX_DRIVERS = 32;

  private final Script script;
  private final ClusterState state;
  private final VolumeLimit limit;

  private VolumeDecider(Script script, VolumeLimit limit) {
    this.script = script;
    this.state = script.state();
    this.limit = limit;
  }

  static Decision decide(Script script, VolumeCommand command) {
    if (command instanceof VolumeCommand.OfDriver ofDriver) {
      return script.decision(ofDriver(script, ofDriver));
    } else if (command instanceof VolumeCommand.SteerLimits steer) {
      return script.decision(LimitUpkeep.steer(script, steer));
    } else if (command instanceof VolumeCommand.ReviewLimits review) {
      review.nodes().forEach(node -> LimitUpkeep.review(script, node));
    } else {
      LimitUpkeep.expire(script);
    }
    return script.decision(new Outcome.Recorded());
  }

  private static Outcome ofDriver(Script script, VolumeCommand.OfDriver command) {
    ClusterState state = script.state();
    VolumeLimit known = state.volumes().find(command.node(), command.driver());
    boolean lettingGo =
        command instanceof VolumeCommand.Detach
            || command instanceof VolumeCommand.ReportAttachment;
    if (state.inventory().find(Kind.NODE, command.node()) == null
        && !(lettingGo && known != null)) {
      return NodeDecider.unknown(command.node());
    }
    if (known == null && !lettingGo && state.volumes().on(command.node()).size() >= MAX_DRIVERS) {
      return Outcome.invalid(
          "driver",
          "\""
              + command.driver()
              + "\" would pass the limit of "
              + MAX_DRIVERS
              + " storage drivers on a node");
    }
    VolumeLimit limit =
        known != null ? known : VolumeLimit.unknown(command.node(), command.driver(), script.now());
    if (command instanceof VolumeCommand.ReportLimit report) {
      return new VolumeDecider(script, limit)
          .hear(
              new VolumeLimit.Report(
                  report.count(), report.sequence(), report.driverVersion(), script.now()));
    } else if (command instanceof VolumeCommand.ReportUnreadable unreadable) {
      return new VolumeDecider(script, limit).hearOfError(unreadable.message());
    }
    return new AttachDecider(script, limit).decide(command);
  }

  private Outcome hear(VolumeLimit.Report report) {
    VolumeLimit.Report last = limit.report();
    String version = report.driverVersion();
    if (last != null) {
      String newest = last.driverVersion();
      if (newest != null && version == null) {
        return Outcome.invalid(
            "driverVersion", "is required, since the last report was from version " + newest);
      }
      boolean older =
          newest != null && version != null && DriverVersions.compare(version, newest) < 0;
      if (report.sequence() == last.sequence() && report.count() == last.count() && !older) {
        return stands(limit);
      } else if (report.sequence() <= last.sequence()) {
        return refuse(
            limit,
            report,
            "Its sequence "
                + report.sequence()
                + " is not after "
                + last.sequence()
                + ", which has been reported.");
      } else if (older) {
        boolean newer = limit.rollback() == null || limit.rollback().sequence() < report.sequence();
        return refuse(
            limit.edit(next -> next.rollback = newer ? report : next.rollback),
            report,
            "Its driver "
                + version
                + " is older than "
                + newest
                + ". The limit does not rise until an operator accepts the rollback.");
      }
      Outcome early = isUrgent(report, last) ? null : tooSoon(last.at());
      if (early != null) {
        return early;
      }
    }
    return stands(
        LimitUpkeep.record(
            script,
            VolumeLimitChanged.Step.REPORTED,
            limit.edit(
                next -> {
                  next.report = report;
                  // A driver that is newer than both has put the rollback behind it.
                  boolean upgraded =
                      last != null
                          && last.driverVersion() != null
                          && version != null
                          && DriverVersions.compare(version, last.driverVersion()) > 0;
                  next.rollback = upgraded ? null : next.rollback;
                  next.hear(report.count(), script.now());
                })));
  }

  /** It lowers the limit, or has been asked for. */
  private boolean isUrgent(VolumeLimit.Report report, VolumeLimit.Report last) {
    boolean lowers = report.count() < requireNonNullElse(limit.count(), Long.MAX_VALUE);
    return limit.paused()
        ? report.count() < last.count()
        : lowers
            || limit.state() == VolumeLimit.State.EXHAUSTED
            || limit.state() == VolumeLimit.State.EXPIRED;
  }

  private Outcome hearOfError(String message) {
    Outcome early =
        limit.failedAt() == null
                || (limit.errors() == 1 && limit.state() == VolumeLimit.State.EXHAUSTED)
            ? null
            : tooSoon(limit.failedAt());
    if (early != null) {
      return early;
    }
    VolumeLimit after =
        limit.edit(
            next -> {
              next.errors++;
              next.failedAt = script.now();
            });
    script.record(
        new VolumeLimitChanged(VolumeLimitChanged.Step.UNREADABLE, after, null, null, message));
    return stands(after);
  }

  private @Nullable Outcome tooSoon(Instant last) {
    long least = ClusterSettings.volumeReportSeconds(state.settings());
    long millis = Duration.between(script.now(), last.plusSeconds(least)).toMillis();
    return millis <= 0
        ? null
        : new Outcome.TooSoon(
            "A limit is reported at most every " + least + " s, unless the report lowers it.",
            (millis + 999) / 1000);
  }

  private Outcome refuse(VolumeLimit after, VolumeLimit.Report report, String why) {
    Refusal refusal =
        Refusal.of(
            Reason.OUTDATED,
            "The report of " + limit.driver() + " on " + limit.node() + " changes nothing. " + why);
    script.record(
        new VolumeLimitChanged(VolumeLimitChanged.Step.REFUSED, after, report, refusal, null));
    return new Outcome.Refused(refusal);
  }

  private Outcome stands(VolumeLimit after) {
    return new Outcome.LimitStands(VolumeReadings.viewOf(state, after), !script.events().isEmpty());
  }
}
