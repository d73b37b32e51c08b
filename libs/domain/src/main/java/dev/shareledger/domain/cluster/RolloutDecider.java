package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.event.PodRefused;
import dev.shareledger.domain.event.RolloutChanged;
import dev.shareledger.domain.event.RolloutStarted;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.rollout.Rollout;
import dev.shareledger.domain.rollout.RolloutPod;
import dev.shareledger.domain.rollout.RolloutSpec;
import dev.shareledger.domain.value.FieldError;
import dev.shareledger.domain.value.Times;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.Sizes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides the start of a rollout, and what its owner or an operator does to one. */
final class RolloutDecider {
  private static final int MAX_IN_NAMESPACE = 100;
  private static final int MAX = 2_000;

  private RolloutDecider() {}

  private static String title(String key) {
    return "Rollout " + key;
  }

  /** The part of a rollout's change that is about containers which this pod has. */
  static Sizes changeFor(RolloutSpec spec, Pod pod) {
    Map<String, Resources> containers = new HashMap<>(spec.change().containers());
    containers.keySet().retainAll(pod.desired().containers().keySet());
    return new Sizes(containers, spec.change().pod());
  }

  static Decision start(Script script, PodCommand.StartRollout command, Context context) {
    ClusterState state = script.state();
    String key = Pod.key(command.namespace(), command.name());
    Rollout existing = state.rollouts().find(key);
    if (existing != null) {
      return existing.spec().equals(command.spec())
          ? Decision.unchanged(new Outcome.RolloutStands(existing, false))
          : refuse(
              command.namespace(),
              command.name(),
              Reason.ALREADY_EXISTS,
              title(key) + " exists, with another spec. Delete it first, or use another name.");
    }
    if (state.rollouts().size() >= MAX
        || state.rollouts().page(command.namespace(), "", MAX_IN_NAMESPACE).items().size()
            == MAX_IN_NAMESPACE) {
      return refuse(
          command.namespace(),
          command.name(),
          Reason.LIMIT_EXCEEDED,
          "A namespace keeps at most "
              + MAX_IN_NAMESPACE
              + " rollouts, and a cluster "
              + MAX
              + ". Delete some that are over.");
    }
    return create(script, command, context);
  }

  private static Decision create(Script script, PodCommand.StartRollout command, Context context) {
    ClusterState state = script.state();
    List<Pod> chosen =
        state.pods().page(command.namespace(), "", Integer.MAX_VALUE).items().stream()
            .filter(pod -> selects(state, command.spec(), pod))
            .toList();
    List<FieldError> errors = selectionErrors(command.spec(), chosen);
    String held = errors.isEmpty() ? check(script, command.spec(), chosen, errors) : null;
    if (!errors.isEmpty()) {
      return InventoryDecider.invalid(errors);
    }
    for (Pod pod : chosen) {
      Rollout other = state.rollouts().ofPod(pod);
      if (other != null) {
        return refuse(
            command.namespace(),
            command.name(),
            Reason.IN_USE,
            "Pod " + pod.name() + " is in rollout " + other.name() + ", which is not over.");
      }
    }
    Instant opening = ClusterSettings.approvals(state.settings()).opening(script.now());
    Rollout.Standing standing =
        held == null || Times.hasCome(opening, script.now())
            ? new Rollout.Standing(Rollout.State.RUNNING, 0, held != null, null, null)
            : new Rollout.Standing(Rollout.State.AWAITING_APPROVAL, 0, false, opening, held);
    Rollout rollout =
        new Rollout(
            command.namespace(),
            command.name(),
            context.newId().get(),
            command.spec(),
            command.actor(),
            script.now(),
            script.next().position(),
            standing,
            chosen.stream().map(pod -> RolloutPod.waiting(pod.name(), pod.uid())).toList());
    return Decision.of(new RolloutStarted(rollout), new Outcome.RolloutStands(rollout, true));
  }

  private static boolean selects(ClusterState state, RolloutSpec spec, Pod pod) {
    if (!pod.occupies()
        || pod.deletion() != null
        || !pod.labels().entrySet().containsAll(spec.selector().entrySet())) {
      return false;
    }
    Node node = state.inventory().find(Kind.NODE, requireNonNull(pod.node()), Node.class);
    return (node == null ? Map.<String, String>of() : node.labels())
        .entrySet()
        .containsAll(spec.nodeSelector().entrySet());
  }

  private static List<FieldError> selectionErrors(RolloutSpec spec, List<Pod> chosen) {
    List<FieldError> errors = new ArrayList<>();
    if (chosen.isEmpty() || chosen.size() > RolloutSpec.MAX_PODS) {
      errors.add(
          new FieldError(
              "selector",
              spec.selector()
                  + " selects "
                  + chosen.size()
                  + " pods on nodes, and must select 1 to "
                  + RolloutSpec.MAX_PODS));
      return errors;
    }
    spec.change().containers().keySet().stream()
        .filter(
            name -> chosen.stream().noneMatch(pod -> pod.desired().containers().containsKey(name)))
        .forEach(
            name ->
                errors.add(
                    new FieldError(
                        "containers",
                        "\"" + name + "\" is not a container of any pod that is selected")));
    return errors;
  }

  /** Returns why it needs approval, if it does. */
  private static @Nullable String check(
      Script script, RolloutSpec spec, List<Pod> chosen, List<FieldError> errors) {
    String held = null;
    for (Pod pod : chosen) {
      PodResizeDecider decider = new PodResizeDecider(script, pod);
      List<FieldError> own = new ArrayList<>();
      String why = decider.whyHeld(decider.targetOf(changeFor(spec, pod), own));
      own.forEach(
          error -> errors.add(new FieldError(error.field(), error.detail(), "Pod/" + pod.name())));
      held = held == null && why != null ? "For pod " + pod.name() + " " + why + "." : held;
    }
    return held;
  }

  static Decision steer(Script script, PodCommand.SteerRollout command) {
    String key = Pod.key(command.namespace(), command.name());
    Rollout rollout = script.state().rollouts().find(key);
    Outcome stale =
        rollout == null
            ? new Outcome.NotFound(title(key) + " does not exist.")
            : command.precondition().check(title(key), rollout.uid(), rollout.version());
    if (stale != null) {
      return Decision.unchanged(stale);
    }
    Rollout.Standing old = requireNonNull(rollout).standing();
    if (command.verb() == PodCommand.SteerRollout.Verb.DELETE && old.state().over()) {
      return Decision.of(
          new RolloutChanged(rollout.namespace(), rollout.name(), rollout.uid(), null, List.of()),
          new Outcome.RolloutStands(rollout, false));
    }
    if (command.verb() == PodCommand.SteerRollout.Verb.APPROVE
        && rollout.requester().equals(command.actor())) {
      return refuse(
          rollout.namespace(),
          rollout.name(),
          Reason.OWN_REQUEST,
          "Whoever started a rollout cannot approve it.");
    }
    Rollout.Standing next = after(old, command.verb());
    if (next == null) {
      return refuse(
          rollout.namespace(),
          rollout.name(),
          Reason.WRONG_STATE,
          title(key)
              + " is "
              + old.state()
              + ", so it cannot take the command "
              + command.verb().name().toLowerCase(Locale.ROOT)
              + ".");
    }
    return next.equals(old)
        ? Decision.unchanged(new Outcome.RolloutStands(rollout, false))
        : Decision.of(
            new RolloutChanged(rollout.namespace(), rollout.name(), rollout.uid(), next, List.of()),
            new Outcome.RolloutStands(
                rollout.changed(next, List.of(), script.next().position()), false));
  }

  /** Null if the verb does not apply. One that has had its effect already changes nothing. */
  private static Rollout.@Nullable Standing after(
      Rollout.Standing old, PodCommand.SteerRollout.Verb verb) {
    Rollout.State state = old.state();
    boolean moving = state == Rollout.State.RUNNING || state == Rollout.State.PAUSED;
    return switch (verb) {
      case APPROVE ->
          state == Rollout.State.AWAITING_APPROVAL
              ? new Rollout.Standing(Rollout.State.RUNNING, 0, true, null, null)
              : old.approved() ? old : null;
      case PAUSE -> moving ? old.entering(Rollout.State.PAUSED, null) : null;
      case RESUME ->
          state == Rollout.State.PAUSED
              ? old.entering(Rollout.State.RUNNING, null)
              : moving ? old : null;
      case ABORT ->
          moving || state == Rollout.State.AWAITING_APPROVAL
              ? old.entering(Rollout.State.ROLLING_BACK, "It was aborted.")
              : state == Rollout.State.ROLLING_BACK || state == Rollout.State.ROLLED_BACK
                  ? old
                  : null;
      case STOP ->
          !state.over()
              ? old.entering(
                  Rollout.State.ABORTED, "It was aborted, and its pods were left as they were.")
              : state == Rollout.State.ABORTED ? old : null;
      case DELETE -> null;
    };
  }

  private static Decision refuse(String namespace, String name, Reason reason, String message) {
    Refusal refusal = Refusal.of(reason, message);
    return Decision.of(
        new PodRefused(namespace, name, PodRefused.Action.ROLLOUT, null, refusal),
        new Outcome.Refused(refusal));
  }
}
