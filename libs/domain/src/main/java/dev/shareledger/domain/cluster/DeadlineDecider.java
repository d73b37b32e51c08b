package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.claim.Course;
import dev.shareledger.domain.claim.Deadline;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.ClaimRenewed;
import dev.shareledger.domain.share.EndCause;
import dev.shareledger.domain.share.Flag;
import dev.shareledger.domain.share.Life;
import dev.shareledger.domain.share.Resize;
import dev.shareledger.domain.share.ShareState;
import dev.shareledger.domain.share.Step;
import dev.shareledger.domain.value.Times;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Meets the deadlines of allocations, and renews a time to live. */
final class DeadlineDecider {
  private static final int AT_A_TIME = 64;

  private DeadlineDecider() {}

  static Decision meet(Script script) {
    Claims claims = script.state().claims();
    for (long grant : claims.deadlines().due(script.now(), AT_A_TIME)) {
      Claim claim = script.latest(requireNonNull(claims.findGrant(grant)));
      Deadline deadline = Deadline.of(claim);
      if (deadline != null && Times.hasCome(deadline.at(), script.now())) {
        meet(script, claim, deadline);
      }
    }
    if (!script.state().watches().isHalted()) {
      for (long grant : claims.selfStops().due(script.now(), AT_A_TIME)) {
        freeStopped(script, script.latest(requireNonNull(claims.findGrant(grant))));
      }
    }
    return script.decision(new Outcome.Recorded());
  }

  private static void meet(Script script, Claim claim, Deadline deadline) {
    Share share = deadline.share();
    switch (deadline.kind()) {
      case EXPIRE -> Endings.end(script, claim, EndCause.EXPIRED, "Its time to live ran out.");
      case EVICT -> EvictionDecider.evict(script, claim, requireNonNull(claim.course().eviction()));
      case ABORT_MIGRATION ->
          Endings.end(script, claim, EndCause.MIGRATION_ABORTED, "It was not enforced in time.");
      case FORGET -> Endings.forget(script, claim, EndCause.EXPIRED);
      case BIND ->
          Endings.end(
              script,
              claim,
              EndCause.BINDING_FAILED,
              "The binding conditions of share "
                  + requireNonNull(share).id()
                  + " were not met in time.");
      case ENFORCE -> idle(script, claim, requireNonNull(share), false);
      case USE -> idle(script, claim, requireNonNull(share), true);
      case RETRY ->
          step(
              script,
              claim,
              Step.RETRIED,
              requireNonNull(share),
              life -> {
                life.phase = ShareState.ALLOCATED;
                life.retryAt = null;
                life.generation++;
              });
      case REVERT ->
          step(
              script,
              claim,
              Step.REVERTING,
              requireNonNull(share),
              life -> {
                life.resize = new Resize(requireNonNull(life.resize).size(), null);
                life.generation++;
                life.message = "The resize timed out.";
                life.flags.add(Flag.RESIZE_UNCONFIRMED);
              });
      case LEAK ->
          step(
              script,
              claim,
              Step.FLAGGED,
              requireNonNull(share),
              life -> {
                life.leakAt = null;
                life.flags.add(Flag.LEAK);
              });
    }
  }

  private static void step(
      Script script, Claim claim, Step step, Share share, Consumer<Life.Editor> change) {
    script.step(claim, step, List.of(share), (unused, life) -> change.accept(life));
  }

  private static void idle(Script script, Claim claim, Share share, boolean unused) {
    if (share.termsOrNone().releaseIdle()) {
      Endings.end(
          script,
          claim,
          unused ? EndCause.NEVER_USED : EndCause.NEVER_ENFORCED,
          "Share "
              + share.id()
              + " was not "
              + (unused ? "used" : "enforced")
              + " within its class's timeout.");
    } else {
      step(
          script,
          claim,
          Step.FLAGGED,
          share,
          life -> life.flags.add(unused ? Flag.NEVER_USED : Flag.NEVER_ENFORCED));
    }
  }

  /** The class is asked again, since its word may have been taken back or its margin raised. */
  private static void freeStopped(Script script, Claim before) {
    Claim claim =
        script.step(
            before,
            Step.UNKNOWN,
            before.held(),
            (share, life) -> {
              Long margin =
                  script.state().inventory().policyOf(share.deviceClass()).selfStopSeconds();
              if (Times.hasCome(life.freeAt, script.now())) {
                life.freeAt =
                    margin == null ? null : requireNonNull(life.lostAt).plusSeconds(margin);
              }
            });
    Predicate<Share> stopped = share -> Times.hasCome(claim.lifeOf(share).freeAt(), script.now());
    if (claim.held().stream().anyMatch(stopped)) {
      Endings.end(
          script,
          claim,
          EndCause.SELF_STOPPED,
          "Node " + claim.node() + " was lost, and its driver has stopped by itself.",
          stopped);
    }
  }

  static Decision renew(Script script, Claim claim, @Nullable Long asked) {
    Course.Expiry old = claim.course().expiry();
    if (asked == null && old == null) {
      return Decision.unchanged(
          Outcome.invalid("ttlSeconds", "is required, since the claim has no time to live yet"));
    }
    long ttl = asked != null ? asked : requireNonNull(old).ttlSeconds();
    Claim after =
        script.record(
            claim,
            new ClaimRenewed(
                claim.namespace(),
                claim.name(),
                claim.uid(),
                claim.node(),
                claim.grant(),
                new Course.Expiry(ttl, script.now().plusSeconds(ttl))));
    return script.decision(
        new Outcome.ClaimStands(after, script.state().claims().targetOf(claim), false));
  }
}
