package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.request.DeviceRequest;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the cluster has for one request, leaving its count and the claim's other requests aside. */
final class Prospects {
  private record Need(Group group, List<Quantity> amounts) {}

  private final Selection selection;
  private final boolean adminAccess;
  private final IdentityHashMap<Group, Fit> quotes = new IdentityHashMap<>(4);
  private final List<Need> fitting = new ArrayList<>();
  private final List<Need> failing = new ArrayList<>();
  private boolean fitsElsewhere;
  private boolean failsElsewhere;
  private boolean shareable;
  private boolean allSuit = true;

  Prospects(DeviceRequest request, Selection selection) {
    this.selection = selection;
    this.adminAccess = request.adminAccess();
    for (Group group : selection.groups()) {
      Condition condition = group.condition();
      Fit quote = condition.quote(request);
      quotes.put(group, quote);
      allSuit &= !request.all() || condition.suits(request.capacity());
      if (quote instanceof Fit.Grant grant
          && !condition.starved()
          && group.keyFrom("", 1, grant.amounts()) != null) {
        shareable |= condition.shareable();
        if (condition.local()) {
          fitting.add(new Need(group, grant.amounts()));
        } else {
          fitsElsewhere = true;
        }
      } else if (quote instanceof Fit.Failure && condition.local()) {
        failing.add(new Need(group, List.of()));
      } else {
        failsElsewhere |= quote instanceof Fit.Failure;
      }
    }
  }

  Selection selection() {
    return selection;
  }

  /** The verdict on those of a group's devices that have room. */
  Fit quoteOf(Group group) {
    return requireNonNull(quotes.get(group));
  }

  /** Whether a device fits that is one node's own. */
  boolean fitsLocally() {
    return !fitting.isEmpty();
  }

  long fittingOn(String node) {
    return selection.membersOn(node).stream()
        .filter(member -> member.standing().within(quoteOf(member.group())) instanceof Fit.Grant)
        .count();
  }

  /** Whether any device that fits could serve two requests. */
  boolean hasShareable() {
    return shareable;
  }

  /** The fewest devices that a request for all of them gets on any node. */
  int fewestOfAll() {
    return allSuit && !fitsElsewhere ? selection.fewestOnANode() : 1;
  }

  /** No node from this key up to the answer has so many devices that fit. */
  @Nullable String fittingKeyFrom(String key, int devices) {
    if (fitsElsewhere || fitting.isEmpty()) {
      return fitsElsewhere ? key : null;
    }
    // However they are spread over the groups, one group must have its part of them.
    int part = (devices - 1) / fitting.size() + 1;
    String first = firstKey(fitting, key, part);
    return first == null || part == devices || adminAccess
        ? first
        : earlier(firstKey(fitting, first, devices), selection.mixedKeyFrom(first));
  }

  /** No node from this key up to the answer reaches a free device on which a selector fails. */
  @Nullable String failingKeyFrom(String key) {
    return failsElsewhere ? key : firstKey(failing, key, 1);
  }

  private static @Nullable String firstKey(List<Need> needs, String from, int devices) {
    String first = null;
    for (Need need : needs) {
      first = earlier(first, need.group().keyFrom(from, devices, need.amounts()));
    }
    return first;
  }

  static @Nullable String earlier(@Nullable String one, @Nullable String other) {
    return one == null || (other != null && other.compareTo(one) < 0) ? other : one;
  }
}
