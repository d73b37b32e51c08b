package dev.shareledger.manifests.feed;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.command.ClaimManifest;
import dev.shareledger.domain.command.Manifest;
import dev.shareledger.domain.command.Observation;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.mirror.ClaimUsers;
import dev.shareledger.domain.mirror.ObjectRef;
import dev.shareledger.domain.value.KubeTimes;
import dev.shareledger.domain.value.StableIds;
import dev.shareledger.manifests.Names;
import dev.shareledger.manifests.cel.CelSelectors;
import dev.shareledger.manifests.claim.ClaimReader;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Faults;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.inventory.InventoryReader;
import dev.shareledger.manifests.pod.PodSightings;
import dev.shareledger.manifests.schema.DraVersion;
import dev.shareledger.manifests.schema.KubeStamps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the objects of a feed. No object can spoil its batch: at worst it is itself unreadable. */
final class ObservationReader {
  private static final int MAX_CONSUMERS = 256;
  private static final int MAX_CONDITIONS = 64;
  private static final Pattern NAME = Pattern.compile("[!-.0-~]{1,253}");

  private final CelSelectors selectors;
  private final List<Observation> observations = new ArrayList<>();
  private final Set<String> unknownFields = new TreeSet<>();
  private final List<String> skipped = new ArrayList<>();

  ObservationReader(CelSelectors selectors) {
    this.selectors = selectors;
  }

  static boolean isMirrored(String kind) {
    return Kind.named(kind) != null || kind.equals(ObjectRef.POD) || kind.equals(ObjectRef.CLAIM);
  }

  List<Observation> observations() {
    return observations;
  }

  Set<String> unknownFields() {
    return unknownFields;
  }

  /** Those that cannot even be named. */
  List<String> skipped() {
    return skipped;
  }

  void read(Field object, boolean deleted) {
    Faults faults = Faults.tolerant();
    Field root = object.asRoot(faults);
    Field metadata = root.get("metadata");
    ObjectRef ref = refOf(root);
    if (ref == null) {
      skipped.add(
          root.get("kind").excerpt()
              + " "
              + Excerpt.quoted(metadata.get("name").excerpt())
              + " has no kind or name that a mirror keeps.");
      return;
    }
    // A pod's last version tells whether its deletion was forced.
    Observation seen =
        !deleted || ref.kind().equals(ObjectRef.POD) ? read(root, ref, faults) : null;
    if (!deleted) {
      observations.add(
          faults.count() == 0
              ? requireNonNull(seen)
              : new Observation.Unreadable(ref, faults.toException().getMessage()));
      return;
    }
    Instant at = KubeStamps.of(metadata.get("deletionTimestamp"));
    if (faults.count() == 0 && seen instanceof Observation.OfPod pod) {
      observations.add(pod);
      at = pod.deletion() != null && pod.deletion().graceSeconds() == 0 ? at : null;
    }
    observations.add(
        new Observation.Gone(
            ref, new KubeTimes(KubeStamps.of(metadata.get("creationTimestamp")), at)));
  }

  private static @Nullable ObjectRef refOf(Field root) {
    String kind = root.get("kind").excerpt();
    String name = root.get("metadata").get("name").excerpt();
    String given = root.get("metadata").get("namespace").excerpt();
    String namespace = given.isEmpty() ? "default" : given;
    Kind applied = Kind.named(kind);
    if (!isMirrored(kind)
        || !NAME.matcher(name).matches()
        || name.contains("\\")
        || !Names.isDnsLabel(namespace)) {
      return null;
    }
    return new ObjectRef(
        kind, applied == null || applied.isNamespaced() ? namespace + "/" + name : name);
  }

  /** Null only with a fault. */
  private @Nullable Observation read(Field root, ObjectRef ref, Faults faults) {
    String apiVersion = root.get("apiVersion").requiredText();
    if (apiVersion == null) {
      return null;
    }
    // Only a file that was written by hand has no UIDs.
    String uid =
        root.get("metadata").get("uid").isGiven() ? "" : StableIds.of(ref.kind() + "/" + ref.key());
    if (ref.kind().equals(ObjectRef.POD)) {
      return PodSightings.read(root, apiVersion, uid, faults);
    }
    Kind kind = Kind.named(ref.kind());
    Observation seen =
        kind == null ? claim(root, apiVersion, uid) : object(root, kind, apiVersion, uid);
    faults.passedOver().forEach(field -> unknownFields.add(ref.kind() + " " + field));
    return seen;
  }

  private @Nullable Observation object(Field root, Kind kind, String apiVersion, String uid) {
    Manifest manifest = new InventoryReader(root, apiVersion, selectors).read(kind, "default", "");
    if (manifest == null) {
      return null;
    }
    Field ready = KubeStamps.condition(root.get("status"), "Ready", MAX_CONDITIONS);
    boolean silent = kind == Kind.NODE && ready.get("status").excerpt().equals("Unknown");
    boolean lost =
        silent
            || (manifest.object() instanceof Node node
                && (node.outOfService()
                    || node.taints().stream()
                        .anyMatch(taint -> taint.key().equals("node.kubernetes.io/unreachable"))));
    return new Observation.OfObject(
        manifest.object(),
        requireNonNullElse(manifest.uid(), uid),
        KubeStamps.of(root.get("metadata").get("creationTimestamp")),
        lost,
        silent == lost ? KubeStamps.ofCondition(ready) : null);
  }

  private @Nullable Observation claim(Field root, String apiVersion, String uid) {
    DraVersion version = DraVersion.of(root, apiVersion);
    if (version == null) {
      return null;
    }
    ClaimManifest read = new ClaimReader(root, version, selectors).applied("default", "");
    ClaimDraft claim = read.claim();
    Field metadata = root.get("metadata");
    Field status = root.get("status");
    List<ClaimUsers.User> users =
        status
            .get("reservedFor")
            .tolerance()
            .readEach(
                MAX_CONSUMERS,
                each ->
                    new ClaimUsers.User(
                        each.get("apiGroup").nonEmptyText(),
                        requireNonNullElse(each.get("resource").requiredText(), ""),
                        requireNonNullElse(each.get("name").requiredText(), ""),
                        requireNonNullElse(each.get("uid").requiredText(), "")));
    return new Observation.OfClaim(
        claim.uid() == null ? claim.withUid(uid) : claim,
        read.allocation(),
        new ClaimUsers(
            claim.namespace(),
            claim.name(),
            users,
            KubeStamps.of(metadata.get("deletionTimestamp"))),
        KubeStamps.of(metadata.get("creationTimestamp")),
        KubeStamps.of(status.get("allocation").get("allocationTimestamp")));
  }
}
