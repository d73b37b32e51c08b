package dev.shareledger.audit.capacity;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.audit.query.Reading;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.DeviceTaintRule;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.store.view.DeviceTotals;
import dev.shareledger.web.problem.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What classes and DeviceTaintRules add to devices at a query's moment: reserves and taints. */
final class Overlays {
  private static final String OBJECTS =
      """
      select kind, name, facts from views.objects_at(:view, 'DeviceTaintRule', :at)
      union all
      select kind, name, facts from views.objects_at(:view, 'DeviceClass', :at) classes
      where facts -> 'reserve' is not null or name in (
        select facts #>> '{deviceSelector,deviceClassName}' from views.objects_at(:view, 'DeviceTaintRule', :at))
      order by kind, name
      """;
  private static final String ANY_POOL = "";

  private record Reserve(Membership devices, Map<String, Quantity> amounts) {}

  private record Tainting(DeviceTaintRule.Selector selector, Membership devices, Slot.Mark mark) {}

  private final List<Reserve> reserves = new ArrayList<>();
  private final Map<String, List<Tainting>> rulesByPool = new HashMap<>();
  private boolean runsSelectors;

  Overlays(Reading reading, SelectorEngine engine) {
    Map<String, DeviceClass> classes = new HashMap<>();
    reading
        .sql()
        .sql(OBJECTS)
        .param("view", reading.view().id())
        .param("at", reading.moment())
        .query(
            row -> {
              if (row.getString(1).equals(Kind.DEVICE_CLASS.toString())) {
                classes.put(
                    row.getString(2),
                    LedgerJson.MAPPER.readValue(row.getString(3), DeviceClass.class));
              } else {
                add(
                    LedgerJson.MAPPER.readValue(row.getString(3), DeviceTaintRule.class),
                    classes,
                    engine);
              }
            });
    for (DeviceClass each : classes.values()) {
      if (!each.reserve().isEmpty()) {
        reserves.add(
            new Reserve(new Membership(each.name(), each.selectors(), engine), each.reserve()));
        runsSelectors = true;
      }
    }
  }

  private void add(DeviceTaintRule rule, Map<String, DeviceClass> classes, SelectorEngine engine) {
    DeviceTaintRule.Selector selector = rule.deviceSelector();
    if (selector == null) {
      return;
    }
    List<String> selectors = new ArrayList<>(selector.selectors());
    if (selector.deviceClassName() != null) {
      DeviceClass named = classes.get(selector.deviceClassName());
      if (named == null) {
        return;
      }
      selectors.addAll(0, named.selectors());
    }
    runsSelectors |= !selectors.isEmpty();
    rulesByPool
        .computeIfAbsent(requireNonNullElse(selector.pool(), ANY_POOL), unused -> new ArrayList<>())
        .add(
            new Tainting(
                selector,
                new Membership("DeviceTaintRule", rule.name(), selectors, engine),
                Slot.Mark.of(rule.taint(), rule.name())));
  }

  /** Whether the devices that it is asked about must come with their attributes. */
  boolean runsSelectors() {
    return runsSelectors;
  }

  /** The slice's own, and then those of rules. */
  List<Slot.Mark> taints(DeviceId id, DeviceTotals totals, @Nullable Device described) {
    List<Slot.Mark> marks = new ArrayList<>(0);
    totals.taints().forEach(taint -> marks.add(Slot.Mark.of(taint, null)));
    for (String pool : List.of(ANY_POOL, id.pool())) {
      for (Tainting rule : rulesByPool.getOrDefault(pool, List.of())) {
        if (rule.selector().names(id)
            && (described == null || includes(rule.devices(), id, described))) {
          marks.add(rule.mark());
        }
      }
    }
    return marks;
  }

  /** For each capacity, the largest among the classes that select the device. */
  Map<String, Quantity> reserve(DeviceId id, @Nullable Device described) {
    if (reserves.isEmpty()) {
      return Map.of();
    }
    Map<String, Quantity> largest = new HashMap<>(2);
    for (Reserve reserve : reserves) {
      if (includes(reserve.devices(), id, requireNonNull(described))) {
        reserve
            .amounts()
            .forEach(
                (name, amount) ->
                    largest.merge(
                        QualifiedNames.canonical(id.driver(), name), amount, Quantity::max));
      }
    }
    return largest;
  }

  /** Without a reserve or a taint, the figures would promise too much. */
  private static boolean includes(Membership devices, DeviceId id, Device described) {
    boolean included = devices.includes(id.driver(), described);
    String problem = devices.problem();
    if (problem != null) {
      throw Problem.invalid("node", problem);
    }
    return included;
  }
}
