package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.inventory.DeviceTaintRule;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Stored;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the taints on a device that is held, with where each comes from. It serves one decision.
 */
public final class Marks {
  /**
   * One taint.
   *
   * @param rule null if it is the slice's own
   * @param version of that rule or slice
   */
  public record Mark(Taint taint, Instant since, @Nullable String rule, long version) {}

  private final DeviceIndex index;
  private final Sieve sieve;

  public Marks(DeviceIndex index, SelectorEngine selectors) {
    this.index = index;
    this.sieve = new Sieve(selectors);
  }

  /** Those with the effect NoExecute. */
  public List<Mark> evicting(DeviceId device) {
    return on(device, Taint::evicts, null);
  }

  /** Those with the effect None, as if they were added now. */
  public List<Mark> informing(DeviceId device, Instant now) {
    return on(device, taint -> !taint.repels(), now);
  }

  private List<Mark> on(DeviceId device, Predicate<Taint> wanted, @Nullable Instant now) {
    Offer offer = index.offerOf(device);
    if (offer == null) {
      return List.of();
    }
    Supply supply = index.supply();
    List<Mark> marks = new ArrayList<>(0);
    for (Taint taint : offer.device().taints()) {
      if (wanted.test(taint)) {
        marks.add(markOf(taint, null, offer.sliceVersion(), now, offer.pool().createdAt()));
      }
    }
    for (DeviceTaintRule rule : supply.overlays().rulesOn(offer, wanted, sieve)) {
      Stored<?> stored =
          requireNonNull(supply.inventory().find(Kind.DEVICE_TAINT_RULE, rule.name()));
      marks.add(markOf(rule.taint(), rule.name(), stored.version(), now, stored.createdAt()));
    }
    return marks;
  }

  /** The last time is for a taint from before the ledger gave each one its time. */
  private static Mark markOf(
      Taint taint, @Nullable String rule, long version, @Nullable Instant now, Instant created) {
    return new Mark(
        taint, now != null ? now : requireNonNullElse(taint.timeAdded(), created), rule, version);
  }
}
