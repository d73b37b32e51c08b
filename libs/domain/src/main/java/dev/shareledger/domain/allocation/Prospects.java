package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.allocation.Selection.Group;
import dev.shareledger.domain.claim.DeviceRequest;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the cluster has for one request, leaving the claim's other requests aside. */
final class Prospects {
  private final DeviceRequest request;
  private final long classVersion;
  private final Selection selection;
  private final IdentityHashMap<Group, Fit> fits = new IdentityHashMap<>();
  private final List<Group> fitting = new ArrayList<>();
  private final List<Group> failing = new ArrayList<>();

  Prospects(DeviceRequest request, long classVersion, Selection selection) {
    this.request = request;
    this.classVersion = classVersion;
    this.selection = selection;
    for (Group group : selection.groups()) {
      Fit fit = group.condition().fit(request.capacity());
      fits.put(group, fit);
      if (fit instanceof Fit.Grant) {
        fitting.add(group);
      } else if (fit instanceof Fit.Failure) {
        failing.add(group);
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

  Fit fitOf(Group group) {
    return requireNonNull(fits.get(group));
  }

  /** The first node, from this name on, with a device that fits. */
  @Nullable String fittingNodeFrom(String name) {
    return firstNode(fitting, name);
  }

  /** The first node, from this name on, with a free device on which a selector fails. */
  @Nullable String failingNodeFrom(String name) {
    return firstNode(failing, name);
  }

  private static @Nullable String firstNode(List<Group> groups, String from) {
    String first = null;
    for (Group group : groups) {
      first = earlier(first, group.nodeFrom(from));
    }
    return first;
  }

  static @Nullable String earlier(@Nullable String one, @Nullable String other) {
    return one == null || (other != null && other.compareTo(one) < 0) ? other : one;
  }
}
