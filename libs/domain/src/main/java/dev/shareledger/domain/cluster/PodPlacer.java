package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.allocation.Allocator;
import dev.shareledger.domain.allocation.Placement;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Footprint;
import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.quota.Bill;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.value.FieldError;
import dev.shareledger.domain.workload.Sums;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Places pods with their claims, each in view of those before it. It serves one decision. */
final class PodPlacer implements AutoCloseable {
  /**
   * One of the two is null. Without an explanation, a refusal may say no more than that it is one.
   */
  record Result(@Nullable Pod placed, Outcome.@Nullable Refused refused) {
    static Result of(Refusal refusal) {
      return new Result(null, new Outcome.Refused(refusal));
    }
  }

  private record Spot(String node, List<Placement.Grant> grants) {}

  // So that its grant fits an event, however its text is escaped: nobody is there to be told
  // otherwise.
  private static final long CLAIM_KIB = 80;
  private static final Result NO_FIT = Result.of(Refusal.of(Reason.NO_FIT, "It does not fit."));

  private final Script script;
  private final ClusterState state;
  private final PodScript pods;
  private final Context context;
  private @Nullable Allocator allocator;
  private @Nullable Refusal stopped;

  PodPlacer(Script script, Context context) {
    this.script = script;
    this.state = script.state();
    this.pods = script.pods();
    this.context = context;
  }

  /** Room that is kept for a waiting claim is closed to every pod. */
  private Allocator allocator(Pod pod) {
    if (allocator == null) {
      allocator =
          Granting.allocator(
              state, context.selectors(), context.newId(), Integer.MIN_VALUE, Granting.UNQUEUED);
    }
    allocator.actFor(Granting.tenant(state, pod.namespace()));
    allocator.topUp();
    return allocator;
  }

  /**
   * Records the grants and the placement, if there is one.
   *
   * @param nodes the only ones to try; null for any
   */
  Result place(Pod pod, @Nullable Set<String> nodes, boolean explain) {
    ClaimPlan plan = new ClaimPlan(script, pod);
    Refusal barred =
        plan.refusal() != null ? plan.refusal() : FreezeDecider.refusal(state, pod.namespace());
    if (barred != null) {
      return Result.of(barred);
    }
    stopped = null;
    List<PodFit> fits = new ArrayList<>();
    for (ExtendedClaim way :
        ExtendedClaim.waysFor(state, pod, pod.totalAt(pod.desired()).keySet())) {
      PodFit fit = new PodFit(script, pod, plan.needs(), way);
      List<ClaimPlan.Need> needs = needsOf(plan, fit, pod);
      Spot spot = find(pod, fit, draftsOf(needs), nodes);
      if (spot != null) {
        return bind(pod, needs, fit, spot);
      }
      fits.add(fit);
    }
    if (stopped != null) {
      return Result.of(stopped);
    }
    return !explain
        ? NO_FIT
        : new Result(
            null,
            new PodExplainer(script, pod, fits)
                .explain(
                    (fit, node) -> {
                      List<ClaimDraft> drafts = draftsOf(needsOf(plan, fit, pod));
                      return drafts.isEmpty() ? null : denial(pod, drafts, node);
                    }));
  }

  /** Places a pod that waits, or else tells the chores what it waits for. */
  boolean serve(Pod pod, @Nullable Set<String> nodes) {
    Outcome.Refused refused = place(pod, nodes, false).refused();
    if (refused != null) {
      state.podChores().refused(pod, refused.refusal());
    }
    return refused == null;
  }

  private static List<ClaimPlan.Need> needsOf(ClaimPlan plan, PodFit fit, Pod pod) {
    return Stream.concat(plan.needs().stream(), Stream.ofNullable(fit.extended().needOf(pod)))
        .toList();
  }

  /** Two entries may name one claim. */
  private static List<ClaimDraft> draftsOf(List<ClaimPlan.Need> needs) {
    return needs.stream().map(ClaimPlan.Need::draft).filter(Objects::nonNull).distinct().toList();
  }

  private Outcome.@Nullable Refused denial(
      Pod pod, List<ClaimDraft> drafts, @Nullable String node) {
    if (!(allocator(pod).place(drafts.stream().map(ClaimDraft::spec).toList(), node)
        instanceof Placement.Denied denied)) {
      return null;
    }
    String claim = drafts.get(denied.claim()).name();
    return new Outcome.Refused(
        denied.refusal().blaming(claim, "Claim " + claim + " does not fit. "), denied.holders());
  }

  private @Nullable Spot find(
      Pod pod, PodFit fit, List<ClaimDraft> drafts, @Nullable Set<String> opened) {
    String pinned = fit.pinned();
    Set<String> nodes =
        pinned == null
            ? opened
            : opened == null || opened.contains(pinned) ? Set.of(pinned) : Set.of();
    Set<String> names = new HashSet<>();
    for (ClaimDraft draft : drafts) {
      Refusal barred = barred(draft, !names.add(draft.name()));
      if (barred != null) {
        stopped = barred;
        return null;
      }
    }
    if (drafts.stream().allMatch(draft -> draft.spec().requests().isEmpty())) {
      Node node = firstNode(fit, nodes);
      return node == null
          ? null
          : new Spot(
              node.name(),
              Collections.nCopies(
                  drafts.size(), new Placement.Grant(node.name(), List.of(), null, List.of())));
    }
    if (firstNode(fit, nodes) == null) {
      return null;
    }
    Placement placement =
        allocator(pod).tryWhere(drafts.stream().map(ClaimDraft::spec).toList(), nodes, fit);
    if (placement instanceof Placement.Granted granted) {
      return new Spot(requireNonNull(granted.grants().get(0).node()), granted.grants());
    }
    Refusal refusal = ((Placement.Denied) placement).refusal();
    stopped = refusal.reason() == Reason.NO_FIT ? stopped : refusal;
    return null;
  }

  /** A name that the ledger makes up can be foreseen, and so can be taken. */
  private @Nullable Refusal barred(ClaimDraft draft, boolean namedTwice) {
    if (namedTwice
        || pods.claim(draft.namespace(), draft.name()) != null
        || (draft.uid() == null && state.pending().find(draft.namespace(), draft.name()) != null)) {
      return Refusal.of(
          Reason.ALREADY_EXISTS,
          "A claim that is made for the pod would be named "
              + draft.name()
              + ", as another claim is.");
    }
    List<FieldError> errors = Gate.adminErrors(state, draft, null);
    return errors.isEmpty()
        ? Access.refusal(state.inventory(), draft.namespace(), draft.spec())
        : Refusal.of(
            Reason.NOT_ALLOWED, "Admin access is not allowed: " + errors.get(0).detail() + ".");
  }

  private @Nullable Node firstNode(PodFit fit, @Nullable Set<String> nodes) {
    Predicate<Node> fits = node -> fit.fits(node) && fit.accepts(node.name(), List.of());
    if (nodes == null) {
      return state
          .rooms()
          .first(ClusterSettings.nodeChoice(state.settings()), fit.requests(), fits);
    }
    return nodes.stream()
        .sorted()
        .map(name -> state.inventory().find(Kind.NODE, name, Node.class))
        .filter(Objects::nonNull)
        .filter(fits)
        .findFirst()
        .orElse(null);
  }

  private Result bind(Pod pod, List<ClaimPlan.Need> needs, PodFit fit, Spot spot) {
    List<ClaimDraft> drafts = draftsOf(needs);
    List<ShareAllocated> grants = new ArrayList<>();
    Map<String, Claim> fresh = new HashMap<>();
    Bill bill = new Bill();
    for (ClaimDraft draft : drafts) {
      ShareAllocated grant =
          Granting.event(
              Granting.identified(draft, null, context),
              spot.grants().get(grants.size()),
              pod.spec().rank(),
              null,
              true);
      Claim claim = grant.toClaim(script.next());
      if (Footprint.of(claim) > CLAIM_KIB << 10) {
        return Result.of(
            Refusal.of(
                Reason.LIMIT_EXCEEDED,
                "Claim "
                    + claim.name()
                    + " would come to more than "
                    + CLAIM_KIB
                    + " KiB with its selectors, config and devices. Allocate it by itself first."));
      }
      grants.add(grant);
      fresh.put(claim.name(), claim);
      bill.add(QuotaCheck.billOf(claim.shares()));
      // One that was applied has been counted since then.
      bill.add(draft.uid() == null ? Bill.of(draft.spec()) : new Bill());
    }
    List<Berth.Use> uses = usesOf(needs, fresh);
    Map<String, Quantity> throughDevices =
        uses.stream().map(Berth.Use::resources).reduce(Map.of(), Sums::plus);
    Berth berth =
        new Berth(
            spot.node(),
            script.now(),
            script.next().position() + grants.size(),
            false,
            uses,
            throughDevices,
            fit.extended().mappings());
    Pod bound =
        pod.edit(
            next -> {
              next.berth = berth;
              // A rollback needs no approval, so it must not lead to sizes that no node has
              // granted.
              next.saved = null;
            });
    Refusal over = admit(bound, bill, !grants.isEmpty());
    if (over != null) {
      return Result.of(over);
    }
    grants.forEach(grant -> allocator(pod).assume(pods.grant(grant).shares()));
    Pod placed = pods.record(PodChanged.Step.PLACED, bound);
    state.rooms().assume(spot.node(), pods.useOf(spot.node()));
    return new Result(placed, null);
  }

  /** A claim that two entries name takes of the node once. */
  private List<Berth.Use> usesOf(List<ClaimPlan.Need> needs, Map<String, Claim> fresh) {
    Set<String> counted = new HashSet<>();
    List<Berth.Use> uses = new ArrayList<>();
    for (ClaimPlan.Need need : needs) {
      Claim claim =
          need.allocated() != null ? need.allocated() : requireNonNull(fresh.get(need.name()));
      uses.add(
          new Berth.Use(
              need.entry(),
              need.name(),
              claim.uid(),
              need.tenure(),
              need.group(),
              counted.add(need.name()) ? ClaimPlan.resourcesOf(state, claim.shares()) : Map.of()));
    }
    return uses;
  }

  /**
   * A pod and the claim for its extended resources count once, since the one's cost becomes the
   * other's.
   */
  private @Nullable Refusal admit(Pod bound, Bill ofClaims, boolean hasNewClaims) {
    Refusal full = hasNewClaims ? Gate.full(state, bound.namespace()) : null;
    if (full != null || state.inventory().allIn(Kind.RESOURCE_QUOTA, bound.namespace()).isEmpty()) {
      return full;
    }
    Pod waiting = pods.find(bound.key());
    ofClaims.add(QuotaCheck.billOf(bound));
    ofClaims.subtract(waiting == null ? new Bill() : QuotaCheck.billOf(waiting));
    return pods.quotas().admit(bound.namespace(), ofClaims);
  }

  @Override
  public void close() {
    state.rooms().retract();
    if (allocator != null) {
      allocator.close();
    }
  }
}
