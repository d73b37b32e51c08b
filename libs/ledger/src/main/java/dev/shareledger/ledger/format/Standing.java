package dev.shareledger.ledger.format;

import dev.shareledger.domain.share.DeviceStatus;
import dev.shareledger.domain.share.Life;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What had become of a share by some moment.
 *
 * @param ending null while its allocation stands, or if that was deleted and freed in one step
 */
public record Standing(Life life, DeviceStatus status, @Nullable Ending ending) {
  public static final Standing FRESH = new Standing(Life.FRESH, DeviceStatus.NONE, null);

  /** As the audit API and a replay both show it, without the members that have no value. */
  public Map<String, Object> members() {
    boolean unheard = life.lostAt() != null && status.health() != null;
    Map<String, Object> members = new LinkedHashMap<>();
    put(members, "state", life.state());
    put(members, "freed", (life.freed() && life.failedForGood()) ? true : null);
    put(members, "limits", life.limits());
    put(members, "resize", life.resize() == null ? null : life.resize().size());
    put(members, "message", life.message());
    put(members, "flags", life.flags().isEmpty() ? null : life.flags());
    put(members, "health", unheard ? DeviceStatus.Health.UNKNOWN : status.health());
    put(members, "healthMessage", unheard ? null : status.healthMessage());
    put(members, "ending", ending);
    return members;
  }

  private static void put(Map<String, Object> members, String name, @Nullable Object value) {
    if (value != null) {
      members.put(name, value);
    }
  }
}
