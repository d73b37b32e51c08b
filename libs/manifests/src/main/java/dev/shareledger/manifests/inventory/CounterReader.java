package dev.shareledger.manifests.inventory;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.device.CounterSet;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads the counters of one slice: those that it shares, and what its devices take.
 *
 * <p>Only Kubernetes 1.34 had both in one slice. Such a slice has that version's limits, and its
 * devices can name only its own counters.
 */
final class CounterReader {
  private static final int MAX_COUNTERS = 32;
  private static final int MAX_SETS = 8;
  private static final int MAX_CONSUMPTIONS = 2;
  private static final int MAX_CONSUMED_IN_MIXED_SLICE = 1024;
  private static final Shape SET = Shape.of("name", "counters");
  private static final Shape CONSUMPTION = Shape.of("counterSet", "counters");
  private static final Shape COUNTER = Shape.of("value");

  private final Field spec;
  private final boolean mixed;
  private final List<CounterSet> shared;
  private int consumed;

  CounterReader(Field spec) {
    this.spec = spec;
    this.mixed = spec.get("sharedCounters").isSet() && spec.get("devices").isSet();
    Field list = spec.get("sharedCounters");
    this.shared = sets(list, list.objects(mixed ? MAX_COUNTERS : MAX_SETS), SET, "name");
  }

  boolean isMixed() {
    return mixed;
  }

  List<CounterSet> shared() {
    return shared;
  }

  List<CounterSet> consumedBy(Field device) {
    Field list = device.get("consumesCounters");
    List<Field> items = list.objects(mixed ? MAX_COUNTERS : MAX_CONSUMPTIONS);
    List<CounterSet> sets = sets(list, items, CONSUMPTION, "counterSet");
    // If the slice's own sets could not be read, that fault stands for these.
    for (int i = 0; mixed && !shared.isEmpty() && i < sets.size(); i++) {
      checkReferences(items.get(i), sets.get(i));
    }
    consumed += count(sets);
    return sets;
  }

  /** To be called after the last device. */
  void checkTotal() {
    if (mixed && consumed > MAX_CONSUMED_IN_MIXED_SLICE) {
      spec.get("devices").tolerance().reject(tooMany(consumed, MAX_CONSUMED_IN_MIXED_SLICE));
    }
  }

  private List<CounterSet> sets(Field list, List<Field> items, Shape shape, String nameField) {
    List<CounterSet> sets = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Field item : items) {
      String name = NameForm.DNS_LABEL.unique(shape.check(item).get(nameField), names, "set");
      sets.add(new CounterSet(name, counters(item.get("counters"))));
    }
    if (mixed && count(sets) > MAX_COUNTERS) {
      list.tolerance().reject(tooMany(count(sets), MAX_COUNTERS));
    }
    return sets;
  }

  private static Map<String, Quantity> counters(Field map) {
    Map<String, Quantity> counters = new HashMap<>();
    if (!map.isSet()) {
      map.reject("must have at least one counter");
      return counters;
    }
    for (Field entry : map.entries(MAX_COUNTERS)) {
      String name = NameForm.DNS_LABEL.key(entry);
      Quantity amount =
          entry.requireObject() ? COUNTER.check(entry).get("value").requiredAmount() : null;
      counters.put(name, requireNonNullElse(amount, Quantity.ZERO));
    }
    return counters;
  }

  private void checkReferences(Field item, CounterSet taken) {
    CounterSet set =
        shared.stream().filter(each -> each.name().equals(taken.name())).findAny().orElse(null);
    if (set == null) {
      item.get("counterSet")
          .reject(Excerpt.quoted(taken.name()) + " is not among this slice's sharedCounters");
      return;
    }
    for (String counter : taken.counters().keySet()) {
      if (!set.counters().isEmpty() && !set.counters().containsKey(counter)) {
        item.get("counters")
            .reject(Excerpt.quoted(counter) + " is not a counter of " + Excerpt.quoted(set.name()));
      }
    }
  }

  private static int count(List<CounterSet> sets) {
    return sets.stream().mapToInt(set -> set.counters().size()).sum();
  }

  private static String tooMany(int count, int max) {
    return "has "
        + count
        + " counters in all; the limit is "
        + max
        + " in a slice with both sharedCounters and devices";
  }
}
