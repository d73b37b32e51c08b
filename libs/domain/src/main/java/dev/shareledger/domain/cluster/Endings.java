package dev.shareledger.domain.cluster;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Course;
import dev.shareledger.domain.claim.Line;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.event.AllocationEnded;
import dev.shareledger.domain.event.ClaimQueued;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.share.EndCause;
import dev.shareledger.domain.share.ShareState;
import dev.shareledger.domain.share.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Ends allocations, and frees of their shares only those that no driver can hold. */
final class Endings {
  private static final Duration KEPT = Duration.ofDays(1);
  // Else a claim that breaks every device that it is given would go round for ever.
  private static final int MAX_REQUEUES = 5;

  private Endings() {}

  /** Whether a driver may be enforcing a share, with its report still on the way. */
  static boolean mayBeHeld(ClusterState state, Claim claim, Share share) {
    return claim.lifeOf(share).reported() || state.watches().isWatched(claim.node());
  }

  static Claim end(Script script, Claim claim, EndCause cause, @Nullable String detail) {
    return end(script, claim, cause, detail, share -> false);
  }

  /**
   * Takes an allocation in any state.
   *
   * @param gone the shares that are known to be held by no driver
   */
  static Claim end(
      Script script,
      Claim allocation,
      EndCause cause,
      @Nullable String detail,
      Predicate<Share> gone) {
    Claim claim = script.latest(allocation);
    if (claim.course().ending() != null) {
      return free(script, claim, gone, cause);
    }
    Berth.Use use =
        claim.stands() && cause != EndCause.MIGRATED ? script.pods().useOf(claim) : null;
    // A claim that came with a pod has no life of its own to go back to.
    boolean own = claim.stands() && (use == null || use.tenure() == Berth.Tenure.POSTED);
    ClaimQueued again =
        own && cause.blamesTheDevice() ? requeueing(script.state(), claim, cause) : null;
    boolean kept = own && cause.surprises() && again == null;
    Claim target = script.state().claims().targetOf(claim);
    if (target != null && cause != EndCause.MIGRATED) {
      end(
          script,
          target,
          EndCause.MIGRATION_ABORTED,
          "The allocation that it was to replace has ended.");
    }
    Claim ended =
        script.record(
            claim, AllocationEnded.of(claim, cause, detail, kept ? script.now().plus(KEPT) : null));
    Predicate<Share> loose = gone.or(share -> !mayBeHeld(script.state(), claim, share));
    ended = askToRemove(script, free(script, ended, loose, cause));
    if (again != null) {
      script.record(again);
    }
    if (use != null) {
      PodEndings.claimEnded(script, claim, use, cause);
    }
    return ended;
  }

  private static Claim free(Script script, Claim claim, Predicate<Share> which, EndCause cause) {
    List<Share> shares = claim.charged().stream().filter(which).toList();
    return shares.isEmpty() ? claim : script.record(claim, ShareReleased.of(claim, shares, cause));
  }

  private static Claim askToRemove(Script script, Claim claim) {
    Instant now = script.now();
    long leakSeconds = ClusterSettings.leakSeconds(script.state().settings());
    return script.step(
        claim,
        Step.RELEASING,
        claim.held(),
        (share, life) -> {
          life.phase =
              claim.lifeOf(share).failedForGood() ? ShareState.FAILED : ShareState.RELEASING;
          life.retryAt = null;
          life.releasingSince = now;
          life.leakAt = now.plusSeconds(leakSeconds);
        });
  }

  /** Null unless a class of the claim asks for it, and the queue has a place. */
  private static @Nullable ClaimQueued requeueing(ClusterState state, Claim claim, EndCause cause) {
    Course course = claim.course();
    if (course.requeues() >= MAX_REQUEUES
        || claim.shares().stream()
            .noneMatch(share -> state.inventory().policyOf(share.deviceClass()).requeue())) {
      return null;
    }
    ClaimSpec spec = claim.specAsSized();
    String node = course.pinned() ? claim.node() : null;
    if (ClaimDecider.fullness(
            state.pending().queue(),
            new Line.Shape(claim.namespace(), spec, node, course.priority()))
        != null) {
      return null;
    }
    Course.Expiry expiry = course.expiry();
    ClaimDraft draft =
        new ClaimDraft(
            claim.namespace(),
            claim.name(),
            claim.uid(),
            claim.labels(),
            spec,
            null,
            expiry == null ? null : expiry.ttlSeconds(),
            course.requeues() + 1);
    return new ClaimQueued(
        draft,
        node,
        course.priority(),
        null,
        Refusal.of(
            Reason.DEVICE_LOST,
            "It lost the devices of event " + claim.grant() + ": " + cause + "."));
  }

  /** Drops a claim that was kept only to be read. */
  static Claim forget(Script script, Claim claim, EndCause cause) {
    return script.record(claim, AllocationEnded.of(claim, cause, null, null));
  }
}
