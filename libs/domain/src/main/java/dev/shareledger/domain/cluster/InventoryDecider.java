package dev.shareledger.domain.cluster;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Manifest;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.DeletionRefused;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.inventory.ClaimTemplate;
import dev.shareledger.domain.inventory.DisruptionBudget;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.LimitRange;
import dev.shareledger.domain.inventory.PodGroup;
import dev.shareledger.domain.inventory.ResourceQuota;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.inventory.VolumeClaim;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.value.FieldError;
import dev.shareledger.domain.value.Stamp;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides changes to the applied objects. What follows for live shares is left to {@link Upkeep}.
 */
final class InventoryDecider {
  private static final int MAX_ERRORS = 100;
  private static final int MAX_TEMPLATES_IN_NAMESPACE = 1_000;
  // Each is read for every claim of its namespace.
  private static final int MAX_QUOTAS_IN_NAMESPACE = 32;
  private static final int MAX_LIMIT_RANGES_IN_NAMESPACE = 32;
  private static final int MAX_DISRUPTION_BUDGETS_IN_NAMESPACE = 1_000;
  private static final int MAX_GROUPS_IN_NAMESPACE = 10_000;
  private static final int MAX_VOLUME_CLAIMS_IN_NAMESPACE = 50_000;

  private InventoryDecider() {}

  static Decision invalid(List<FieldError> errors) {
    return Decision.unchanged(new Outcome.Invalid(errors.stream().limit(MAX_ERRORS).toList()));
  }

  /**
   * Judges each object against the state plus the batch's earlier objects, and then the claims
   * against all of them.
   */
  static Decision apply(ClusterState state, Command.ApplyObjects command, Context context) {
    Application application = new Application(state, context);
    for (Manifest manifest : command.manifests()) {
      InventoryObject object = manifest.object();
      Stored<?> current = application.find(object.kind(), object.key());
      String title = object.kind() + " " + object.key();
      Outcome stale =
          current == null
              ? command.precondition().checkAbsent(title)
              : command.precondition().check(title, current.uid(), current.version());
      if (stale != null) {
        return Decision.unchanged(stale);
      }
      put(application, manifest, current, context);
    }
    checkReferences(application, command.manifests());
    QuotaCheck quotas = new QuotaCheck(state, application.batch());
    Decision instead =
        new ClaimImporter(application, quotas, context)
            .importAll(command.claims(), command.precondition());
    instead =
        instead == null
            ? new PodImporter(application, quotas, context)
                .importAll(command.pods(), command.precondition())
            : instead;
    return instead == null ? application.decision() : instead;
  }

  private static void put(
      Application application, Manifest manifest, @Nullable Stored<?> current, Context context) {
    Stored<?> same =
        current != null && (manifest.uid() == null || manifest.uid().equals(current.uid()))
            ? current
            : null;
    InventoryObject object =
        TaintTimes.stamped(
            manifest.object(), same == null ? null : same.object(), application.next().time());
    if (same != null && same.object().equals(object)) {
      application.leave(same.version(), null);
      return;
    }
    if (same != null) {
      application.errors().addAll(Immutables.errors(same.object(), object, manifest.source()));
    }
    String uid =
        same == null ? Objects.requireNonNullElseGet(manifest.uid(), context.newId()) : same.uid();
    Stamp stamp = application.next();
    application.batch().put(new Stored<>(object, uid, stamp.time(), stamp.position()));
    application.record(
        new ObjectApplied<>(uid, object),
        same == null ? Outcome.Result.CREATED : Outcome.Result.CONFIGURED,
        null);
  }

  /**
   * Runs last, since a node may come after its slices in the batch, and a namespace after its
   * templates.
   */
  private static void checkReferences(Application application, List<Manifest> manifests) {
    Map<List<Object>, Integer> counts = new HashMap<>();
    for (int i = 0; i < manifests.size(); i++) {
      Manifest manifest = manifests.get(i);
      String source = manifest.source();
      if (manifest.object() instanceof ResourceSlice slice
          && slice.nodeName() != null
          && application.find(Kind.NODE, slice.nodeName()) == null) {
        application.warn(i, Caveats.missingNode(slice.nodeName()));
      } else if (manifest.object() instanceof ClaimTemplate template) {
        String namespace = template.namespace();
        application
            .errors()
            .addAll(
                Gate.adminErrors(
                    template.spec(),
                    "spec.spec",
                    namespace,
                    application.holderOf(Kind.NAMESPACE, namespace),
                    source));
        checkCount(application, counts, template, MAX_TEMPLATES_IN_NAMESPACE, "templates", source);
      } else if (manifest.object() instanceof LimitRange range) {
        checkCount(
            application, counts, range, MAX_LIMIT_RANGES_IN_NAMESPACE, "limit ranges", source);
      } else if (manifest.object() instanceof DisruptionBudget budget) {
        checkCount(
            application,
            counts,
            budget,
            MAX_DISRUPTION_BUDGETS_IN_NAMESPACE,
            "disruption budgets",
            source);
      } else if (manifest.object() instanceof VolumeClaim claim
          && application.state().inventory().find(claim.kind(), claim.key()) == null) {
        checkCount(
            application, counts, claim, MAX_VOLUME_CLAIMS_IN_NAMESPACE, "volume claims", source);
      } else if (manifest.object() instanceof PodGroup group) {
        checkCount(application, counts, group, MAX_GROUPS_IN_NAMESPACE, "pod groups", source);
      } else if (manifest.object() instanceof ResourceQuota quota) {
        checkCount(application, counts, quota, MAX_QUOTAS_IN_NAMESPACE, "quotas", source);
        String idle = Caveats.idleKeys(quota);
        if (idle != null) {
          application.warn(i, idle);
        }
      }
    }
  }

  private static void checkCount(
      Application application,
      Map<List<Object>, Integer> counts,
      InventoryObject.Namespaced object,
      int most,
      String things,
      String source) {
    Inventory before = application.state().inventory();
    List<Object> key = List.of(object.kind(), object.namespace());
    counts.computeIfAbsent(key, unused -> before.allIn(object.kind(), object.namespace()).size());
    if (before.find(object.kind(), object.key()) == null
        && counts.merge(key, 1, Integer::sum) > most) {
      String detail =
          "\""
              + object.name()
              + "\" would pass the limit of "
              + most
              + " "
              + things
              + " in a namespace";
      application.errors().add(new FieldError("metadata.name", detail, source));
    }
  }

  static Decision delete(ClusterState state, Command.DeleteObject command, Context context) {
    String title = command.kind() + " " + command.name();
    Stored<?> stored = state.inventory().find(command.kind(), command.name());
    if (stored == null) {
      return Decision.unchanged(new Outcome.NotFound(title + " has not been applied."));
    }
    Outcome stale = command.precondition().check(title, stored.uid(), stored.version());
    if (stale != null) {
      return Decision.unchanged(stale);
    }
    Script script = new Script(state, context);
    Refusal refusal =
        stored.object() instanceof PodGroup group
            ? PodEndings.dissolve(script, group)
            : command.kind() == Kind.NAMESPACE ? empty(script, command.name()) : null;
    if (refusal != null) {
      return Decision.of(
          new DeletionRefused(command.kind(), command.name(), refusal),
          new Outcome.Refused(refusal));
    }
    script.record(new ObjectDeleted<>(stored.uid(), stored.object()));
    return script.decision(new Outcome.Deleted(stored));
  }

  /**
   * Kubernetes would delete claims and pods too. Capacity that is in use is never freed in passing
   * here.
   */
  private static @Nullable Refusal empty(Script script, String namespace) {
    ClusterState state = script.state();
    String claim = someClaimOf(state, namespace);
    String live =
        Stream.of(
                Stream.ofNullable(claim).map(name -> "claims, such as " + name + ". Release"),
                state.pods().page(namespace, "", 1).items().stream()
                    .map(pod -> "pods, such as " + pod.name() + ". Delete"),
                state.rollouts().page(namespace, "", 1).items().stream()
                    .map(rollout -> "rollouts, such as " + rollout.name() + ". Delete"))
            .flatMap(Function.identity())
            .findFirst()
            .orElse(null);
    if (live != null) {
      return Refusal.of(
          Reason.NAMESPACE_IN_USE,
          Kind.NAMESPACE + " " + namespace + " still holds " + live + " them first.");
    }
    // Limits stay, since a namespace's own admin may delete it and go on using its name.
    Stream.of(Kind.CLAIM_TEMPLATE, Kind.POD_GROUP, Kind.DISRUPTION_BUDGET, Kind.VOLUME_CLAIM)
        .flatMap(kind -> state.inventory().allIn(kind, namespace).stream())
        .forEach(within -> script.record(new ObjectDeleted<>(within.uid(), within.object())));
    return null;
  }

  private static @Nullable String someClaimOf(ClusterState state, String namespace) {
    return Stream.concat(
            Stream.of(
                    state.claims().page(namespace, "", 1),
                    state.claims().pageEnded(namespace, "", 1))
                .flatMap(page -> page.items().stream())
                .map(Claim::name),
            state.pending().page(namespace, "", 1).items().stream()
                .map(pending -> pending.claim().name()))
        .findFirst()
        .orElse(null);
  }
}
