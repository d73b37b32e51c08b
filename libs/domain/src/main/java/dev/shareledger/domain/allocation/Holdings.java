package dev.shareledger.domain.allocation;

import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.claim.Usages;
import dev.shareledger.domain.device.DeviceId;

/**
 * The claims' usage, and on top of it the earmarks and what the command in hand is about to grant.
 */
final class Holdings {
  private final Claims claims;
  private final Usages assumed = new Usages();
  private final Usages earmarked = new Usages();

  Holdings(Claims claims) {
    this.claims = claims;
  }

  DeviceUsage of(DeviceId device, View view) {
    DeviceUsage held =
        view == View.IDLE ? DeviceUsage.NONE : claims.usageOf(device).plus(assumed.of(device));
    return view == View.HELD ? held : held.plus(earmarked.of(device));
  }

  Usages assumed() {
    return assumed;
  }

  Usages earmarked() {
    return earmarked;
  }
}
