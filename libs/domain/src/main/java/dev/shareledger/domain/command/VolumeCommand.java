package dev.shareledger.domain.command;

import dev.shareledger.domain.volume.Attachment;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Something asked about the volumes of nodes. A volume is a PersistentVolume's name, or else a
 * handle.
 */
public sealed interface VolumeCommand extends Command {
  /** One that a node's driver sends. */
  sealed interface OfDriver extends VolumeCommand {
    String node();

    String driver();
  }

  /** How many volumes the node can take now. */
  record ReportLimit(
      String node, String driver, long count, long sequence, @Nullable String driverVersion)
      implements OfDriver {}

  /** The driver could not find that out. */
  record ReportUnreadable(String node, String driver, String message) implements OfDriver {}

  /** Takes a slot, if there is one. */
  record Attach(String node, String driver, String volume) implements OfDriver {}

  /**
   * How attaching went.
   *
   * @param failure null if it succeeded
   */
  record ReportAttachment(
      String node,
      String driver,
      String volume,
      Attachment.@Nullable Failure failure,
      @Nullable String message)
      implements OfDriver {}

  /** Gives a slot back. */
  record Detach(String node, String driver, String volume) implements OfDriver {}

  /**
   * An operator's command on the limits that meet all of the filters.
   *
   * @param nodes empty for any
   */
  record SteerLimits(
      SteerLimits.Verb verb,
      Set<String> nodes,
      @Nullable String driver,
      Map<String, String> nodeSelector)
      implements VolumeCommand {
    /** {@code RESTORE} also pauses, and {@code ACCEPT} is for a driver's rollback. */
    public enum Verb {
      PAUSE,
      RESUME,
      RESTORE,
      ACCEPT;

      @Override
      public String toString() {
        return name().toLowerCase(Locale.ROOT);
      }
    }
  }

  /** The ledger's own: follows up on these nodes' CSINodes, pods and deletions. */
  record ReviewLimits(List<String> nodes) implements VolumeCommand {}

  /** The ledger's own: ends some of the limits that have not been reported in time. */
  record ExpireLimits() implements VolumeCommand {}
}
