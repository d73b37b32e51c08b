package dev.shareledger.domain.node;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The watched, fenced and drained nodes of one cluster, and what their drivers hold unasked. */
public final class Watches {
  private final SortedMap<String, Watch> byNode = new TreeMap<>();
  private final Map<String, Watch> lost = new HashMap<>();
  // Those of no node are under the empty name.
  private final SortedMap<String, SortedSet<String>> orphans = new TreeMap<>();
  private int watched;
  private int orphanCount;
  private @Nullable Brake brake;

  public @Nullable Watch find(String node) {
    return byNode.get(node);
  }

  /** Whether someone there will confirm what is enforced and removed. */
  public boolean isWatched(@Nullable String node) {
    Watch watch = node == null ? null : byNode.get(node);
    return watch != null && watch.watched();
  }

  /** As {@link Watch#closure}. */
  public @Nullable String closureOf(String node) {
    Watch watch = byNode.get(node);
    return watch == null ? null : watch.closure();
  }

  public List<Watch> all() {
    return List.copyOf(byNode.values());
  }

  public int watched() {
    return watched;
  }

  /** In no order. */
  public Collection<Watch> lost() {
    return Collections.unmodifiableCollection(lost.values());
  }

  /** Null forgets the node. */
  public void set(String node, @Nullable Watch watch) {
    Watch old = watch == null ? byNode.remove(node) : byNode.put(node, watch);
    watched += (watch != null && watch.watched() ? 1 : 0) - (old != null && old.watched() ? 1 : 0);
    lost.compute(
        node,
        (unused, before) -> watch != null && watch.state() == Watch.State.LOST ? watch : null);
  }

  public SortedSet<String> orphansOn(@Nullable String node) {
    return Collections.unmodifiableSortedSet(
        orphans.getOrDefault(requireNonNullElse(node, ""), Collections.emptySortedSet()));
  }

  public int orphanCount() {
    return orphanCount;
  }

  public List<Orphan> orphans() {
    List<Orphan> all = new ArrayList<>();
    orphans.forEach(
        (node, ids) -> ids.forEach(id -> all.add(new Orphan(node.isEmpty() ? null : node, id))));
    return all;
  }

  public void setOrphan(Orphan orphan, boolean present) {
    String key = requireNonNullElse(orphan.node(), "");
    SortedSet<String> ids = orphans.computeIfAbsent(key, unused -> new TreeSet<>());
    if (!(present ? ids.add(orphan.shareId()) : ids.remove(orphan.shareId()))) {
      throw new IllegalStateException(orphan + (present ? " is known already" : " is not known"));
    }
    orphanCount += present ? 1 : -1;
    if (ids.isEmpty()) {
      orphans.remove(key);
    }
  }

  /** Null if it has never been touched. */
  public @Nullable Brake brake() {
    return brake;
  }

  public boolean isHalted() {
    return brake != null && brake.halted();
  }

  public void setBrake(@Nullable Brake other) {
    brake = other;
  }
}
