package dev.shareledger.domain.pod;

import dev.shareledger.domain.device.VolumeId;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of a pod's volumes, as far as the applied objects tell.
 *
 * @param claim the name of its PersistentVolumeClaim, if it has one
 * @param volume the name of its PersistentVolume, if that is known
 * @param id the slot that it takes, if any. An unbound claim has a made-up handle.
 * @param awaits the object that would tell more: a claim's {@code <namespace>/<name>}, or a
 *     PersistentVolume's name
 */
public record Mount(
    @Nullable String claim,
    @Nullable String volume,
    @Nullable VolumeId id,
    @Nullable String awaits) {
  /** The handles of the slots that these take, by driver. */
  public static Map<String, Set<String>> slotsOf(Stream<Mount> mounts) {
    Map<String, Set<String>> slots = new TreeMap<>();
    mounts
        .map(Mount::id)
        .filter(Objects::nonNull)
        .forEach(
            id -> slots.computeIfAbsent(id.driver(), unused -> new HashSet<>()).add(id.handle()));
    return slots;
  }
}
