package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.allocation.Resizer;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.event.ShareChanged;
import dev.shareledger.domain.inventory.ClassPolicy;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Visibility;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.quota.Bill;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.share.Life;
import dev.shareledger.domain.share.Resize;
import dev.shareledger.domain.share.ShareState;
import dev.shareledger.domain.share.Size;
import dev.shareledger.domain.share.Step;
import dev.shareledger.domain.value.FieldError;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides a resize in place: all of the shares that it names are given their new size, or none. */
final class ResizeDecider {
  private final Script script;
  private final ClusterState state;
  private final Resizing asked;
  private final Claim claim;
  private final List<Share> named;

  ResizeDecider(Script script, Claim claim, Map<String, Map<String, Quantity>> requests) {
    this.script = script;
    this.state = script.state();
    this.asked = new Resizing(state, claim, requests, false);
    this.claim = claim;
    this.named =
        claim.shares().stream().filter(share -> !asked.amountsFor(share).isEmpty()).toList();
  }

  Decision decide(SelectorEngine selectors) {
    List<FieldError> errors = asked.errors();
    if (!errors.isEmpty()) {
      return InventoryDecider.invalid(errors);
    }
    Refusal underWay = asked.underWay();
    if (underWay != null) {
      return isRepeat()
          ? Decision.unchanged(new Outcome.ClaimStands(claim, null, true))
          : asked.refuse(underWay);
    }
    Refusal inUse = asked.inUse();
    if (inUse != null) {
      return asked.refuse(inUse);
    }
    Resizer resizer = new Resizer(state.index(), selectors);
    Map<Share, Size> sizes = new LinkedHashMap<>();
    for (Share share : named) {
      Refusal fixed = fixed(share);
      if (fixed != null) {
        return asked.refuse(fixed);
      }
      Resizer.Result result =
          resizer.resize(
              share,
              requireNonNull(claim.spec().request(share.request())),
              asked.amountsFor(share));
      if (result.size() == null) {
        return asked.refuse(requireNonNull(result.denied()));
      }
      sizes.put(share, result.size());
    }
    Refusal barred = growthBarred(sizes);
    return barred == null ? resize(sizes) : asked.refuse(barred);
  }

  private boolean isRepeat() {
    return state.claims().targetOf(claim) == null
        && named.stream()
            .allMatch(
                share -> {
                  Life life = claim.lifeOf(share);
                  Resize resize = life.resizing();
                  Map<String, Quantity> requested =
                      resize == null ? share.requested() : resize.size().requested();
                  return (resize != null || life.resize() == null)
                      && requested.equals(
                          QualifiedNames.overlaid(
                              requested, share.driver(), asked.amountsFor(share)));
                });
  }

  private @Nullable Refusal fixed(Share share) {
    Visibility visibility = state.inventory().policyOf(share.deviceClass()).visibility();
    for (String name : asked.amountsFor(share).keySet()) {
      String spelt = QualifiedNames.spelling(share.granted(), share.driver(), name);
      if (!visibility.showsCapacity(share.driver(), name)
          || share.termsOrNone().hidden().contains(spelt)) {
        return Access.hidden(share.request(), share.deviceClass(), "capacity " + name);
      }
    }
    ShareState now = claim.lifeOf(share).state();
    String why =
        !share.shared() || share.adminAccess()
            ? "is not a part of a shared device"
            : now == ShareState.UNKNOWN || now == ShareState.FAILED ? "is " + now : null;
    return why == null
        ? null
        : Refusal.of(
            Reason.NOT_RESIZABLE,
            "Share " + share.id() + " " + why + ", so it cannot be resized in place.");
  }

  /** Growing is a grant, and needs all that a grant needs. Shrinking is always allowed. */
  private @Nullable Refusal growthBarred(Map<Share, Size> sizes) {
    List<Share> before = List.copyOf(sizes.keySet());
    List<Share> after =
        before.stream()
            .map(share -> share.atMost(new Resize(requireNonNull(sizes.get(share)), null)))
            .toList();
    Bill growth = QuotaCheck.billOf(after);
    growth.subtract(QuotaCheck.billOf(before));
    if (growth.isEmpty()) {
      return null;
    }
    for (Share share : before) {
      ClassPolicy policy = state.inventory().policyOf(share.deviceClass());
      if (state.inventory().find(Kind.DEVICE_CLASS, share.deviceClass()) == null
          || !policy.admits(claim.namespace())
          || !Granting.tenant(state, claim.namespace()).mayShare(policy)) {
        return Refusal.of(
            Reason.NOT_ALLOWED,
            "Namespace "
                + claim.namespace()
                + " may no longer have parts of devices of class \""
                + share.deviceClass()
                + "\", so its shares can only shrink.",
            share.request(),
            Rule.CLASS);
      }
    }
    Refusal frozen = FreezeDecider.refusal(state, claim.namespace());
    return frozen != null ? frozen : new QuotaCheck(state).admit(claim.namespace(), growth);
  }

  private Decision resize(Map<Share, Size> sizes) {
    List<ShareChanged.Change> atOnce = new ArrayList<>();
    List<ShareChanged.Change> later = new ArrayList<>();
    sizes.forEach(
        (share, size) -> {
          Life life = claim.lifeOf(share);
          if (size.granted().equals(share.granted())) {
            if (!size.requested().equals(share.requested())) {
              atOnce.add(ShareChanged.Change.of(share.sized(size), life));
            }
          } else if (Endings.mayBeHeld(state, claim, share)) {
            later.add(
                ShareChanged.Change.of(
                    share,
                    life.edit(
                        next -> {
                          next.generation++;
                          next.message = null;
                          next.resize = new Resize(size, asked.deadline(script.now()));
                        })));
          } else {
            atOnce.add(
                ShareChanged.Change.of(share.sized(size), life.edit(next -> next.generation++)));
          }
        });
    Claim after =
        atOnce.isEmpty()
            ? claim
            : script.record(claim, ShareChanged.of(Step.RESIZED, claim, atOnce));
    after =
        later.isEmpty()
            ? after
            : script.record(after, ShareChanged.of(Step.RESIZING, after, later));
    return script.decision(new Outcome.ClaimStands(after, null, !later.isEmpty()));
  }
}
