package dev.shareledger.domain.pod;

import dev.shareledger.domain.claim.Earmark;
import java.util.Collection;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The waiting pods whose nominations stand. */
public final class Nominees {
  private final PodIndex byNode = new PodIndex();
  private final SortedMap<String, Pod> byKey = new TreeMap<>();
  private final SortedMap<String, Pod> keepingDevices = new TreeMap<>();

  Nominees() {}

  /**
   * Whether the room that is kept for a nominee is closed to a pod. Between nominees of one
   * priority the earlier wins, or each would wait for the other.
   */
  public static boolean outranks(Pod nominee, Pod pod) {
    Nomination theirs = nominee.nominated();
    Nomination own = pod.nominated();
    if (theirs == null
        || (nominee.name().equals(pod.name()) && nominee.namespace().equals(pod.namespace()))) {
      return false;
    }
    return nominee.spec().rank() == pod.spec().rank()
        ? own == null || !own.node().equals(theirs.node()) || theirs.position() < own.position()
        : nominee.spec().rank() > pod.spec().rank();
  }

  /** What is kept for a pod; null if nothing is. */
  public static Nomination.@Nullable Room roomOf(Pod pod) {
    return pod.nomination() == null ? null : pod.nomination().room();
  }

  /** The devices that are kept for a pod; null if none are. */
  public static @Nullable Earmark earmarkOf(Pod pod) {
    Nomination nomination = pod.nomination();
    Nomination.Room room = roomOf(pod);
    return nomination == null || room == null || room.devices().isEmpty()
        ? null
        : new Earmark(nomination.node(), room.devices(), nomination.until(), 0);
  }

  public Collection<Pod> on(String node) {
    return byNode.under(node);
  }

  public Collection<Pod> all() {
    return Collections.unmodifiableCollection(byKey.values());
  }

  public Collection<Pod> keepingDevices() {
    return Collections.unmodifiableCollection(keepingDevices.values());
  }

  public int size() {
    return byKey.size();
  }

  public int sizeIn(String namespace) {
    return byKey.subMap(namespace + "/", namespace + "0").size();
  }

  void file(Pod pod, boolean present) {
    Nomination nomination = pod.nominated();
    if (nomination != null) {
      byNode.set(nomination.node(), pod, present);
      byKey.compute(pod.key(), (unused, old) -> present ? pod : null);
      keepingDevices.compute(
          pod.key(), (unused, old) -> present && earmarkOf(pod) != null ? pod : null);
    }
  }
}
