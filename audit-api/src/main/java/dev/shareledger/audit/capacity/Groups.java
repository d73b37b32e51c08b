package dev.shareledger.audit.capacity;

import static java.util.Objects.requireNonNull;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.value.Page;
import dev.shareledger.web.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Puts the fleet's devices into the rows of one page. */
final class Groups {
  // Each class is tried on every device, so a page has only so many.
  private static final int MAX_CLASSES = 20;

  /** One row's devices, and their class if rows are classes. */
  record Group(List<Slot> slots, @Nullable Membership deviceClass) {}

  private final Reading reading;
  private final Filters filters;
  private final @Nullable String onlyClass;
  private final SelectorEngine engine;

  Groups(Reading reading, Filters filters, @Nullable String onlyClass, SelectorEngine engine) {
    this.reading = reading;
    this.filters = filters;
    this.onlyClass = onlyClass;
    this.engine = engine;
  }

  Page<Group> page(Grouping grouping, String after, int limit) {
    return grouping == Grouping.CLASS
        ? byClass(after, Math.min(limit, MAX_CLASSES))
        : byPlace(grouping, after, limit);
  }

  private Page<Group> byClass(String after, int limit) {
    SortedMap<String, Group> rows = new TreeMap<>();
    Membership.load(reading, engine, onlyClass, after, limit + 1)
        .forEach(each -> rows.put(each.name(), new Group(new ArrayList<>(), each)));
    Page<Group> page = Page.first(limit, rows);
    if (!rows.isEmpty()) {
      new Fleet(reading, filters, engine)
          .visit(
              Grouping.CLASS.columns(),
              Grouping.CLASS.start(""),
              true,
              (slots, described) -> {
                for (Group group : page.items()) {
                  for (int i = 0; i < slots.size(); i++) {
                    if (requireNonNull(group.deviceClass())
                        .includes(slots.get(i).id().driver(), described.get(i))) {
                      group.slots().add(slots.get(i));
                    }
                  }
                }
                return true;
              });
    }
    return page;
  }

  private Page<Group> byPlace(Grouping grouping, String after, int limit) {
    NavigableMap<String, Group> rows = new TreeMap<>();
    List<Membership> filter =
        onlyClass == null ? List.of() : Membership.load(reading, engine, onlyClass, "", 1);
    if (onlyClass != null && filter.isEmpty()) {
      return Page.first(limit, rows);
    }
    new Fleet(reading, filters, engine)
        .visit(
            grouping.columns(),
            grouping.start(after),
            onlyClass != null,
            (slots, described) -> {
              // Slices that agree in the ordering columns may add to the same rows, so stop only
              // between them.
              if (rows.size() > limit
                  && !grouping
                      .start(grouping.keyOf(slots.get(0)))
                      .equals(grouping.start(rows.lastKey()))) {
                return false;
              }
              for (int i = 0; i < slots.size(); i++) {
                Slot slot = slots.get(i);
                String key = grouping.keyOf(slot);
                if (key.compareTo(after) > 0
                    && (filter.isEmpty()
                        || filter.get(0).includes(slot.id().driver(), described.get(i)))) {
                  rows.computeIfAbsent(key, unused -> new Group(new ArrayList<>(), null))
                      .slots()
                      .add(slot);
                }
              }
              return true;
            });
    String problem = filter.isEmpty() ? null : filter.get(0).problem();
    if (problem != null) {
      throw Problem.invalid("class", problem);
    }
    return Page.first(limit, rows);
  }
}
