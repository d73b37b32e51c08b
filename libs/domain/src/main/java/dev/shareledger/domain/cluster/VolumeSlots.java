package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.pod.Mount;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Roster;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.volume.VolumeLimit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts a pod's volumes against one node's limits. */
final class VolumeSlots {
  private VolumeSlots() {}

  /**
   * The first driver that has too few slots there; null if none has.
   *
   * @param absent pods that are taken to be gone, with their attachments
   */
  static @Nullable String scarceOf(
      Script script, Pod pod, String node, Map<String, Set<String>> wanted, Set<Pod> absent) {
    for (Map.Entry<String, Set<String>> each : wanted.entrySet()) {
      VolumeLimit limit = script.state().volumes().find(node, each.getKey());
      Long allowed = limit == null ? null : limit.allowed();
      if (limit != null
          && allowed != null
          && !fits(script, pod, limit, allowed, each.getValue(), absent)) {
        return each.getKey();
      }
    }
    return null;
  }

  /** Whether a limit that keeps a pod out is rising already, as attachments are confirmed. */
  static boolean awaitsRecovery(
      Script script, Pod pod, String node, Map<String, Set<String>> wanted) {
    for (Map.Entry<String, Set<String>> each : wanted.entrySet()) {
      VolumeLimit limit = script.state().volumes().find(node, each.getKey());
      if (limit != null
          && limit.state() == VolumeLimit.State.RECOVERING
          && !fits(
              script, pod, limit, requireNonNull(limit.allowed()), each.getValue(), Set.of())) {
        return true;
      }
    }
    return false;
  }

  /** Whether a pod was refused for its volumes. */
  static boolean isCauseOf(Refusal refusal) {
    return VolumePlan.made(refusal)
        || refusal.rejected().keySet().stream()
            .anyMatch(rule -> rule.startsWith(PodFit.VOLUME_LIMIT));
  }

  private static boolean fits(
      Script script,
      Pod pod,
      VolumeLimit limit,
      long allowed,
      Set<String> wanted,
      Set<Pod> absent) {
    Roster roster = script.pods().rosterOf(limit.node());
    Set<String> mounted = roster.slotsOf(limit.driver());
    Set<String> attached = script.state().volumes().attachmentsOf(limit).keySet();
    Set<String> staying =
        absent.isEmpty()
            ? mounted
            : slotsOf(
                roster.pods().stream()
                    .filter(each -> !absent.contains(each))
                    .flatMap(each -> each.mounts().stream()),
                limit);
    Predicate<String> lingers = handle -> attached.contains(handle) && !mounted.contains(handle);
    List<String> added =
        wanted.stream()
            .filter(handle -> !staying.contains(handle) && !lingers.test(handle))
            .toList();
    if (added.isEmpty() || staying.size() + added.size() > allowed) {
      return added.isEmpty();
    }
    long kept =
        slotsOf(
                script.pods().roomsAheadOf(pod, limit.node()).stream()
                    .flatMap(room -> room.mounts().stream()),
                limit)
            .stream()
            .filter(
                handle ->
                    !staying.contains(handle) && !lingers.test(handle) && !wanted.contains(handle))
            .count();
    return staying.size() + attached.stream().filter(lingers).count() + kept + added.size()
        <= allowed;
  }

  private static Set<String> slotsOf(Stream<Mount> mounts, VolumeLimit limit) {
    return Mount.slotsOf(mounts).getOrDefault(limit.driver(), Set.of());
  }
}
