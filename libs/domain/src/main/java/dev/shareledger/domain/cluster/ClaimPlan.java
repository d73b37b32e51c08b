package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.allocation.DeviceIndex;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.inventory.ClaimTemplate;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.PodGroup;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.workload.PodClaim;
import dev.shareledger.domain.workload.Sums;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The claims that a pod needs: those that are allocated, and those to allocate with it. */
final class ClaimPlan {
  private static final int MAX_USERS = 256;
  private static final int MAX_PREFIX = 240;

  /**
   * One claim of the pod.
   *
   * @param draft the claim to allocate, with its UID if it has one yet; null if it is allocated
   */
  record Need(
      @Nullable String entry,
      String name,
      Berth.Tenure tenure,
      @Nullable String group,
      @Nullable Claim allocated,
      @Nullable ClaimDraft draft) {}

  private final PodScript pods;
  private final ClusterState state;
  private final Pod pod;
  private final List<Need> needs = new ArrayList<>();
  private @Nullable Refusal refusal;

  ClaimPlan(Script script, Pod pod) {
    this.pods = script.pods();
    this.state = script.state();
    this.pod = pod;
    String groupName = pod.spec().groupName();
    Stored<?> group =
        groupName == null
            ? null
            : state.inventory().find(Kind.POD_GROUP, Pod.key(pod.namespace(), groupName));
    if (groupName != null && group == null) {
      missing("PodGroup " + groupName + " has not been applied.");
    }
    for (PodClaim entry : pod.spec().claims()) {
      add(
          entry,
          group != null && ((PodGroup) group.object()).claims().contains(entry) ? group : null);
    }
  }

  /** Why the pod can go nowhere for now; null if it may. */
  @Nullable Refusal refusal() {
    return refusal;
  }

  List<Need> needs() {
    return needs;
  }

  /** The same for the same owner, so that a group's pods all find its claim. */
  static String nameFor(String owner, String uid, String entry) {
    String prefix = owner + "-" + entry;
    return prefix.substring(0, Math.min(prefix.length(), MAX_PREFIX)).replaceFirst("[.-]+$", "")
        + "-"
        + Integer.toUnsignedString((uid + entry).hashCode(), 36);
  }

  private void missing(String message) {
    refuse(Refusal.of(Reason.MISSING, message));
  }

  private void refuse(Refusal why) {
    refusal = refusal == null ? why : refusal;
  }

  private void add(PodClaim entry, @Nullable Stored<?> group) {
    String groupName = group == null ? null : group.object().name();
    String template = entry.templateName();
    String made = pod.observed() == null ? null : pod.observed().claimNames().get(entry.name());
    String name =
        template == null
            ? requireNonNull(entry.claimName())
            : made != null
                ? made
                : group == null
                    ? nameFor(pod.name(), pod.uid(), entry.name())
                    : nameFor(group.object().name(), group.uid(), entry.name());
    Claim allocated = pods.claim(pod.namespace(), name);
    PendingClaim pending = state.pending().find(pod.namespace(), name);
    if (allocated != null) {
      Berth.Use use = pods.useOf(allocated);
      checkShareable(allocated, groupName);
      needs.add(
          new Need(
              entry.name(),
              name,
              use == null ? Berth.Tenure.POSTED : use.tenure(),
              groupName,
              allocated,
              null));
    } else if (pending != null && pending.ticket() == null) {
      needs.add(
          new Need(entry.name(), name, Berth.Tenure.APPLIED, groupName, null, pending.claim()));
    } else if (pending != null || template == null) {
      missing(
          "Claim "
              + name
              + (pending == null ? " does not exist." : " is still waiting in the queue."));
    } else {
      ClaimTemplate found =
          state
              .inventory()
              .find(Kind.CLAIM_TEMPLATE, Pod.key(pod.namespace(), template), ClaimTemplate.class);
      if (found == null) {
        missing(Kind.CLAIM_TEMPLATE + " " + template + " has not been applied.");
      } else {
        needs.add(
            new Need(
                entry.name(),
                name,
                Berth.Tenure.GENERATED,
                groupName,
                null,
                new ClaimDraft(
                    pod.namespace(), name, null, found.claimLabels(), found.spec(), template)));
      }
    }
  }

  private void checkShareable(Claim claim, @Nullable String group) {
    List<Pod> users = pods.usersOf(claim);
    if (!users.isEmpty() && !resourcesOf(state, claim.shares()).isEmpty()) {
      refuse(
          Refusal.of(
              Reason.IN_USE,
              "Claim "
                  + claim.name()
                  + " holds its node's own CPU or memory, so it serves one pod, and "
                  + users.get(0).name()
                  + " has it."));
    } else if (group == null
        && users.stream()
                .filter(user -> requireNonNull(PodScript.useIn(user, claim)).group() == null)
                .count()
            >= MAX_USERS) {
      refuse(
          Refusal.of(
              Reason.IN_USE,
              "Claim "
                  + claim.name()
                  + " is reserved for "
                  + MAX_USERS
                  + " pods already. A PodGroup can hold it for more."));
    } else if (state.claims().targetOf(claim) != null) {
      refuse(Refusal.of(Reason.CHANGE_UNDER_WAY, "Claim " + claim.name() + " is being migrated."));
    }
  }

  /** What shares take of their node's own resources. */
  static Map<String, Quantity> resourcesOf(ClusterState state, List<Share> shares) {
    Map<String, Quantity> total = new HashMap<>(0);
    for (Share share : shares) {
      DeviceIndex.Published published =
          share.adminAccess() ? null : state.index().find(share.deviceId());
      if (published != null) {
        published
            .device()
            .nodeResources()
            .forEach(
                (resource, mapping) -> {
                  Quantity multiplier =
                      requireNonNullElse(mapping.allocationMultiplier(), Quantity.ONE);
                  String key = mapping.capacityKey();
                  Quantity consumed =
                      key == null
                          ? null
                          : requireNonNullElse(
                              QualifiedNames.find(share.granted(), share.driver(), key),
                              Quantity.ZERO);
                  total.merge(
                      resource,
                      consumed == null
                          ? multiplier
                          : consumed.withValue(
                              consumed
                                  .value()
                                  .multiply(multiplier.value())
                                  .setScale(3, RoundingMode.UP)),
                      Quantity::plus);
                });
      }
    }
    return Sums.withoutZeros(total);
  }
}
