package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.event.RolloutChanged;
import dev.shareledger.domain.pod.Phase;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Sizing;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.rollout.Rollout;
import dev.shareledger.domain.rollout.RolloutPod;
import dev.shareledger.domain.rollout.RolloutSpec;
import dev.shareledger.domain.value.FieldError;
import dev.shareledger.domain.value.Times;
import dev.shareledger.domain.workload.Sizes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes a rollout one step on: notes how its pods have fared, and starts or undoes the next. */
final class RolloutRunner {
  // Each may carry a pod's sizes, and all of one step are one event.
  private static final int CHANGES_IN_A_STEP = 8;

  private final Script script;
  private final Rollout rollout;
  private final RolloutSpec spec;
  private final List<RolloutPod> members;
  private final SortedSet<Integer> changed = new TreeSet<>();
  private Rollout.Standing standing;

  private RolloutRunner(Script script, Rollout rollout) {
    this.script = script;
    this.rollout = rollout;
    this.spec = rollout.spec();
    this.members = new ArrayList<>(rollout.members());
    this.standing = rollout.standing();
  }

  static void advance(Script script, String key) {
    Rollout rollout = script.state().rollouts().find(key);
    if (rollout != null && !rollout.standing().state().over()) {
      new RolloutRunner(script, rollout).run();
    }
  }

  private void run() {
    if (standing.state() == Rollout.State.AWAITING_APPROVAL) {
      Instant opening = ClusterSettings.approvals(script.state().settings()).opening(script.now());
      boolean open = Times.hasCome(opening, script.now());
      standing =
          open
              ? new Rollout.Standing(Rollout.State.RUNNING, 0, true, null, null)
              : new Rollout.Standing(standing.state(), 0, false, opening, standing.message());
    } else if (standing.state() == Rollout.State.ROLLING_BACK) {
      undo();
    } else {
      proceed();
    }

    if (!changed.isEmpty() || !standing.equals(rollout.standing())) {
      script.record(
          new RolloutChanged(
              rollout.namespace(),
              rollout.name(),
              rollout.uid(),
              standing,
              changed.stream().map(members::get).toList()));
    }
  }

  /** Whether this step can take no more. Its event asks for the next. */
  private boolean isFull() {
    return changed.size() >= CHANGES_IN_A_STEP;
  }

  private void update(int index, UnaryOperator<RolloutPod> change) {
    RolloutPod before = members.get(index);
    RolloutPod after = isFull() ? before : change.apply(before);
    if (!after.equals(before)) {
      members.set(index, after);
      changed.add(index);
    }
  }

  private void updateAll(UnaryOperator<RolloutPod> change) {
    IntStream.range(0, members.size()).forEach(index -> update(index, change));
  }

  /** Null if it has gone, or is going. */
  private @Nullable Pod podOf(RolloutPod member) {
    Pod pod = script.pods().find(Pod.key(rollout.namespace(), member.pod()));
    return pod == null
            || !pod.uid().equals(member.uid())
            || pod.deletion() != null
            || pod.phase() == Phase.SUCCEEDED
        ? null
        : pod;
  }

  private long count(RolloutPod.State state) {
    return members.stream().filter(member -> member.state() == state).count();
  }

  private void proceed() {
    updateAll(
        member ->
            member.state() == RolloutPod.State.RESIZING
                    || member.state() == RolloutPod.State.RESIZED
                ? watched(member)
                : member);
    long places = spec.maxConcurrent() - count(RolloutPod.State.RESIZING);
    boolean going =
        standing.state() == Rollout.State.RUNNING && count(RolloutPod.State.FAILED) == 0;
    for (int i = 0;
        going && places > 0 && i < members.size() && spec.batchOf(i) <= standing.batch();
        i++) {
      if (members.get(i).state() == RolloutPod.State.WAITING) {
        update(i, this::start);
        going = members.get(i).state() != RolloutPod.State.FAILED;
        places--;
      }
    }
    RolloutPod failed =
        members.stream()
            .filter(member -> member.state() == RolloutPod.State.FAILED)
            .findFirst()
            .orElse(null);
    if (failed != null) {
      standing =
          standing.entering(
              Rollout.State.ROLLING_BACK,
              "Pod " + failed.pod() + " halted it. " + failed.message());
    } else if (going && !isFull() && isBatchDone()) {
      closeBatch();
    }
  }

  private boolean isBatchDone() {
    return IntStream.range(0, members.size())
        .filter(i -> spec.batchOf(i) <= standing.batch())
        .mapToObj(members::get)
        .noneMatch(
            member ->
                member.state() == RolloutPod.State.WAITING
                    || member.state() == RolloutPod.State.RESIZING);
  }

  private void closeBatch() {
    Instant settles =
        standing.wakeAt() == null
            ? script.now().plusSeconds(spec.settleSeconds())
            : standing.wakeAt();
    boolean empty = standing.batch() == 0 && spec.canary() == 0;
    if (!empty && !Times.hasCome(settles, script.now())) {
      standing =
          new Rollout.Standing(
              standing.state(), standing.batch(), standing.approved(), settles, null);
    } else if (standing.batch() >= spec.batchOf(members.size() - 1)) {
      standing = standing.entering(Rollout.State.SUCCEEDED, null);
    } else {
      standing =
          new Rollout.Standing(
              standing.state(), standing.batch() + 1, standing.approved(), null, null);
    }
  }

  private RolloutPod start(RolloutPod member) {
    Pod pod = podOf(member);
    if (pod == null || pod.phase().finished()) {
      return member.settled(RolloutPod.State.SKIPPED, "It has gone.");
    }
    PodResizeDecider decider = new PodResizeDecider(script, pod);
    List<FieldError> errors = new ArrayList<>();
    Sizes target = decider.targetOf(RolloutDecider.changeFor(spec, pod), errors);
    if (errors.isEmpty() && target.equals(pod.allocated()) && target.equals(pod.desired())) {
      return member.settled(RolloutPod.State.SKIPPED, "It has these sizes already.");
    }
    String held = standing.approved() || !errors.isEmpty() ? null : decider.whyHeld(target);
    Refusal barred = errors.isEmpty() && held == null ? decider.barred(target) : null;
    String fault =
        !errors.isEmpty()
            ? errors.get(0).field() + ": " + errors.get(0).detail()
            : held != null
                ? "Its resize now needs approval, since " + held + "."
                : barred == null ? null : barred.message();
    return fault != null
        ? member.settled(RolloutPod.State.FAILED, fault)
        : underWay(
            member,
            RolloutPod.State.RESIZING,
            pod.allocated(),
            Retargeting.to(script, pod, target, false));
  }

  private RolloutPod underWay(RolloutPod member, RolloutPod.State state, Sizes before, Pod pod) {
    return new RolloutPod(
        member.pod(),
        member.uid(),
        state,
        before,
        pod.generation(),
        pod.mishaps(),
        script.now().plusSeconds(spec.timeoutSeconds()),
        member.message());
  }

  /** A pod that has been resized is watched on, since its first OOM kill may come batches later. */
  private RolloutPod watched(RolloutPod member) {
    Pod pod = podOf(member);
    if (pod == null || isOvertaken(member, pod)) {
      return member.settled(
          RolloutPod.State.SKIPPED,
          pod == null ? "It has gone." : "It has been resized by someone else.");
    }
    String fault =
        pod.mishaps() > member.mishaps()
            ? "It had an OOM kill or an unexpected restart."
            : faultOf(member, pod);
    if (fault != null) {
      return member.settled(RolloutPod.State.FAILED, fault);
    }
    return isSettled(pod) ? member.settled(RolloutPod.State.RESIZED, null) : member;
  }

  /** A resize that fails for want of room raises the generation too. */
  private static boolean isOvertaken(RolloutPod member, Pod pod) {
    Sizing.Failure failure = pod.sizing().failure();
    return pod.generation() > member.generation()
        && (failure == null || failure.generation() > member.generation());
  }

  private @Nullable String faultOf(RolloutPod member, Pod pod) {
    Sizing sizing = pod.sizing();
    if (pod.phase() == Phase.FAILED) {
      return "It has failed.";
    } else if (sizing.failure() != null
        && sizing.failure().generation() >= member.generation()
        && !sizing.failure().fault().isOfProposal()) {
      return sizing.failure().message();
    } else if (sizing.pending() != null && sizing.pending().until() == null) {
      return sizing.pending().message();
    }
    boolean late = Times.hasCome(member.until(), script.now()) && !isSettled(pod);
    return !late
        ? null
        : "It was not resized and ready within "
            + spec.timeoutSeconds()
            + " s."
            + (sizing.pending() == null ? "" : " " + sizing.pending().message());
  }

  private boolean isSettled(Pod pod) {
    return pod.sizing().pending() == null
        && pod.sizing().progress() == null
        && (pod.containersReady() || !script.pods().isHeard(pod));
  }

  private void undo() {
    updateAll(
        member ->
            switch (member.state()) {
              case RESIZING -> member.settled(RolloutPod.State.FAILED, "The rollout was halted.");
              case RESTORING -> restoring(member);
              default -> member;
            });
    long places = spec.maxConcurrent() - count(RolloutPod.State.RESTORING);
    boolean left = false;
    // The last to be resized are the first to be restored, the one at fault among them.
    for (int i = members.size() - 1; i >= 0; i--) {
      RolloutPod member = members.get(i);
      if (member.before() != null
          && (member.state() == RolloutPod.State.RESIZED
              || member.state() == RolloutPod.State.FAILED)) {
        left = true;
        if (places-- > 0) {
          update(i, this::restore);
        }
      }
    }
    if (!left && !isFull() && count(RolloutPod.State.RESTORING) == 0) {
      standing =
          standing.entering(
              count(RolloutPod.State.STUCK) == 0 ? Rollout.State.ROLLED_BACK : Rollout.State.FAILED,
              standing.message());
    }
  }

  private RolloutPod restore(RolloutPod member) {
    Sizes before = requireNonNull(member.before());
    Pod pod = podOf(member);
    if (pod == null || pod.phase().finished() || isOvertaken(member, pod)) {
      return member.settled(RolloutPod.State.SKIPPED, null);
    }
    PodResizeDecider decider = new PodResizeDecider(script, pod);
    Refusal barred = decider.barredFromRestoring(before);
    return barred != null
        ? member.settled(RolloutPod.State.STUCK, barred.message())
        : underWay(member, RolloutPod.State.RESTORING, before, decider.restore(before));
  }

  private RolloutPod restoring(RolloutPod member) {
    Pod pod = podOf(member);
    if (pod == null || isOvertaken(member, pod)) {
      return member.settled(RolloutPod.State.SKIPPED, null);
    }
    String fault = faultOf(member, pod);
    if (fault != null) {
      return member.settled(RolloutPod.State.STUCK, fault);
    }
    return isSettled(pod) ? member.settled(RolloutPod.State.RESTORED, null) : member;
  }
}
