package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.allocation.DeviceIndex;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.claim.Course;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.event.AllocationEnded;
import dev.shareledger.domain.event.AllocationEvent;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.quota.Accounts;
import dev.shareledger.domain.quota.Bill;
import dev.shareledger.domain.share.EndCause;
import dev.shareledger.domain.value.Stamp;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Files allocations, and tells the index, the quotas and the chores what follows. */
final class GrantBook {
  private final Inventory inventory;
  private final Claims claims;
  private final Accounts accounts;
  private final DeviceIndex index;
  private final Chores chores;
  private final Upkeep upkeep;

  GrantBook(
      Inventory inventory,
      Claims claims,
      Accounts accounts,
      DeviceIndex index,
      Chores chores,
      Upkeep upkeep) {
    this.inventory = inventory;
    this.claims = claims;
    this.accounts = accounts;
    this.index = index;
    this.chores = chores;
    this.upkeep = upkeep;
  }

  void add(Claim claim) {
    replace(null, claim);
    upkeep.granted(claim);
  }

  /** A new claim takes the place of one that was kept under its name only to be read. */
  void nameTaken(String namespace, String name) {
    Claim old = claims.findEnded(namespace, name);
    if (old != null) {
      Course.Ending ending = requireNonNull(old.course().ending());
      replace(
          old,
          old.changed(
              old.course()
                  .withEnding(
                      new Course.Ending(ending.cause(), ending.detail(), ending.at(), null)),
              old.version()));
    }
  }

  void apply(AllocationEvent event, Stamp stamp) {
    Claim before = find(event);
    if (before == null) {
      throw new IllegalStateException(
          "cannot "
              + (event instanceof ShareReleased ? "release" : "change")
              + " claim "
              + Claims.key(event.namespace(), event.claim())
              + ": it is not allocated");
    }
    ClusterState.requireSameUid(event, event.uid(), before.uid());
    boolean allAtOnce = event instanceof ShareReleased released && released.cause() == null;
    replace(before, allAtOnce ? null : event.after(before, stamp));
    if (event instanceof AllocationEnded ended && ended.cause() == EndCause.MIGRATED) {
      Claim target = requireNonNull(claims.targetOf(before), "a migration has a target");
      replace(
          target, target.changed(target.course().succeeding(before.course()), stamp.position()));
    }
  }

  private @Nullable Claim find(AllocationEvent event) {
    if (event instanceof ShareReleased released) {
      return released.cause() == null
          ? claims.find(event.namespace(), event.claim())
          : claims.findShare(released.shares().get(0).id());
    }
    return claims.findGrant(((AllocationEvent.OfGrant) event).grant());
  }

  private void replace(@Nullable Claim before, @Nullable Claim after) {
    List<Share> old = before == null ? List.of() : before.charged();
    List<Share> now = after == null ? List.of() : after.charged();
    if (before != null) {
      claims.remove(before);
      accounts.refund(before.namespace(), billOf(before, old));
    }
    if (after != null && !isOver(after)) {
      claims.add(after);
      accounts.charge(after.namespace(), billOf(after, now));
    }
    if (old.equals(now)) {
      return;
    }
    index.usageChanged(before == null ? now : old);
    if (before != null) {
      old.forEach(share -> chores.freed(share.deviceId()));
      if (!inventory.allIn(Kind.RESOURCE_QUOTA, before.namespace()).isEmpty()) {
        chores.refunded(before.namespace());
      }
      upkeep.emptied(before.node());
    }
  }

  private static boolean isOver(Claim claim) {
    Course.Ending ending = claim.course().ending();
    return ending != null && ending.keptUntil() == null && claim.held().isEmpty();
  }

  private static Bill billOf(Claim claim, List<Share> charged) {
    Bill bill = QuotaCheck.billOf(charged);
    if (claim.stands()) {
      bill.add(Bill.of(claim.spec()));
    }
    return bill;
  }
}
