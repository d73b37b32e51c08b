package dev.shareledger.domain.cluster;

import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.inventory.ResourceQuota;
import dev.shareledger.domain.quota.QuotaKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the answer to an apply says about something that was kept, but is of no use yet. */
public final class Caveats {
  public static final String PENDING = "it holds nothing until it is allocated";

  private Caveats() {}

  public static String missingNode(String node) {
    return "its devices cannot be allocated until Node " + node + " is applied";
  }

  /** Of an adopted claim. Null if all of its devices were published. */
  public static @Nullable String missingDevice(List<Share> shares) {
    return shares.stream()
        .filter(share -> share.policyVersion() == Share.UNKNOWN_VERSION)
        .findFirst()
        .map(share -> "no slice offers its device " + share.deviceId() + " yet")
        .orElse(null);
  }

  /** Null if every key of the quota counts claims or pods. */
  public static @Nullable String idleKeys(ResourceQuota quota) {
    List<String> idle =
        quota.hard().keySet().stream().filter(key -> QuotaKey.parse(key) == null).toList();
    return idle.isEmpty()
        ? null
        : "these keys count no claim or pod, and limit nothing here: " + String.join(", ", idle);
  }
}
