package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.request.DeviceRequest;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the cluster has for one request, leaving the claim's other requests aside. */
final class Prospects {
  private record Need(Group group, List<Quantity> amounts) {}

  private final DeviceRequest request;
  private final long classVersion;
  private final Selection selection;
  private final IdentityHashMap<Group, Fit> quotes = new IdentityHashMap<>();
  private final List<Need> fitting = new ArrayList<>();
  private final List<Need> failing = new ArrayList<>();

  Prospects(DeviceRequest request, long classVersion, Selection selection) {
    this.request = request;
    this.classVersion = classVersion;
    this.selection = selection;
    for (Group group : selection.groups()) {
      Fit quote = group.condition().quote(request.capacity());
      quotes.put(group, quote);
      if (quote instanceof Fit.Grant grant) {
        fitting.add(new Need(group, grant.amounts()));
      } else if (quote instanceof Fit.Failure) {
        failing.add(new Need(group, List.of()));
      }
    }
  }

  DeviceRequest request() {
    return request;
  }

  long classVersion() {
    return classVersion;
  }

  Selection selection() {
    return selection;
  }

  /** The verdict on those of a group's devices that have room. */
  Fit quoteOf(Group group) {
    return requireNonNull(quotes.get(group));
  }

  /** The next node that has a device that fits, and may have so many. It skips none that has. */
  @Nullable String fittingNodeFrom(String name, long devices) {
    // However they are spread over the groups, one group must have its part of them.
    return fitting.isEmpty()
        ? null
        : firstNode(fitting, name, (int) (devices - 1) / fitting.size() + 1);
  }

  /** The first node, from this name on, with a free device on which a selector fails. */
  @Nullable String failingNodeFrom(String name) {
    return firstNode(failing, name, 1);
  }

  private static @Nullable String firstNode(List<Need> needs, String from, int devices) {
    String first = null;
    for (Need need : needs) {
      first = earlier(first, need.group().nodeFrom(from, devices, need.amounts()));
    }
    return first;
  }

  static @Nullable String earlier(@Nullable String one, @Nullable String other) {
    return one == null || (other != null && other.compareTo(one) < 0) ? other : one;
  }
}
