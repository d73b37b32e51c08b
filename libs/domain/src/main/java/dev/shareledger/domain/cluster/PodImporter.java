package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodManifest;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.event.PodRefused;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.PodGroup;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.value.FieldError;
import dev.shareledger.domain.workload.PodClaim;
import dev.shareledger.domain.workload.PodDraft;
import dev.shareledger.domain.workload.PodSpec;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.SizeRules;
import dev.shareledger.domain.workload.Sizes;
import dev.shareledger.domain.workload.Sums;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decides the pods of an apply. One that names its node is adopted as it stands, and any other is
 * queued.
 */
final class PodImporter {
  private final Application application;
  private final ClusterState state;
  private final Context context;
  private final QuotaCheck quotas;
  private final Map<String, PodManifest> seen = new HashMap<>();
  private final Map<String, Long> versions = new HashMap<>();
  private @Nullable Map<String, ShareAllocated> adopted;
  private @Nullable Decision refused;
  private int queued;
  private long bytes;

  PodImporter(Application application, QuotaCheck quotas, Context context) {
    this.application = application;
    this.state = application.state();
    this.quotas = quotas;
    this.context = context;
  }

  /**
   * Returns what is decided in the apply's place, if a precondition, a quota or a limit stops it.
   */
  @Nullable Decision importAll(List<PodManifest> manifests, Precondition precondition) {
    for (PodManifest manifest : manifests) {
      PodDraft draft = manifest.pod();
      String title = PodDecider.title(draft.namespace(), draft.name());
      Pod existing = state.pods().find(draft.namespace(), draft.name());
      Outcome stale =
          existing == null
              ? precondition.checkAbsent(title)
              : precondition.check(title, existing.uid(), existing.version());
      if (stale != null) {
        return Decision.unchanged(stale);
      }
      PodManifest earlier = seen.putIfAbsent(title, manifest);
      if (earlier == null) {
        versions.put(title, application.next().position());
        importOne(manifest, existing, title);
      } else if (earlier.pod().equals(draft)) {
        application.leave(requireNonNull(versions.get(title)), null);
      } else {
        application
            .errors()
            .add(
                new FieldError(
                    "metadata.name",
                    "\""
                        + draft.name()
                        + "\" is also the name of "
                        + earlier.source()
                        + ", which differs",
                    manifest.source()));
      }
    }
    return application.errors().isEmpty() ? refused : null;
  }

  private void importOne(PodManifest manifest, @Nullable Pod existing, String title) {
    boolean adopt = manifest.pod().spec().nodeName() != null;
    PodAdmission admission = new PodAdmission(state, application.batch());
    PodDraft draft = adopt ? asItStands(manifest.pod()) : admission.admit(manifest.pod());
    admission
        .errors()
        .forEach(
            error ->
                application
                    .errors()
                    .add(new FieldError(error.field(), error.detail(), manifest.source())));
    if (existing != null) {
      compare(draft, existing, manifest.source(), title);
      return;
    }
    Pod pod =
        Pod.of(
            draft, Objects.requireNonNullElseGet(draft.uid(), context.newId()), application.next());
    refuseIf(PodDecider.tooMuch(state, pod, bytes), pod);
    bytes += pod.footprint();
    if (adopt) {
      adopt(manifest, pod);
    } else {
      refuseIf(quotas.admit(pod), pod);
      refuseIf(PodDecider.queueFull(state, pod, queued++), pod);
      application.record(
          PodChanged.of(PodChanged.Step.QUEUED, null, pod, null, Charging.Basis.DECIDED),
          Outcome.Result.CREATED,
          null);
    }
  }

  private void refuseIf(@Nullable Refusal barred, Pod pod) {
    if (barred != null && refused == null) {
      Refusal refusal =
          barred.reworded(
              barred.reason(),
              "Nothing is applied, because of pod " + pod.name() + ". ",
              List.of());
      refused =
          Decision.of(
              new PodRefused(
                  pod.namespace(), pod.name(), PodRefused.Action.PLACE, pod.desired(), refusal),
              new Outcome.Refused(refusal));
    }
  }

  /** Kubernetes has admitted it, so only what a hand-written one may leave out is filled in. */
  static PodDraft asItStands(PodDraft draft) {
    PodSpec spec = draft.spec();
    Map<String, Resources> containers = new HashMap<>();
    spec.containers()
        .forEach(
            container ->
                containers.put(container.name(), draft.sizes().of(container.name()).defaulted()));
    return new PodDraft(
        draft.namespace(),
        draft.name(),
        draft.uid(),
        draft.labels(),
        spec.admitted(
            spec.overhead(),
            spec.affinity(),
            spec.priorityClassName(),
            spec.rank(),
            spec.preempts()),
        SizeRules.withPodDefaults(spec, new Sizes(containers, draft.sizes().pod())));
  }

  private void compare(PodDraft draft, Pod existing, String source, String title) {
    String difference = PodDecider.difference(draft, existing);
    if (difference != null) {
      application
          .errors()
          .add(
              new FieldError(
                  "spec", "the pod exists with " + difference + "; delete it first", source));
    }
    String warning =
        draft.sizes().equals(existing.desired())
            ? null
            : "its resources are left as its resizes have made them";
    if (draft.labels().equals(existing.labels())) {
      versions.put(title, existing.version());
      application.leave(existing.version(), warning);
    } else {
      Pod after =
          existing.edit(
              next -> {
                next.labels = draft.labels();
                next.version = application.next().position();
              });
      refuseIf(PodDecider.tooMuch(state, after, bytes), after);
      application.record(
          PodChanged.of(PodChanged.Step.RELABELLED, existing, after, null, Charging.Basis.DECIDED),
          Outcome.Result.CONFIGURED,
          warning);
    }
  }

  private void adopt(PodManifest manifest, Pod pod) {
    List<Berth.Use> uses = new ArrayList<>();
    List<String> unknown = new ArrayList<>();
    for (PodClaim entry : pod.spec().claims()) {
      String name =
          entry.claimName() != null ? entry.claimName() : manifest.claimNames().get(entry.name());
      if (name == null || !addUse(uses, pod, entry, name)) {
        unknown.add(entry.name());
      }
    }
    String extended = manifest.extendedClaim();
    boolean served = extended != null && addUse(uses, pod, null, extended);
    Map<String, Quantity> throughDevices =
        uses.stream().map(Berth.Use::resources).reduce(Map.of(), Sums::plus);
    String node = requireNonNull(pod.spec().nodeName());
    Berth berth =
        new Berth(
            node,
            pod.createdAt(),
            pod.created(),
            true,
            uses,
            throughDevices,
            served ? manifest.extended() : List.of(),
            new VolumePlan(state.inventory(), application.batch(), pod).mounts(),
            0);
    Pod bound =
        pod.edit(
            next -> {
              next.berth = berth;
              next.phase = manifest.phase();
            });
    String warning =
        application.find(Kind.NODE, node) == null
            ? "Node " + node + " has not been applied"
            : unknown.isEmpty() || manifest.phase().finished()
                ? null
                : "no allocated claim was found for " + String.join(", ", unknown);
    application.record(
        PodChanged.of(PodChanged.Step.PLACED, null, bound, null, Charging.Basis.ADOPTED),
        Outcome.Result.ADOPTED,
        warning);
  }

  /** Returns whether the claim is allocated. */
  private boolean addUse(List<Berth.Use> uses, Pod pod, @Nullable PodClaim entry, String name) {
    if (adopted == null) {
      adopted = new HashMap<>();
      for (Event event : application.events()) {
        if (event instanceof ShareAllocated grant) {
          adopted.put(Claims.key(grant.tenant(), grant.claim().name()), grant);
        }
      }
    }
    ShareAllocated grant = adopted.get(Claims.key(pod.namespace(), name));
    Claim claim =
        grant != null
            ? grant.toClaim(application.next())
            : state.claims().find(pod.namespace(), name);
    if (claim != null) {
      String groupName = pod.spec().groupName();
      Stored<?> group =
          groupName == null
              ? null
              : application.find(Kind.POD_GROUP, Pod.key(pod.namespace(), groupName));
      boolean ofGroup =
          entry != null && group != null && ((PodGroup) group.object()).claims().contains(entry);
      Berth.Tenure tenure =
          entry == null || entry.claimName() == null
              ? Berth.Tenure.GENERATED
              : claim.adopted() ? Berth.Tenure.APPLIED : Berth.Tenure.POSTED;
      uses.add(
          new Berth.Use(
              entry == null ? null : entry.name(),
              name,
              claim.uid(),
              tenure,
              ofGroup ? groupName : null,
              uses.stream().anyMatch(use -> use.claim().equals(name))
                  ? Map.of()
                  : ClaimPlan.resourcesOf(state, claim.shares())));
    }
    return claim != null;
  }
}
