package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.claim.Usages;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.NearMiss;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.RequestReport;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.refusal.Shortfall;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.domain.share.Size;
import dev.shareledger.domain.value.Sorted;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sizes shares again on the devices that they have, under the policies that those have now. Each
 * counts the growth of those before it. It serves one decision.
 */
public final class Resizer {
  /** One of the two is null. */
  public record Result(@Nullable Size size, Placement.@Nullable Denied denied) {}

  private final DeviceIndex index;
  private final Sieve sieve;
  private final Usages grown = new Usages();

  public Resizer(DeviceIndex index, SelectorEngine selectors) {
    this.index = index;
    this.sieve = new Sieve(selectors);
  }

  /** Capacities that are not named stay as they are. */
  public Result resize(Share share, DeviceRequest request, Map<String, Quantity> amounts) {
    Offer offer = index.offerOf(share.deviceId());
    if (offer == null || !offer.pool().isUsable() || !offer.device().allowMultipleAllocations()) {
      String message =
          "Device " + share.deviceId() + " is no longer offered as shareable by a complete pool.";
      return new Result(
          null,
          new Placement.Denied(
              0, Refusal.of(Reason.NOT_RESIZABLE, message, share.request(), Rule.POOL)));
    }
    Supply supply = index.supply();
    Selected selected = supply.overlays().dress(offer, null, sieve, false);
    DeviceUsage usage = supply.holdings().of(offer.id(), View.NOW).plus(grown.of(offer.id()));
    Map<String, Quantity> granted = new HashMap<>(share.granted());
    Map<String, Quantity> growth = new HashMap<>();
    for (Map.Entry<String, Quantity> wanted : Sorted.copyOf(amounts).entrySet()) {
      Capacity capacity = QualifiedNames.find(selected.capacity(), share.driver(), wanted.getKey());
      if (capacity == null) {
        return deny(
            share, offer, Rule.UNKNOWN_CAPACITY, "it has no capacity " + wanted.getKey(), null);
      }
      Quantity needed = capacity.charge(wanted.getValue());
      if (needed == null) {
        Quantity largest = requireNonNull(requireNonNull(capacity.requestPolicy()).largest());
        return deny(
            share,
            offer,
            Rule.POLICY,
            "its policy allows at most " + largest + " of " + wanted.getKey(),
            new Gap(wanted.getKey(), wanted.getValue(), wanted.getValue(), largest));
      }
      String name = QualifiedNames.spelling(granted, share.driver(), wanted.getKey());
      Quantity old = requireNonNullElse(granted.put(name, needed), Quantity.ZERO);
      Quantity most = capacity.value().minus(usage.of(share.driver(), name)).plus(old);
      if (needed.exceeds(old) && needed.exceeds(most)) {
        return deny(
            share,
            offer,
            Rule.CAPACITY,
            "there is room for " + most.max(old) + " of " + name + ", and " + needed + " is needed",
            new Gap(name, wanted.getValue(), needed, most));
      }
      growth.put(name, needed.minus(old).max(Quantity.ZERO));
    }
    if (growth.values().stream().anyMatch(amount -> !amount.isZero())) {
      Result barred = barred(share, request, selected, usage);
      if (barred != null) {
        return barred;
      }
      grown.add(offer.id(), DeviceUsage.of(share.sized(new Size(Map.of(), growth, 0))));
    }
    return new Result(
        new Size(
            QualifiedNames.overlaid(share.requested(), share.driver(), amounts),
            granted,
            offer.sliceVersion()),
        null);
  }

  /** Why a share may not grow on its device although there is room, or null. */
  private @Nullable Result barred(
      Share share, DeviceRequest request, Selected selected, DeviceUsage usage) {
    Offer offer = selected.offer();
    Condition condition = index.supply().standingOf(selected, View.NOW).condition();
    Taint taint = condition.untolerated(request);
    if (taint != null) {
      return deny(share, offer, Rule.TAINT, "it has the taint " + taint.label(), null);
    } else if (usage.wholeHolders() > 0) {
      return deny(share, offer, Rule.HELD, "it is held or kept whole for another claim", null);
    }
    return Tenant.SEVERAL.equals(condition.tenant())
        ? deny(share, offer, Rule.TENANT, "it is to serve one tenant, and still has several", null)
        : null;
  }

  private Result deny(Share share, Offer offer, Rule rule, String why, @Nullable Gap gap) {
    DeviceId id = offer.id();
    Shortfall shortfall =
        gap == null
            ? null
            : new Shortfall(
                offer.node(),
                id.driver(),
                id.pool(),
                id.device(),
                gap.capacity(),
                gap.requested(),
                gap.needed(),
                gap.available().max(Quantity.ZERO),
                gap.shortBy());
    Obstacles obstacles = new Obstacles(index);
    boolean crowded = rule == Rule.CAPACITY || rule == Rule.HELD;
    List<Claim> others =
        index.claims().holdersOf(id).stream()
            .filter(claim -> crowded && !claim.shares().contains(share))
            .toList();
    List<NearMiss> misses = List.of(obstacles.nearMissOf(offer, rule, null, shortfall, others));
    Map<String, Long> rejected = Map.of(rule.toString(), 1L);
    String message =
        "Share "
            + share.id()
            + " cannot have that size on device "
            + id
            + ": "
            + why
            + "."
            + Refusals.lingering(misses)
            + (crowded ? " A migration may find room elsewhere." : "");
    Refusal refusal =
        new Refusal(
            Reason.NO_FIT,
            message,
            share.request(),
            rule,
            offer.node(),
            1L,
            0L,
            rejected,
            shortfall,
            List.of(
                new RequestReport(
                    share.request(), share.deviceClass(), 1L, 0, rejected, misses, null)),
            null);
    return new Result(null, new Placement.Denied(0, refusal, obstacles.named()));
  }
}
