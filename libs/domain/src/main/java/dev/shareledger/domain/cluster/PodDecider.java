package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.command.PodView;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.event.PodRefused;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.PodQueue;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.workload.PodDraft;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decides the placing and deletion of a pod, and hands the other commands on pods to their
 * deciders.
 */
final class PodDecider {
  // An event in the middle of a resize carries its sizes up to eight times.
  private static final long POD_KIB = 48;
  private static final long NAMESPACE_MIB = 512;
  private static final long CLUSTER_MIB = 1_024;
  private static final int MAX_WAITING = 100_000;
  // Each kind of pod is looked at whenever room appears.
  private static final int MAX_LINES = 16_384;

  private PodDecider() {}

  static Decision decide(ClusterState state, PodCommand command, Context context) {
    Script script = new Script(state, context);
    if (command instanceof PodCommand.PlacePod place) {
      return place(script, place, context);
    } else if (command instanceof PodCommand.DeletePod delete) {
      return delete(script, delete);
    } else if (command instanceof PodCommand.ReportPod report) {
      return PodReportDecider.report(script, report);
    } else if (command instanceof PodCommand.ResizePod resize) {
      return on(
          state,
          resize.namespace(),
          resize.name(),
          resize.precondition(),
          pod -> new PodResizeDecider(script, pod).resize(resize.change(), resize.actor()));
    } else if (command instanceof PodCommand.SettleResize settle) {
      return on(
          state,
          settle.namespace(),
          settle.name(),
          settle.precondition(),
          pod -> new PodResizeDecider(script, pod).settle(settle.verb(), settle.actor()));
    } else if (command instanceof PodCommand.StartRollout start) {
      return RolloutDecider.start(script, start, context);
    } else if (command instanceof PodCommand.SteerRollout steer) {
      return RolloutDecider.steer(script, steer);
    } else if (command instanceof PodCommand.ServePods serve) {
      return new PodQueueDecider(script, serve, context).serve();
    } else if (command instanceof PodCommand.OfNomination ofNomination) {
      try (NominationDecider decider = new NominationDecider(script, context)) {
        return script.decision(decider.decide(ofNomination));
      }
    } else if (command instanceof PodCommand.ReviewMounts review) {
      review.keys().forEach(key -> VolumePlan.review(script, key));
    } else if (command instanceof PodCommand.AdvanceRollout advance) {
      RolloutRunner.advance(script, advance.key());
    } else if (command instanceof PodCommand.ReviewProposals review) {
      review.keys().forEach(key -> PodDeadlines.review(script, key));
    } else {
      PodDeadlines.meet(script);
    }
    return script.decision(new Outcome.Recorded());
  }

  static String title(String namespace, String name) {
    return "Pod " + Pod.key(namespace, name);
  }

  static Outcome notFound(String namespace, String name) {
    return new Outcome.NotFound(title(namespace, name) + " does not exist.");
  }

  private static Decision on(
      ClusterState state,
      String namespace,
      String name,
      Precondition precondition,
      Function<Pod, Decision> decider) {
    Pod pod = state.pods().find(namespace, name);
    Outcome stale =
        pod == null
            ? notFound(namespace, name)
            : precondition.check(title(namespace, name), pod.uid(), pod.version());
    return stale == null ? decider.apply(requireNonNull(pod)) : Decision.unchanged(stale);
  }

  private static Decision delete(Script script, PodCommand.DeletePod command) {
    if (script.state().pods().find(command.namespace(), command.name()) == null) {
      return Decision.unchanged(new Outcome.PodGone(command.namespace(), command.name(), null));
    }
    return on(
        script.state(),
        command.namespace(),
        command.name(),
        command.precondition(),
        pod -> {
          // Only the caller can force it, and no spec.
          Pod after =
              PodEndings.stop(
                  script,
                  pod,
                  "Deleted",
                  null,
                  requireNonNullElse(
                      command.graceSeconds(), Math.max(1, pod.spec().graceSeconds())));
          boolean gone = script.pods().find(pod.key()) == null;
          return script.decision(
              gone
                  ? new Outcome.PodGone(pod.namespace(), pod.name(), after)
                  : new Outcome.PodStands(
                      script.pods().viewOf(after, null), false, !script.events().isEmpty()));
        });
  }

  private static Decision place(Script script, PodCommand.PlacePod command, Context context) {
    ClusterState state = script.state();
    String title = title(command.pod().namespace(), command.pod().name());
    Pod existing = state.pods().find(command.pod().namespace(), command.pod().name());
    Outcome stale =
        existing == null
            ? command.precondition().checkAbsent(title)
            : command.precondition().check(title, existing.uid(), existing.version());
    if (stale != null) {
      return Decision.unchanged(stale);
    }
    PodAdmission admission = new PodAdmission(state, new Inventory());
    PodDraft draft = admission.admit(command.pod());
    if (!admission.errors().isEmpty()) {
      return InventoryDecider.invalid(admission.errors());
    }
    if (existing != null) {
      return placeAgain(script, existing, draft, command.queue(), context);
    }
    Pod pod =
        Pod.of(draft, Objects.requireNonNullElseGet(draft.uid(), context.newId()), script.next());
    Refusal barred = tooMuch(state, pod, 0);
    barred = barred == null ? new QuotaCheck(state).admit(pod) : barred;
    if (barred != null) {
      return refuse(draft, new Outcome.Refused(barred));
    }
    try (PodPlacer placer = new PodPlacer(script, context)) {
      return placeOrQueue(script, placer, pod, draft, command.queue());
    }
  }

  /** Only a pod that may wait preempts, since its victims take time to go. */
  private static Decision placeOrQueue(
      Script script, PodPlacer placer, Pod pod, PodDraft draft, boolean queue) {
    ClusterState state = script.state();
    Refusal alone = Gangs.incomplete(state, pod);
    PodPlacer.Result result =
        alone == null ? placer.place(pod, null, true) : PodPlacer.Result.of(alone);
    if (result.placed() != null) {
      return script.decision(
          new Outcome.PodStands(script.pods().viewOf(result.placed(), null), true, true));
    }
    Outcome.Refused refused = requireNonNull(result.refused());
    Refusal full = queue ? queueFull(state, pod, 0) : null;
    if (!queue || full != null) {
      return refuse(draft, full == null ? refused : new Outcome.Refused(full));
    }
    Pod queued =
        script
            .pods()
            .record(PodChanged.Step.QUEUED, pod, refused.refusal(), Charging.Basis.DECIDED);
    Refusal still = placer.preempt(queued, null, refused.refusal());
    if (still != null) {
      // The event tells the chores only why it does not fit, and not what kept it from preempting.
      state.podChores().refused(queued, still);
    }
    Pod after = still == null ? requireNonNull(script.pods().find(pod.key())) : queued;
    return script.decision(new Outcome.PodStands(script.pods().viewOf(after, refused), true, true));
  }

  /** Why a pod cannot be kept beside so many more bytes of others; null if it can. */
  static @Nullable Refusal tooMuch(ClusterState state, Pod pod, long others) {
    if (pod.footprint() > POD_KIB << 10) {
      return Refusal.of(
          Reason.LIMIT_EXCEEDED,
          "Its labels, containers, resources and node rules come to "
              + (pod.footprint() >> 10)
              + " KiB; the limit is "
              + POD_KIB
              + ".");
    }
    boolean full =
        state.pods().bytes() + others >= CLUSTER_MIB << 20
            || state.pods().bytesIn(pod.namespace()) + others >= NAMESPACE_MIB << 20;
    return !full
        ? null
        : Refusal.of(
            Reason.LIMIT_EXCEEDED,
            "A cluster keeps at most "
                + CLUSTER_MIB
                + " MiB of pods, and a namespace "
                + NAMESPACE_MIB
                + ". Delete some that have finished.");
  }

  static @Nullable Refusal queueFull(ClusterState state, Pod pod, int others) {
    PodQueue queue = state.pods().queue();
    boolean full =
        queue.size() + others >= MAX_WAITING
            || (queue.lines().size() >= MAX_LINES && queue.lineOf(pod) == null);
    return full
        ? Refusal.of(
            Reason.LIMIT_EXCEEDED,
            "It cannot wait: the limit is "
                + MAX_WAITING
                + " waiting pods, of "
                + MAX_LINES
                + " different kinds.")
        : null;
  }

  /**
   * How a draft differs from the pod that has its name; null if it is the same pod. Sizes that a
   * resize has changed do not count.
   */
  static @Nullable String difference(PodDraft draft, Pod existing) {
    String node = draft.spec().nodeName();
    if (draft.uid() != null && !draft.uid().equals(existing.uid())) {
      return "another UID";
    } else if (!draft.spec().on(null).equals(existing.spec().on(null))
        || (node != null
            && !node.equals(existing.node())
            && !node.equals(existing.spec().nodeName()))) {
      return "another spec";
    }
    return existing.generation() == 1 && !draft.sizes().equals(existing.desired())
        ? "other resources, which only a resize changes"
        : null;
  }

  private static Decision placeAgain(
      Script script, Pod existing, PodDraft draft, boolean queue, Context context) {
    String difference =
        existing.deletion() != null ? "its deletion under way" : difference(draft, existing);
    if (difference != null) {
      return refuse(
          draft,
          new Outcome.Refused(
              Refusal.of(
                  Reason.ALREADY_EXISTS,
                  title(draft.namespace(), draft.name()) + " exists, with " + difference + ".")));
    }
    PodView view = PodReadings.viewOf(script.state(), existing, context.selectors());
    return view.why() == null || queue
        ? Decision.unchanged(new Outcome.PodStands(view, false, false))
        : refuse(draft, view.why());
  }

  private static Decision refuse(PodDraft draft, Outcome.Refused refused) {
    return Decision.of(
        new PodRefused(
            draft.namespace(),
            draft.name(),
            PodRefused.Action.PLACE,
            draft.sizes(),
            refused.refusal()),
        refused);
  }
}
