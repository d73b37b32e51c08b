package dev.shareledger.ledger.verify;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.event.AttachmentChanged;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.VolumeEvent;
import dev.shareledger.domain.volume.VolumeLimit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The volumes that are attached to each node, counted from the attachments themselves. */
final class SlotAccounts {
  private final Map<String, Set<String>> attached = new HashMap<>();
  private final Map<String, VolumeLimit> limits = new HashMap<>();

  static boolean isGrant(Event event) {
    return event instanceof AttachmentChanged changed
        && changed.step() == AttachmentChanged.Step.GRANTED;
  }

  /**
   * Returns why the limit that stood before this event could not bear what it grants; null if it
   * could.
   */
  @Nullable String take(VolumeEvent event) {
    String key = event.limit().node() + "/" + event.limit().driver();
    boolean forgotten = event.forgetsLimit();
    VolumeLimit before = forgotten ? limits.remove(key) : limits.put(key, event.limit());
    if (!(event instanceof AttachmentChanged changed) || changed.refusal() != null) {
      return null;
    }
    Set<String> handles = attached.computeIfAbsent(key, unused -> new HashSet<>());
    if (!changed.holds()) {
      handles.remove(changed.attachment().handle());
    } else if (handles.add(changed.attachment().handle()) && before != null) {
      long most =
          before.state() == VolumeLimit.State.EXPIRED
              ? 0
              : Math.min(
                  requireNonNullElse(before.count(), Long.MAX_VALUE),
                  requireNonNullElse(before.ceiling(), Long.MAX_VALUE));
      return handles.size() <= most
          ? null
          : "Volume "
              + changed.attachment().volume()
              + " was given a slot of "
              + key
              + ", which brought it to "
              + handles.size()
              + " of "
              + most
              + ".";
    }
    return null;
  }
}
