package dev.shareledger.domain.allocation;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.claim.Usages;
import dev.shareledger.domain.device.DeviceId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The claims' usage, and on top of it the earmarks and what the command in hand is about to grant.
 */
final class Holdings {
  private final Claims claims;
  private final Usages assumed = new Usages();
  private final Usages earmarked = new Usages();
  private final Usages vacated = new Usages();
  private final Set<Long> vacatedGrants = new HashSet<>();

  private final Map<DeviceId, String> assumedTenants = new HashMap<>();

  Holdings(Claims claims) {
    this.claims = claims;
  }

  DeviceUsage of(DeviceId device, View view) {
    DeviceUsage held =
        view == View.IDLE
            ? DeviceUsage.NONE
            : claims.usageOf(device).plus(assumed.of(device)).minus(vacated.of(device));
    return view == View.HELD ? held : held.plus(earmarked.of(device));
  }

  /** The namespace that holds a device, {@link Tenant#SEVERAL}, or null if none does. */
  @Nullable String tenantOf(DeviceId device, View view) {
    if (view == View.IDLE) {
      return null;
    }
    String tenant = assumedTenants.get(device);
    for (Claim holder : claims.holdersOf(device)) {
      if (vacatedGrants.contains(holder.grant())) {
        continue;
      }
      if (tenant != null && !tenant.equals(holder.namespace())) {
        return Tenant.SEVERAL;
      }
      tenant = holder.namespace();
    }
    return tenant;
  }

  void assume(Share share, String namespace) {
    assumed.add(share.deviceId(), DeviceUsage.of(share));
    if (!share.adminAccess()) {
      assumedTenants.put(share.deviceId(), namespace);
    }
  }

  /** All that was assumed is taken back together. */
  void retract(Share share) {
    assumed.remove(share.deviceId(), DeviceUsage.of(share));
    assumedTenants.remove(share.deviceId());
  }

  /** Takes a claim's shares to be free, or no longer does. */
  void setVacated(Claim claim, boolean gone) {
    for (Share share : claim.charged()) {
      if (gone) {
        vacated.add(share.deviceId(), DeviceUsage.of(share));
      } else {
        vacated.remove(share.deviceId(), DeviceUsage.of(share));
      }
    }
    if (gone) {
      vacatedGrants.add(claim.grant());
    } else {
      vacatedGrants.remove(claim.grant());
    }
  }

  Usages earmarked() {
    return earmarked;
  }
}
