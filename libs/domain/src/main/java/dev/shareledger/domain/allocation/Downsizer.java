package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.device.RequestPolicy;
import dev.shareledger.domain.inventory.Visibility;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.RequestReport;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.domain.value.Sorted;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the largest versions of a request that would fit now, on its own. Each is proved by a
 * search. Its own budget is small, so where many nodes almost fit it may miss a larger one.
 */
final class Downsizer {
  private record Size(Map<String, Quantity> amounts, @Nullable Gap gap) {}

  // Groups are in no fixed order, so ties are broken by the amounts themselves.
  private static final Comparator<Size> LARGEST_FIRST =
      Comparator.comparing(Size::gap, Gap.NARROWEST_FIRST)
          .thenComparing(size -> size.amounts().values(), Downsizer::largerFirst)
          .thenComparing(size -> size.amounts().keySet().toString());
  private static final long STEPS = 10_000;
  private static final long STEPS_PER_NODE = 1_000;
  private static final int NODES = 16;
  private static final int LEAPS = 16;
  private static final int SIZES = 3;

  private final Demand demand;
  private final Supply supply;
  private final NodeOrder order;
  private long steps = STEPS;

  Downsizer(Demand demand, Supply supply, NodeOrder order) {
    this.demand = demand;
    this.supply = supply;
    this.order = order;
  }

  /** Null if it fits as it is, or if nothing smaller does. */
  RequestReport.@Nullable Largest largest(Way way, long fitting) {
    DeviceRequest request = way.request();
    if (fitting > 0 && nodeFor(way, request) != null) {
      return null;
    }
    int count = (int) Math.min(fitting, request.all() ? ClaimSpec.MAX_RESULTS : way.count() - 1);
    String countNode = null;
    while (count > 0
        && (countNode = nodeFor(way, request.sized(count, request.capacity()))) == null) {
      count--;
    }
    for (Size size : request.all() ? List.<Size>of() : sizes(way, countNode)) {
      String node = nodeFor(way, request.sized(request.count(), size.amounts()));
      if (node != null) {
        return new RequestReport.Largest(count, countNode, size.amounts(), node);
      }
    }
    return count == 0 ? null : new RequestReport.Largest(count, countNode, Map.of(), null);
  }

  private @Nullable String nodeFor(Way way, DeviceRequest request) {
    Demand alone = demand.alone(way, request);
    Candidates candidates = new Candidates(alone, order);
    String key = "";
    for (int tried = 0; tried < NODES && steps > 0; tried++) {
      key = candidates.within(LEAPS, key, Integer.MAX_VALUE);
      if (key == null) {
        return null;
      }
      NodeSearch search = new NodeSearch(candidates.nodeOf(key), alone, supply, STEPS_PER_NODE);
      boolean found = search.run() instanceof NodeSearch.Found;
      steps -= search.steps();
      if (found) {
        return candidates.nodeOf(key);
      }
      key += '\0';
    }
    return null;
  }

  /**
   * What the roomiest devices could give, largest first: those of each group, and the unlike ones
   * of a few likely nodes.
   */
  private List<Size> sizes(Way way, @Nullable String likelyNode) {
    List<Size> sizes = new ArrayList<>();
    SortedSet<String> keys = new TreeSet<>();
    for (Group group : way.prospects().selection().groups()) {
      Condition condition = group.condition();
      Map<String, Quantity> allowed =
          mayServe(way, group)
              ? cut(condition, way.request(), condition.left(DeviceUsage.NONE))
              : null;
      if (allowed != null) {
        for (Seat seat :
            group.crowdsOf(way.count()).nearest(left -> condition.gap(allowed, left), 1)) {
          sizes.add(sizeOf(way, cut(condition, way.request(), seat.left())));
        }
        if (way.count() > 1 && condition.local()) {
          keys.add(requireNonNull(group.keyFrom("", 1, List.of())));
        }
      }
    }
    Stream.concat(Stream.ofNullable(likelyNode), keys.stream().limit(SIZES).map(order::nodeOf))
        .forEach(node -> sizes.add(sizeOn(way, node)));
    return sizes.stream()
        .filter(
            size -> !size.amounts().isEmpty() && !size.amounts().equals(way.request().capacity()))
        .filter(size -> isReadable(way, size))
        .sorted(LARGEST_FIRST)
        .distinct()
        .limit(SIZES)
        .toList();
  }

  private static boolean isReadable(Way way, Size size) {
    Selection selection = way.prospects().selection();
    Visibility visibility = selection.criteria().visibility();
    return visibility.capacities() == null
        || size.amounts().keySet().stream()
            .allMatch(
                name ->
                    selection.groups().stream()
                        .anyMatch(
                            group -> visibility.showsCapacity(group.condition().driver(), name)));
  }

  private static boolean mayServe(Way way, Group group) {
    Fit quote = way.prospects().quoteOf(group);
    return !group.condition().starved()
        && (quote instanceof Fit.Grant || quote.equals(new Fit.Miss(Rule.POLICY)));
  }

  /** What all of a node's roomiest few can give. */
  private static Size sizeOn(Way way, String node) {
    List<Size> each =
        way.prospects().selection().membersOn(node).stream()
            .filter(member -> mayServe(way, member.group()))
            .map(member -> cut(member.standing().condition(), way.request(), member.left()))
            .filter(Objects::nonNull)
            .map(amounts -> sizeOf(way, amounts))
            .sorted(LARGEST_FIRST)
            .limit(way.count())
            .toList();
    Map<String, Quantity> common = new HashMap<>();
    each.forEach(
        size ->
            size.amounts().forEach((name, amount) -> common.merge(name, amount, Quantity::min)));
    return sizeOf(way, each.size() < way.count() ? null : common);
  }

  private static Size sizeOf(Way way, @Nullable Map<String, Quantity> amounts) {
    return amounts == null
        ? new Size(Map.of(), null)
        : new Size(Sorted.copyOf(amounts), widestCut(way.request().capacity(), amounts));
  }

  private static int largerFirst(Collection<Quantity> one, Collection<Quantity> other) {
    return Arrays.compare(other.toArray(Quantity[]::new), one.toArray(Quantity[]::new));
  }

  /**
   * The request's amounts, with those that do not fit cut to the largest valid size that does; null
   * if one has none.
   */
  private static @Nullable Map<String, Quantity> cut(
      Condition condition, DeviceRequest request, List<Quantity> left) {
    Map<String, Quantity> amounts = new HashMap<>(request.capacity());
    int index = 0;
    for (Map.Entry<String, Capacity> entry : condition.capacity().entrySet()) {
      Capacity capacity = entry.getValue();
      Quantity room = left.get(index++);
      Quantity charge =
          condition.charge(
              capacity, Condition.amountOf(request.capacity(), condition.driver(), entry.getKey()));
      if (charge == null || charge.exceeds(room)) {
        RequestPolicy policy = condition.divides() ? capacity.requestPolicy() : null;
        Quantity most = policy == null ? room : policy.roundDown(room);
        if (most == null || most.signum() <= 0) {
          return null;
        }
        // In the notation of the device's own total, and under the name that the request gave it.
        Quantity amount = capacity.value().withValue(most.value());
        String name = QualifiedNames.canonical(condition.driver(), entry.getKey());
        List<String> spellings =
            amounts.keySet().stream()
                .filter(each -> QualifiedNames.canonical(condition.driver(), each).equals(name))
                .toList();
        (spellings.isEmpty() ? List.of(entry.getKey()) : spellings)
            .forEach(each -> amounts.put(each, amount));
      }
    }
    return amounts;
  }

  private static @Nullable Gap widestCut(
      Map<String, Quantity> asked, Map<String, Quantity> offered) {
    return asked.entrySet().stream()
        .map(
            entry ->
                new Gap(
                    entry.getKey(),
                    entry.getValue(),
                    entry.getValue(),
                    requireNonNull(offered.get(entry.getKey()))))
        .filter(gap -> gap.shortBy().signum() > 0)
        .max(Gap::compareWidth)
        .orElse(null);
  }
}
