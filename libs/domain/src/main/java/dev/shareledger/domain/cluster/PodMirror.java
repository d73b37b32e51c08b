package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.command.Observation;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.pod.Nomination;
import dev.shareledger.domain.pod.Phase;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.value.KubeTimes;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.domain.workload.PodDraft;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows one of Kubernetes' pods, with an event for each step that an authority would record. */
final class PodMirror {
  private static final Nomination.Outside KUBERNETES =
      new Nomination.Outside("kubernetes", null, "kubernetes");

  private final Intake intake;
  private final Observation.OfPod seen;
  private final PodDraft draft;
  private Pod pod;

  private PodMirror(Intake intake, Observation.OfPod seen, PodDraft draft, Pod pod) {
    this.intake = intake;
    this.seen = seen;
    this.draft = draft;
    this.pod = pod;
  }

  static void observe(Intake intake, Observation.OfPod seen) {
    PodDraft draft = PodImporter.asItStands(seen.pod());
    Pod old = intake.state().pods().find(draft.namespace(), draft.name());
    boolean known = old != null && old.uid().equals(draft.uid());
    if (old != null
        && (!known || (old.node() != null && !old.node().equals(draft.spec().nodeName())))) {
      // No pod changes its node, so that too is another one.
      remove(intake, old.key(), KubeTimes.NONE);
      known = false;
    }
    new PodMirror(intake, seen, draft, known ? requireNonNull(old) : create(intake, seen, draft))
        .follow(known);
  }

  private static Pod create(Intake intake, Observation.OfPod seen, PodDraft draft) {
    Stamp stamp =
        new Stamp(intake.next().position(), requireNonNullElse(seen.createdAt(), intake.now()));
    Pod waiting =
        Pod.of(draft, requireNonNull(draft.uid()), stamp)
            .edit(
                next -> {
                  next.observed = seen.sighting();
                  next.phase = seen.phase();
                  next.generation = Math.max(1, seen.resize().generation());
                  next.desired = ResizeMirror.before(draft.sizes(), seen.resize());
                  next.allocated = next.desired;
                  next.actual = next.desired;
                });
    Refusal full = PodDecider.tooMuch(intake.state(), waiting, 0);
    if (full != null) {
      throw new Intake.PastLimit(full.message());
    }
    return draft.spec().nodeName() == null
        ? record(
            intake,
            PodChanged.Step.QUEUED,
            null,
            waiting,
            new KubeTimes(seen.createdAt(), seen.createdAt()))
        : record(
            intake,
            PodChanged.Step.PLACED,
            null,
            Berths.bind(intake, waiting, seen.scheduledAt(), true),
            new KubeTimes(seen.createdAt(), seen.scheduledAt()));
  }

  static void remove(Intake intake, String key, KubeTimes times) {
    Pod pod = intake.state().pods().find(key);
    if (pod == null) {
      return;
    }
    Pod last =
        endNomination(
            intake,
            pod,
            Nomination.Cause.STALE,
            "the pod was deleted",
            new KubeTimes(times.created(), null));
    Pod.Deletion deletion =
        requireNonNullElseGet(
            last.deletion(),
            () ->
                new Pod.Deletion(
                    "Deleted",
                    times.equals(KubeTimes.NONE) ? "Its deletion was not seen." : null,
                    intake.now(),
                    0,
                    false,
                    null));
    record(
        intake, PodChanged.Step.DELETED, last, last.edit(next -> next.deletion = deletion), times);
  }

  /** For a pod that was seen before its claim was. */
  static void link(Intake intake, String key) {
    Pod pod = intake.state().pods().find(key);
    Pod linked = pod == null || !pod.occupies() ? null : Berths.linked(intake, pod);
    if (linked != null && !linked.equals(pod)) {
      record(intake, PodChanged.Step.UPDATED, pod, linked, KubeTimes.NONE);
    }
  }

  private static Pod record(
      Intake intake, PodChanged.Step step, @Nullable Pod before, Pod pod, KubeTimes times) {
    Pod after = pod.edit(next -> next.version = intake.next().position());
    intake.record(PodChanged.of(step, before, after, null, Charging.Basis.OBSERVED), times);
    return after;
  }

  private void step(PodChanged.Step step, Pod after, @Nullable Instant at) {
    if (!after.equals(pod)) {
      pod = record(intake, step, pod, after, new KubeTimes(seen.createdAt(), at));
    }
  }

  private void follow(boolean known) {
    String node = draft.spec().nodeName();
    followNomination(node, known);
    Pod updated =
        pod.edit(
            next -> {
              next.spec = draft.spec();
              next.observed = seen.sighting();
            });
    if (node != null && pod.berth() == null) {
      step(
          PodChanged.Step.PLACED,
          Berths.bind(intake, updated, seen.scheduledAt(), false),
          seen.scheduledAt());
    } else {
      step(
          PodChanged.Step.UPDATED,
          updated.occupies() ? Berths.linked(intake, updated) : updated,
          null);
    }
    step(PodChanged.Step.RELABELLED, pod.edit(next -> next.labels = draft.labels()), null);
    if (!seen.phase().finished()) {
      ResizeMirror.Move resize = ResizeMirror.next(intake, pod, draft.sizes(), seen.resize());
      if (resize != null) {
        step(resize.step(), resize.pod(), seen.resize().since());
      }
    }
    followDeletion();
    step(
        seen.phase().finished() ? PodChanged.Step.FINISHED : PodChanged.Step.REPORTED,
        pod.edit(
            next -> {
              // A node that is out of touch makes the phase unknown, which says nothing.
              next.phase =
                  seen.phase() == Phase.PENDING && pod.phase() == Phase.RUNNING
                      ? pod.phase()
                      : seen.phase();
            }),
        null);
  }

  private void followNomination(@Nullable String bound, boolean known) {
    Nomination standing = pod.nominated();
    String wanted = bound != null || seen.phase().finished() ? null : seen.nominatedNode();
    if (standing != null && !standing.node().equals(wanted)) {
      Nomination.Cause cause =
          bound == null
              ? (wanted == null ? Nomination.Cause.WITHDRAWN : Nomination.Cause.REPLACED)
              : bound.equals(standing.node())
                  ? Nomination.Cause.BOUND_THERE
                  : Nomination.Cause.BOUND_ELSEWHERE;
      pod = endNomination(intake, pod, cause, null, new KubeTimes(seen.createdAt(), null));
    }
    if (wanted != null && pod.nominated() == null) {
      // Kubernetes does not say when it nominated, only since when the pod has found no node.
      Instant since = known ? intake.now() : requireNonNullElse(seen.scheduledAt(), intake.now());
      long position = intake.next().position();
      Nomination nomination =
          new Nomination(
              wanted,
              Long.toString(position),
              KUBERNETES,
              since,
              position,
              since.plusSeconds(ClusterSettings.stuckSeconds(intake.state().settings())),
              0,
              new Nomination.Room(pod.totalAt(pod.desired()), List.of(), List.of()),
              List.of(),
              null);
      step(PodChanged.Step.NOMINATED, pod.edit(next -> next.nomination = nomination), null);
    }
  }

  private static Pod endNomination(
      Intake intake, Pod pod, Nomination.Cause cause, @Nullable String detail, KubeTimes times) {
    Nomination standing = pod.nominated();
    return standing == null
        ? pod
        : record(
            intake,
            PodChanged.Step.NOMINATION_ENDED,
            pod,
            pod.edit(
                next ->
                    next.nomination =
                        standing.ended(new Nomination.End(cause, null, detail, intake.now()))),
            times);
  }

  /** A kubelet's own last deletion has no grace either, but comes after a final phase. */
  private void followDeletion() {
    Pod.Deletion asked = seen.deletion();
    if (asked == null) {
      return;
    }
    boolean forced = asked.graceSeconds() == 0 && pod.berth() != null && !seen.phase().finished();
    Pod.Deletion old = pod.deletion();
    if (old == null || (forced && !old.forced())) {
      step(
          PodChanged.Step.TERMINATING,
          pod.edit(
              next ->
                  next.deletion =
                      new Pod.Deletion(
                          asked.cause(),
                          asked.detail(),
                          asked.at(),
                          asked.graceSeconds(),
                          forced,
                          null)),
          asked.at());
    }
  }
}
