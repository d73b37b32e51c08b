package dev.shareledger.domain.cluster;

import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.VolumeCommand;
import dev.shareledger.domain.event.VolumeLimitChanged;
import dev.shareledger.domain.inventory.CsiNode;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.volume.VolumeLimit;
import dev.shareledger.domain.volume.Volumes;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Changes volume limits on an operator's word, for their CSINodes, and with the passing of time.
 */
final class LimitUpkeep {
  private static final int EXPIRIES_AT_A_TIME = 128;
  private static final int MAX_STEERED = 10_000;

  private LimitUpkeep() {}

  /** A limit with how far it is over its count, were these handles attached. */
  static VolumeLimit counted(ClusterState state, VolumeLimit limit, Set<String> attached) {
    Long count = limit.count();
    return limit.edit(
        next -> {
          next.attached = attached.size();
          next.over =
              count == null ? 0 : Math.max(0, VolumeReadings.used(state, limit, attached) - count);
        });
  }

  private static VolumeLimit counted(ClusterState state, VolumeLimit limit) {
    return counted(state, limit, state.volumes().attachmentsOf(limit).keySet());
  }

  static VolumeLimit record(Script script, VolumeLimitChanged.Step step, VolumeLimit limit) {
    VolumeLimit after = counted(script.state(), limit);
    script.record(new VolumeLimitChanged(step, after, null, null, null));
    return after;
  }

  static void review(Script script, String node) {
    ClusterState state = script.state();
    Map<String, VolumeLimit> limits = new TreeMap<>();
    Map<String, Long> declared = new HashMap<>();
    boolean applied = state.inventory().find(Kind.NODE, node) != null;
    CsiNode listed = applied ? state.inventory().find(Kind.CSI_NODE, node, CsiNode.class) : null;
    for (CsiNode.Driver driver : listed == null ? List.<CsiNode.Driver>of() : listed.drivers()) {
      if (driver.count() != null) {
        declared.put(driver.name(), driver.count());
        limits.put(driver.name(), VolumeLimit.unknown(node, driver.name(), script.now()));
      }
    }
    state.volumes().on(node).forEach(limit -> limits.put(limit.driver(), limit));
    for (VolumeLimit limit : limits.values()) {
      Long count = declared.get(limit.driver());
      if (!applied && limit.attached() == 0) {
        script.record(
            new VolumeLimitChanged(VolumeLimitChanged.Step.FORGOTTEN, limit, null, null, null));
      } else if (applied && !Objects.equals(count, limit.declared())) {
        record(
            script,
            VolumeLimitChanged.Step.DECLARED,
            limit.edit(next -> declare(next, count, script.now())));
      } else if (!counted(state, limit).equals(limit)) {
        record(script, VolumeLimitChanged.Step.RECOUNTED, limit);
      }
    }
  }

  /**
   * The newer of a report and a CSINode stands. Only a limit that was never reported can become
   * none.
   */
  private static void declare(VolumeLimit.Editor next, @Nullable Long count, Instant now) {
    next.declared = count;
    if (count != null) {
      next.hear(count, now);
    } else if (next.report == null && !next.paused) {
      next.count = null;
      next.since = now;
    }
  }

  static void expire(Script script) {
    Volumes volumes = script.state().volumes();
    Long seconds = ClusterSettings.volumeLimitSeconds(script.state().settings());
    for (String key :
        seconds == null
            ? List.<String>of()
            : volumes.freshness().due(script.now().minusSeconds(seconds), EXPIRIES_AT_A_TIME)) {
      record(
          script,
          VolumeLimitChanged.Step.EXPIRED,
          volumes
              .require(key)
              .edit(
                  next -> {
                    next.trust(script.now());
                    next.state = VolumeLimit.State.EXPIRED;
                    next.ceiling = null;
                  }));
    }
  }

  static Outcome steer(Script script, VolumeCommand.SteerLimits command) {
    ClusterState state = script.state();
    String unknown =
        command.nodes().stream()
            .sorted()
            .filter(node -> state.inventory().find(Kind.NODE, node) == null)
            .findFirst()
            .orElse(null);
    if (unknown != null) {
      return NodeDecider.unknown(unknown);
    }
    List<VolumeLimit> limits =
        (command.nodes().isEmpty()
                ? state.volumes().all().stream()
                : command.nodes().stream()
                    .sorted()
                    .flatMap(node -> state.volumes().on(node).stream()))
            .filter(limit -> meets(state, limit, command))
            .toList();
    if (limits.isEmpty()) {
      return new Outcome.NotFound("No volume limit has those nodes, that driver and those labels.");
    }
    if (limits.size() > MAX_STEERED) {
      return Outcome.invalid(
          "nodeSelector",
          "selects " + limits.size() + " limits, and one command takes at most " + MAX_STEERED);
    }
    for (VolumeLimit limit : limits) {
      VolumeLimit after = limit.edit(next -> steer(command.verb(), next, script.now()));
      if (!after.equals(limit)) {
        record(script, stepOf(command.verb()), after);
      }
    }
    return new Outcome.LimitsSteered(limits.size(), script.events().size());
  }

  private static boolean meets(
      ClusterState state, VolumeLimit limit, VolumeCommand.SteerLimits command) {
    Node node = state.inventory().find(Kind.NODE, limit.node(), Node.class);
    return node != null
        && node.labels().entrySet().containsAll(command.nodeSelector().entrySet())
        && (command.driver() == null || command.driver().equals(limit.driver()));
  }

  private static VolumeLimitChanged.Step stepOf(VolumeCommand.SteerLimits.Verb verb) {
    return switch (verb) {
      case PAUSE -> VolumeLimitChanged.Step.PAUSED;
      case RESUME -> VolumeLimitChanged.Step.RESUMED;
      case RESTORE -> VolumeLimitChanged.Step.RESTORED;
      case ACCEPT -> VolumeLimitChanged.Step.ACCEPTED;
    };
  }

  private static void steer(
      VolumeCommand.SteerLimits.Verb verb, VolumeLimit.Editor next, Instant now) {
    switch (verb) {
      case PAUSE -> next.paused = true;
      case RESTORE -> restore(next, now);
      case RESUME -> resume(next, now);
      case ACCEPT -> {
        if (next.rollback != null) {
          VolumeLimit.Report accepted = next.rollback;
          next.report = accepted;
          next.rollback = null;
          next.hear(accepted.count(), now);
        }
      }
    }
  }

  /**
   * It pauses too, or the next report would undo it. What it replaces is not brought back by
   * resuming.
   */
  private static void restore(VolumeLimit.Editor next, Instant now) {
    next.since = Objects.equals(next.count, next.trusted) ? next.since : now;
    next.count = next.trusted;
    next.state = VolumeLimit.State.CURRENT;
    next.ceiling = null;
    next.withheld = null;
    next.paused = true;
  }

  private static void resume(VolumeLimit.Editor next, Instant now) {
    if (next.paused) {
      next.paused = false;
      next.freshAt = next.report == null ? null : now;
      if (next.report == null && next.declared == null) {
        // Its CSINode may have dropped the count meanwhile.
        next.withheld = null;
        declare(next, null, now);
      } else if (next.withheld != null) {
        next.hear(next.withheld, now);
      }
    }
  }
}
