package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.command.ClaimManifest;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.event.ClaimApplied;
import dev.shareledger.domain.event.ClaimRefused;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.quota.Bill;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.value.FieldError;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decides the claims of an apply. One without an allocation is only kept; one with it is adopted as
 * it stands.
 */
final class ClaimImporter {
  private static final String LABELS_KEPT =
      "its labels are left as they are, since it is allocated or waiting";

  private final Application application;
  private final ClusterState state;
  private final Context context;
  private final Adoption adoption;
  private final QuotaCheck quotas;
  private @Nullable Decision overQuota;
  private final Map<String, ClaimManifest> seen = new HashMap<>();
  private final Map<String, Long> versions = new HashMap<>();

  ClaimImporter(Application application, QuotaCheck quotas, Context context) {
    this.application = application;
    this.state = application.state();
    this.context = context;
    this.quotas = quotas;
    this.adoption = new Adoption(application, context.newId());
  }

  /** Returns what is decided in the apply's place, if a precondition or a quota stops it. */
  @Nullable Decision importAll(List<ClaimManifest> manifests, Precondition precondition) {
    for (ClaimManifest manifest : manifests) {
      ClaimDraft draft = manifest.claim();
      Claim existing = state.claims().find(draft.namespace(), draft.name());
      PendingClaim pending = state.pending().find(draft.namespace(), draft.name());
      String title = Gate.title(draft.namespace(), draft.name());
      Outcome stale;
      if (existing != null) {
        stale = precondition.check(title, existing.uid(), existing.version());
      } else {
        stale =
            pending == null
                ? precondition.checkAbsent(title)
                : precondition.check(title, pending.uid(), pending.version());
      }
      if (stale != null) {
        return Decision.unchanged(stale);
      }
      ClaimManifest earlier = seen.putIfAbsent(title, manifest);
      if (earlier == null) {
        versions.put(
            title, existing == null ? importNew(manifest, pending) : compare(manifest, existing));
      } else if (earlier.claim().equals(draft)
          && Objects.equals(earlier.allocation(), manifest.allocation())) {
        application.leave(requireNonNull(versions.get(title)), null);
      } else {
        reject(
            manifest,
            "metadata.name",
            "\"" + draft.name() + "\" is also the name of " + earlier.source() + ", which differs");
      }
    }
    return application.errors().isEmpty() ? overQuota : null;
  }

  private long compare(ClaimManifest manifest, Claim existing) {
    ClaimManifest.Allocation allocation = manifest.allocation();
    checkSame(manifest, existing.spec(), existing.uid());
    if (allocation != null && !Adoption.describes(allocation, existing)) {
      reject(
          manifest,
          "status.allocation",
          "differs from what the claim holds, and cannot change; release the claim first");
    }
    application.leave(
        existing.version(),
        existing.labels().equals(manifest.claim().labels()) ? null : LABELS_KEPT);
    return existing.version();
  }

  /** Returns the claim's version afterwards. */
  private long importNew(ClaimManifest manifest, @Nullable PendingClaim pending) {
    ClaimDraft draft = manifest.claim();
    Refusal full = pending == null ? Gate.full(state, draft.namespace()) : null;
    if (full != null) {
      reject(
          manifest, "metadata.name", "\"" + draft.name() + "\" cannot be kept. " + full.message());
    }
    if (pending != null) {
      checkSame(manifest, pending.claim().spec(), pending.uid());
    }
    long position = application.next().position();
    ClaimManifest.Allocation allocation = manifest.allocation();
    if (allocation != null) {
      adoption.adopt(Granting.identified(draft, pending, context), allocation, manifest.source());
      return position;
    }
    boolean sameLabels = pending != null && pending.claim().labels().equals(draft.labels());
    if (pending != null && (sameLabels || pending.ticket() != null)) {
      application.leave(pending.version(), sameLabels ? null : LABELS_KEPT);
      return pending.version();
    }
    application
        .errors()
        .addAll(
            Gate.adminErrors(
                draft.spec(),
                "spec",
                draft.namespace(),
                application.holderOf(Kind.NAMESPACE, draft.namespace()),
                manifest.source()));
    Refusal over =
        pending == null && overQuota == null
            ? quotas.admit(draft.namespace(), Bill.of(draft.spec()))
            : null;
    if (over != null) {
      Refusal refusal =
          over.blaming(draft.name(), "Nothing is applied, because of claim " + draft.name() + ". ");
      overQuota = Decision.of(new ClaimRefused(draft, null, refusal), new Outcome.Refused(refusal));
    }
    application.record(
        new ClaimApplied(Granting.identified(draft, pending, context)),
        pending == null ? Outcome.Result.CREATED : Outcome.Result.CONFIGURED,
        Caveats.PENDING);
    return position;
  }

  private void checkSame(ClaimManifest manifest, ClaimSpec spec, String uid) {
    if (!spec.equals(manifest.claim().spec())) {
      reject(
          manifest,
          "spec",
          "differs from that of the existing claim, and cannot change; release the claim first");
    } else if (Gate.difference(manifest.claim(), spec, uid) != null) {
      reject(
          manifest,
          "metadata.uid",
          "\""
              + manifest.claim().uid()
              + "\" is not the existing claim's "
              + uid
              + "; release that first");
    }
  }

  private void reject(ClaimManifest manifest, String field, String detail) {
    application.errors().add(new FieldError(field, detail, manifest.source()));
  }
}
