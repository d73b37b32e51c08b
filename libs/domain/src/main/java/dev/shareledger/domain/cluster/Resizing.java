package dev.shareledger.domain.cluster;

import dev.shareledger.domain.allocation.Placement;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.event.ResizeRefused;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.domain.value.FieldError;
import dev.shareledger.domain.value.Sorted;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a resize and a migration have in common: the amounts that they ask of a claim's requests.
 */
record Resizing(
    ClusterState state,
    Claim claim,
    Map<String, Map<String, Quantity>> requests,
    boolean migration) {

  /** A name may be a request's, or that of the choice that was taken. */
  private static boolean names(String name, Share share) {
    return share.request().equals(name) || share.request().startsWith(name + "/");
  }

  /** Empty if the share's request is not named. */
  Map<String, Quantity> amountsFor(Share share) {
    return requests.entrySet().stream()
        .filter(each -> names(each.getKey(), share))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(Map.of());
  }

  List<FieldError> errors() {
    List<FieldError> errors = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    Sorted.copyOf(requests)
        .forEach(
            (name, amounts) -> {
              String field = "requests[" + name + "]";
              Share share =
                  claim.shares().stream()
                      .filter(each -> names(name, each))
                      .findFirst()
                      .orElse(null);
              if (share == null) {
                String held =
                    claim.shares().stream()
                        .map(Share::request)
                        .distinct()
                        .collect(Collectors.joining(", "));
                errors.add(
                    new FieldError(
                        field,
                        "\""
                            + name
                            + "\" is not a request that holds a share; those are: "
                            + held));
              } else if (!seen.add(share.request())) {
                errors.add(
                    new FieldError(
                        field,
                        "\"" + name + "\" names request " + share.request() + " a second time"));
              } else if (amounts.keySet().stream()
                      .map(each -> QualifiedNames.canonical(share.driver(), each))
                      .distinct()
                      .count()
                  < amounts.size()) {
                errors.add(
                    new FieldError(
                        field,
                        amounts.keySet() + " names a capacity both with and without its domain"));
              }
            });
    return errors;
  }

  /** The claim's spec at the new amounts. */
  ClaimSpec spec() {
    List<DeviceRequest> sized =
        claim.spec().requests().stream()
            .map(
                request ->
                    claim.shares().stream()
                        .filter(share -> share.request().equals(request.name()))
                        .findFirst()
                        .map(
                            share ->
                                request.wanting(
                                    QualifiedNames.overlaid(
                                        share.requested(), share.driver(), amountsFor(share))))
                        .orElse(request))
            .toList();
    return new ClaimSpec(sized, claim.spec().constraints(), claim.spec().config());
  }

  /** Why an earlier change must finish first, or null if there is none. */
  @Nullable Refusal underWay() {
    String what =
        state.claims().targetOf(claim) != null
            ? "is being migrated. Wait for that, or abort it."
            : claim.shares().stream().anyMatch(share -> claim.lifeOf(share).resize() != null)
                ? "has a resize that its driver has yet to confirm. Wait for that."
                : null;
    return what == null
        ? null
        : Refusal.of(
            Reason.CHANGE_UNDER_WAY, Gate.title(claim.namespace(), claim.name()) + " " + what);
  }

  /** Why the pods that use the claim rule the change out, or null. */
  @Nullable Refusal inUse() {
    Pod user =
        state.pods().usersOf(claim.namespace(), claim.name()).stream().findFirst().orElse(null);
    if (user == null || (!migration && ClaimPlan.resourcesOf(state, claim.shares()).isEmpty())) {
      return null;
    }
    return Refusal.of(
        Reason.IN_USE,
        Gate.title(claim.namespace(), claim.name())
            + " is in use by pod "
            + user.name()
            + (migration
                ? ", which cannot move with it."
                : ", and holds its node's own CPU or memory."));
  }

  /** The longest time that a class of the claim gives its driver. */
  Instant deadline(Instant now) {
    return now.plusSeconds(
        claim.shares().stream()
            .mapToLong(
                share -> state.inventory().policyOf(share.deviceClass()).resizeSecondsOrUsual())
            .max()
            .orElse(0));
  }

  Decision refuse(Refusal refusal) {
    return refuse(new Placement.Denied(0, refusal, Map.of()));
  }

  Decision refuse(Placement.Denied denied) {
    return Decision.of(
        new ResizeRefused(
            claim.namespace(),
            claim.name(),
            claim.uid(),
            claim.node(),
            claim.shares().stream().map(Share::id).toList(),
            requests,
            migration,
            denied.refusal()),
        new Outcome.Refused(denied.refusal(), denied.holders()));
  }
}
