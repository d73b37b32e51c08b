package dev.shareledger.domain.cluster;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.claim.Course;
import dev.shareledger.domain.claim.Footprint;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.claim.Ticket;
import dev.shareledger.domain.command.Terms;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Namespace;
import dev.shareledger.domain.quota.Bill;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.domain.value.FieldError;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a claim must pass before any device is looked at, however it arrives. */
final class Gate {
  // A claim may ask for no capacity at all, so capacity alone does not bound the memory of claims.
  private static final long NAMESPACE_MIB = 512;
  private static final long CLUSTER_MIB = 1024;

  private Gate() {}

  static String title(String namespace, String name) {
    return "Claim " + Claims.key(namespace, name);
  }

  /** Why a namespace can keep no more claims, or null if it can. */
  static @Nullable Refusal full(ClusterState state, String namespace) {
    Footprint allocated = state.claims().footprint();
    Footprint pending = state.pending().footprint();
    String scope = null;
    if (allocated.bytesIn(namespace) + pending.bytesIn(namespace) >= NAMESPACE_MIB << 20) {
      scope = "namespace " + namespace + " have reached its limit of " + NAMESPACE_MIB;
    } else if (allocated.bytes() + pending.bytes() >= CLUSTER_MIB << 20) {
      scope = "the cluster have reached its limit of " + CLUSTER_MIB;
    }
    return scope == null
        ? null
        : Refusal.of(
            Reason.LIMIT_EXCEEDED, "The live claims of " + scope + " MiB. Release some first.");
  }

  /** Why a claim that is new cannot be created, or null if it can. */
  static @Nullable Refusal admit(ClusterState state, ClaimDraft draft, QuotaCheck quotas) {
    Refusal full = full(state, draft.namespace());
    return full != null ? full : quotas.admit(draft.namespace(), Bill.of(draft.spec()));
  }

  static List<FieldError> adminErrors(
      ClusterState state, ClaimDraft claim, @Nullable String source) {
    return adminErrors(claim.spec(), "spec", claim.namespace(), state.inventory(), source);
  }

  /** One for each request that asks for admin access, unless its namespace allows that. */
  static List<FieldError> adminErrors(
      ClaimSpec spec, String path, String namespace, Inventory inventory, @Nullable String source) {
    if (spec.requests().stream().noneMatch(DeviceRequest::adminAccess)) {
      return List.of();
    }
    Namespace applied = inventory.find(Kind.NAMESPACE, namespace, Namespace.class);
    List<FieldError> errors = new ArrayList<>();
    if (applied == null || !"true".equals(applied.labels().get(Namespace.ADMIN_ACCESS))) {
      List<List<DeviceRequest>> requests = spec.choices();
      for (int i = 0; i < requests.size(); i++) {
        if (requests.get(i).get(0).adminAccess()) {
          String detail =
              "true needs the label "
                  + Namespace.ADMIN_ACCESS
                  + ": \"true\" on namespace "
                  + namespace;
          errors.add(
              new FieldError(
                  path + ".devices.requests[" + i + "].exactly.adminAccess", detail, source));
        }
      }
    }
    return errors;
  }

  /** How a draft differs from the claim that has its name, or null if it is the same claim. */
  static @Nullable String difference(ClaimDraft draft, ClaimSpec spec, String uid) {
    if (!spec.equals(draft.spec())) {
      return "with another spec";
    }
    return draft.uid() == null || draft.uid().equals(uid) ? null : "with another UID";
  }

  /** Why a draft cannot have the name of an allocated claim, or null if it is that claim. */
  static @Nullable Refusal clash(ClaimDraft draft, @Nullable String node, Claim existing) {
    String difference = difference(draft, existing.spec(), existing.uid());
    if (difference == null && node != null && !node.equals(existing.node())) {
      difference = "but not on node " + node;
    }
    Course.Expiry expiry = existing.course().expiry();
    if (difference == null
        && draft.ttlSeconds() != null
        && (expiry == null || expiry.ttlSeconds() != draft.ttlSeconds())) {
      difference = "with another time to live, which only a renewal changes";
    }
    return clash(draft, "is already allocated", difference);
  }

  /**
   * The same for a pending claim. Null terms are those of a command that cannot take a claim out of
   * the queue.
   */
  static @Nullable Refusal clash(ClaimDraft draft, @Nullable Terms terms, PendingClaim existing) {
    String difference = difference(draft, existing.claim().spec(), existing.uid());
    Ticket ticket = existing.ticket();
    if (ticket == null) {
      return clash(draft, "has been applied", difference);
    }
    if (difference == null) {
      difference = terms == null ? "on its own" : difference(terms, ticket);
    }
    if (difference == null && !Objects.equals(draft.ttlSeconds(), existing.claim().ttlSeconds())) {
      difference = "with another time to live";
    }
    return clash(draft, "is already waiting", difference);
  }

  private static @Nullable String difference(Terms terms, Ticket ticket) {
    if (!Objects.equals(terms.node(), ticket.node())) {
      return ticket.node() == null ? "for any node" : "for node " + ticket.node();
    }
    if (terms.priority() != ticket.priority()) {
      return "at priority " + ticket.priority();
    }
    Duration wait =
        ticket.expiresAt() == null ? null : Duration.between(ticket.since(), ticket.expiresAt());
    return terms.queue() && !Objects.equals(terms.maxWait(), wait)
        ? "with another limit on its wait"
        : null;
  }

  private static @Nullable Refusal clash(
      ClaimDraft draft, String state, @Nullable String difference) {
    return difference == null
        ? null
        : Refusal.of(
            Reason.ALREADY_EXISTS,
            title(draft.namespace(), draft.name())
                + " "
                + state
                + ", "
                + difference
                + ". Release it first, or use another name.");
  }
}
