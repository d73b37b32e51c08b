package dev.shareledger.command.rest;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.cluster.PodReadings;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Reservation;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.manifests.ManifestWriter;
import dev.shareledger.store.log.Answer;
import dev.shareledger.web.auth.Scope;
import dev.shareledger.web.http.Replies;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/**
 * The outcomes of commands on claims, as statuses and bodies.
 *
 * @param readable the namespaces whose claims a refusal may name
 */
record ClaimAnswers(boolean dryRun, Scope readable) {
  private record Release(
      String namespace,
      String name,
      String result,
      @Nullable String uid,
      List<String> shares,
      @Nullable Boolean dryRun) {}

  Answer ofAllocation(Outcome outcome, long position) {
    if (outcome instanceof Outcome.Allocated one) {
      return new Answer(
          one.created() ? 201 : 200,
          position,
          dryRun && one.created() ? null : one.claim().version(),
          LedgerJson.write(out -> write(out, one)));
    } else if (outcome instanceof Outcome.AllocatedAll all) {
      boolean created = all.claims().stream().anyMatch(Outcome.Allocated::created);
      return new Answer(
          created ? 201 : 200, position, null, LedgerJson.write(out -> write(out, all)));
    } else if (outcome instanceof Outcome.ClaimStands stands) {
      return new Answer(
          stands.underWay() ? 202 : 200,
          position,
          dryRun ? null : stands.claim().version(),
          LedgerJson.write(
              out ->
                  ManifestWriter.write(out, stands.claim(), stands.target(), List.of(), dryRun)));
    } else if (outcome instanceof Outcome.Waiting waiting) {
      return ofWaiting(202, waiting, position);
    }
    return Answers.failure(outcome, position, readable);
  }

  /** Takes the state with the outcome, since only that tells which pods use a claim. */
  LongFunction<Answer> ofReading(ClusterState state, Outcome outcome) {
    if (outcome instanceof Outcome.Allocated one) {
      return ofHeld(state, one.claim(), null);
    } else if (outcome instanceof Outcome.ClaimStands stands) {
      return ofHeld(state, stands.claim(), stands.target());
    }
    return position ->
        outcome instanceof Outcome.Waiting waiting
            ? ofWaiting(200, waiting, position)
            : ofAllocation(outcome, position);
  }

  private static LongFunction<Answer> ofHeld(
      ClusterState state, Claim claim, @Nullable Claim target) {
    List<Reservation> reservedFor = PodReadings.reservationsOf(state, claim);
    return position ->
        new Answer(
            200,
            position,
            claim.version(),
            LedgerJson.write(out -> ManifestWriter.write(out, claim, target, reservedFor, false)));
  }

  Answer ofRelease(Outcome outcome, long position) {
    Object body;
    if (outcome instanceof Outcome.ReleasedAll all) {
      body = Map.of("items", all.claims().stream().map(this::release).toList());
    } else if (outcome instanceof Outcome.Released || outcome instanceof Outcome.Withdrawn) {
      body = release(outcome);
    } else {
      return Answers.failure(outcome, position);
    }
    return new Answer(200, position, null, Replies.json(body));
  }

  private Release release(Outcome outcome) {
    if (outcome instanceof Outcome.Withdrawn withdrawn) {
      ClaimDraft claim = withdrawn.claim().claim();
      return gone(claim.namespace(), claim.name(), "withdrawn", claim.uid(), List.of());
    }
    Outcome.Released released = (Outcome.Released) outcome;
    Claim claim = released.claim();
    if (claim == null) {
      return gone(released.namespace(), released.name(), "absent", null, List.of());
    }
    boolean waits = claim.course().ending() != null && !claim.held().isEmpty();
    return gone(
        claim.namespace(),
        claim.name(),
        waits ? "releasing" : "released",
        claim.uid(),
        claim.shares());
  }

  private Release gone(
      String namespace, String name, String result, @Nullable String uid, List<Share> shares) {
    return new Release(
        namespace,
        name,
        result,
        uid,
        shares.stream().map(Share::id).toList(),
        dryRun ? true : null);
  }

  private Answer ofWaiting(int status, Outcome.Waiting waiting, long position) {
    PendingClaim claim = waiting.claim();
    boolean imagined = dryRun && waiting.created();
    byte[] body =
        LedgerJson.write(
            out -> ManifestWriter.write(out, claim, imagined, more -> standing(more, waiting)));
    return new Answer(status, position, imagined ? null : claim.version(), body);
  }

  private void standing(JsonGenerator out, Outcome.Waiting waiting) {
    if (waiting.claim().ticket() != null) {
      out.writeNumberProperty("ahead", waiting.ahead());
    }
    if (waiting.why() != null) {
      Refusals.write(out, waiting.why(), readable);
    }
  }

  private void write(JsonGenerator out, Outcome.Allocated allocated) {
    ManifestWriter.write(out, allocated.claim(), dryRun && allocated.created());
  }

  private void write(JsonGenerator out, Outcome.AllocatedAll all) {
    out.writeStartObject();
    out.writeArrayPropertyStart("items");
    all.claims().forEach(each -> write(out, each));
    out.writeEndArray();
    out.writeEndObject();
  }
}
