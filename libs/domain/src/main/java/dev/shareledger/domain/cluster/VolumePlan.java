package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.device.VolumeId;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.PersistentVolume;
import dev.shareledger.domain.inventory.StorageClass;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.inventory.VolumeClaim;
import dev.shareledger.domain.pod.Mount;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.workload.PodVolume;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The volumes of a pod: the slots that they take, and the nodes that reach them. */
final class VolumePlan {
  private static final String ABOUT = Kind.VOLUME_CLAIM + " ";

  private final Inventory inventory;
  private final Inventory batch;
  private final Pod pod;
  private final List<Mount> mounts = new ArrayList<>(0);
  private final List<Predicate<Node>> reaches = new ArrayList<>(0);
  private final List<String> exclusive = new ArrayList<>(0);
  private final Map<String, Set<String>> slots;
  private @Nullable Refusal refusal;

  VolumePlan(Inventory inventory, Pod pod) {
    this(inventory, inventory, pod);
  }

  /** Takes the objects that the same command applies. */
  VolumePlan(Inventory inventory, Inventory batch, Pod pod) {
    this.inventory = inventory;
    this.batch = batch;
    this.pod = pod;
    pod.spec().volumes().forEach(volume -> mounts.add(mountOf(volume)));
    this.slots = mounts.isEmpty() ? Map.of() : Mount.slotsOf(mounts.stream());
  }

  /** One for each volume of its spec. */
  List<Mount> mounts() {
    return mounts;
  }

  /** The handles that it needs, by driver. */
  Map<String, Set<String>> slots() {
    return slots;
  }

  boolean reaches(Node node) {
    return reaches.isEmpty() || reaches.stream().allMatch(each -> each.test(node));
  }

  /** Whether it has this claim, and no other pod may have it too. */
  boolean isExclusive(String claim) {
    return exclusive.contains(claim);
  }

  /** Whether an object that it needs is missing. */
  boolean isIncomplete() {
    return refusal != null && refusal.reason() == Reason.MISSING;
  }

  /** Why the pod can go nowhere for now; null if it may. */
  @Nullable Refusal refusal(PodScript pods) {
    for (String claim : exclusive) {
      pods.mounting(pod.namespace(), claim).stream()
          .findFirst()
          .ifPresent(
              user ->
                  refuse(
                      Reason.IN_USE,
                      claim,
                      "serves one pod at a time, and " + user.name() + " has it."));
    }
    return refusal;
  }

  private void refuse(Reason reason, String claim, String why) {
    refusal = refusal != null ? refusal : Refusal.of(reason, ABOUT + claim + " " + why);
  }

  /** Whether a refusal is a plan's. Stored ones differ from a claim's only in their first word. */
  static boolean made(Refusal refusal) {
    return refusal.message().startsWith(ABOUT);
  }

  private <T extends InventoryObject> @Nullable T find(Kind kind, String key, Class<T> type) {
    T applied = batch.find(kind, key, type);
    return applied != null ? applied : inventory.find(kind, key, type);
  }

  private Mount mountOf(PodVolume volume) {
    if (volume.source() != null) {
      return new Mount(null, null, volume.source(), null);
    }
    String name = volume.claimOf(pod.name());
    String key = Pod.key(pod.namespace(), name);
    VolumeClaim claim = find(Kind.VOLUME_CLAIM, key, VolumeClaim.class);
    if (claim == null && volume.claimName() != null) {
      refuse(Reason.MISSING, name, "has not been applied.");
      return new Mount(name, null, null, key);
    } else if (claim == null) {
      return unbound(name, volume.storageClassName());
    }
    if (claim.onePod()) {
      exclusive.add(name);
    }
    return claim.volumeName() == null
        ? unbound(name, claim.storageClassName())
        : bound(name, claim.volumeName());
  }

  private Mount bound(String claim, String volumeName) {
    PersistentVolume volume = find(Kind.PERSISTENT_VOLUME, volumeName, PersistentVolume.class);
    if (volume == null
        || (volume.claim() != null && !volume.claim().equals(Pod.key(pod.namespace(), claim)))) {
      refuse(
          Reason.MISSING,
          claim,
          "names the PersistentVolume "
              + volumeName
              + ", which has not been applied or is bound to another claim.");
      return new Mount(claim, null, null, volumeName);
    }
    reaches.add(volume::reaches);
    return new Mount(claim, volumeName, volume.source(), null);
  }

  private Mount unbound(String claim, @Nullable String className) {
    String key = Pod.key(pod.namespace(), claim);
    StorageClass found =
        className == null
            ? defaultClass()
            : find(Kind.STORAGE_CLASS, className, StorageClass.class);
    if (found == null) {
      refuse(
          Reason.MISSING,
          claim,
          "is unbound, and "
              + (className == null
                  ? "no StorageClass is the default."
                  : className.isEmpty()
                      ? "has no StorageClass."
                      : "its StorageClass " + className + " has not been applied."));
      return new Mount(claim, null, null, key);
    }
    reaches.add(found::reaches);
    return new Mount(
        claim, null, new VolumeId(VolumeId.driverOf(found.provisioner()), "claim " + key), key);
  }

  /** Of several the newest wins, as in Kubernetes. */
  private @Nullable StorageClass defaultClass() {
    return Stream.concat(
            inventory.all(Kind.STORAGE_CLASS).stream(), batch.all(Kind.STORAGE_CLASS).stream())
        .filter(stored -> ((StorageClass) stored.object()).isDefault())
        .min(Comparator.comparing((Stored<?> stored) -> stored.createdAt()).reversed())
        .map(stored -> (StorageClass) stored.object())
        .orElse(null);
  }

  /**
   * Follows a placed pod's claims as they are bound. A volume that is known stays, whatever is
   * deleted.
   */
  static void review(Script script, String key) {
    Pod pod = script.pods().find(key);
    if (pod == null || !pod.occupies()) {
      return;
    }
    List<Mount> mounts = new VolumePlan(script.state().inventory(), pod).mounts();
    for (int i = 0; i < mounts.size(); i++) {
      Mount old = pod.mounts().get(i);
      Mount now = mounts.get(i);
      mounts.set(
          i,
          old.awaits() == null
              ? old
              : now.awaits() != null && now.id() == null
                  ? new Mount(old.claim(), null, old.id(), now.awaits())
                  : now);
    }
    if (!mounts.equals(pod.mounts())) {
      script
          .pods()
          .record(
              PodChanged.Step.VOLUMES_BOUND,
              pod.edit(next -> next.berth = requireNonNull(next.berth).with(mounts)));
    }
  }
}
