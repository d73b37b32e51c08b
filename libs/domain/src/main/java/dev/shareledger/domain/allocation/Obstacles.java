package dev.shareledger.domain.allocation;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.refusal.NearMiss;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.refusal.Shortfall;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names the claims that are in a request's way, and keeps them for the caller's answer. */
final class Obstacles {
  private static final int NAMED_HOLDERS = 3;
  private static final int LINGERING_TRIED = 64;

  private final Supply supply;
  private final Claims claims;
  private final Map<Long, Claim> named = new HashMap<>();

  Obstacles(DeviceIndex index) {
    this.supply = index.supply();
    this.claims = index.claims();
  }

  /** By the positions of their grants. */
  Map<Long, Claim> named() {
    return named;
  }

  /** Puts first, where there is one, a device that would do but for shares that linger on it. */
  List<Tally.Miss> withLingering(Way way, Tally tally, List<Tally.Miss> nearest) {
    Tally.Miss found =
        claims.lingering().stream()
            .limit(LINGERING_TRIED)
            .flatMap(claim -> claim.charged().stream())
            .map(share -> way.prospects().selection().memberOf(share.deviceId()))
            .filter(Objects::nonNull)
            .filter(member -> fitsWithoutLingering(way, member))
            .map(tally::missOf)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    return found == null
        ? nearest
        : Stream.concat(
                Stream.of(found),
                nearest.stream()
                    .filter(
                        miss -> !miss.member().offer().id().equals(found.member().offer().id())))
            .limit(Tally.NEAREST)
            .toList();
  }

  private boolean fitsWithoutLingering(Way way, Member member) {
    DeviceId device = member.offer().id();
    DeviceUsage usage = supply.holdings().of(device, View.NOW);
    for (Claim holder : claims.holdersOf(device)) {
      for (Share share : claims.lingers(holder) ? holder.charged() : List.<Share>of()) {
        usage = share.deviceId().equals(device) ? usage.minus(DeviceUsage.of(share)) : usage;
      }
    }
    return supply.standingOf(member.selected(), View.NOW, usage).fit(way.request())
        instanceof Fit.Grant;
  }

  NearMiss nearMissOf(Tally.Miss miss, @Nullable Shortfall gap) {
    Offer offer = miss.member().offer();
    return nearMissOf(offer, miss.rule(), miss.detail(), gap, holdersOf(miss));
  }

  NearMiss nearMissOf(
      Offer offer,
      Rule rule,
      @Nullable String detail,
      @Nullable Shortfall gap,
      Collection<Claim> holding) {
    List<Claim> lingering =
        claims.lingering().isEmpty()
            ? List.of()
            : holding.stream().filter(claims::lingers).toList();
    List<Claim> first =
        Stream.concat(lingering.stream(), holding.stream().filter(claim -> !claims.lingers(claim)))
            .limit(NAMED_HOLDERS)
            .toList();
    first.forEach(claim -> named.put(claim.grant(), claim));
    return new NearMiss(
        offer.node(),
        offer.id().driver(),
        offer.id().pool(),
        offer.id().device(),
        rule,
        detail,
        gap == null ? null : gap.capacity(),
        gap == null ? null : gap.requested(),
        gap == null ? null : gap.needed(),
        gap == null ? null : gap.available(),
        gap == null ? null : gap.shortBy(),
        holding.size(),
        first.stream().map(Claim::grant).toList(),
        lingering.size());
  }

  private Collection<Claim> holdersOf(Tally.Miss miss) {
    Draw draw = miss.draw();
    if (draw == null) {
      boolean inTheWay =
          Set.of(Rule.HELD, Rule.CAPACITY, Rule.TENANT, Rule.LOST).contains(miss.rule());
      return inTheWay ? claims.holdersOf(miss.member().offer().id()) : List.of();
    }
    SortedSet<Claim> drawing = new TreeSet<>(Comparator.comparingLong(Claim::grant));
    supply
        .counters()
        .takers(draw.set(), View.HELD)
        .forEach(
            (device, taken) -> {
              if (taken.containsKey(draw.counter())) {
                drawing.addAll(claims.holdersOf(device));
              }
            });
    return drawing;
  }
}
