package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.pod.Phase;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.PodReport;
import dev.shareledger.domain.pod.Sizing;
import dev.shareledger.domain.pod.Vitals;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.workload.Sums;
import java.math.BigDecimal;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides what a node says of a pod. A report that is late, or says nothing new, is no event. */
final class PodReportDecider {
  // Outside a resize, a working set is recorded only when it has moved by more than this part.
  private static final BigDecimal NOTABLE = new BigDecimal("0.1");

  private final Script script;
  private final Pod pod;
  private final PodReport report;
  private final long generation;

  private PodReportDecider(Script script, Pod pod, PodReport report) {
    this.script = script;
    this.pod = pod;
    this.report = report;
    this.generation =
        requireNonNullElse(report.observedGeneration(), Math.max(1, pod.observedGeneration()));
  }

  static Decision report(Script script, PodCommand.ReportPod command) {
    Pod pod = script.state().pods().find(command.namespace(), command.name());
    if (pod == null || (command.uid() != null && !command.uid().equals(pod.uid()))) {
      return Decision.unchanged(new Outcome.PodGone(command.namespace(), command.name(), null));
    }
    Outcome barred = barred(pod, command);
    return barred != null
        ? Decision.unchanged(barred)
        : new PodReportDecider(script, pod, command.report()).decide();
  }

  private static @Nullable Outcome barred(Pod pod, PodCommand.ReportPod command) {
    String node = pod.node();
    Set<String> permitted = command.permitted();
    Long generation = command.report().observedGeneration();
    if (permitted != null && (node == null || !permitted.contains(node))) {
      return new Outcome.Forbidden(
          PodDecider.title(pod.namespace(), pod.name())
              + " is not on your node, and a node may report only for itself.");
    } else if (node == null) {
      return Outcome.invalid(
          "name", "\"" + pod.name() + "\" is waiting, so no node can report on it");
    } else if (generation != null && generation > pod.generation()) {
      return Outcome.invalid(
          "observedGeneration", generation + " is past the pod's generation, " + pod.generation());
    }
    return command.report().containers().keySet().stream()
        .filter(name -> !pod.desired().containers().containsKey(name))
        .findFirst()
        .map(
            name ->
                Outcome.invalid(
                    "containerStatuses", "\"" + name + "\" is not a container of the pod"))
        .orElse(null);
  }

  private Decision decide() {
    Phase phase = requireNonNullElse(report.phase(), pod.phase());
    Pod after = pod;
    // A final phase is true whatever generation the node had seen.
    if (!pod.phase().finished() && phase.finished()) {
      after =
          PodEndings.leave(
              script,
              pod.deletion() == null ? PodChanged.Step.FINISHED : PodChanged.Step.DELETED,
              withVitals(phase),
              true);
    } else if (!pod.phase().finished() && !isLate(phase)) {
      after = follow(withVitals(phase));
    }
    boolean gone = script.pods().find(pod.key()) == null;
    return script.decision(
        gone
            ? new Outcome.PodGone(pod.namespace(), pod.name(), after)
            : new Outcome.PodStands(
                script.pods().viewOf(after, null), false, !script.events().isEmpty()));
  }

  private boolean isLate(Phase phase) {
    return generation < pod.observedGeneration()
        || phase.compareTo(pod.phase()) < 0
        || report.containers().entrySet().stream()
            .anyMatch(
                each ->
                    requireNonNullElse(each.getValue().restartCount(), Long.MAX_VALUE)
                        < pod.vitalsOf(each.getKey()).restartCount());
  }

  private Pod withVitals(Phase phase) {
    return pod.edit(
        next -> {
          next.phase = phase;
          next.observedGeneration = Math.max(generation, next.observedGeneration);
          report
              .containers()
              .forEach(
                  (name, status) -> next.vitals.put(name, updated(pod.vitalsOf(name), status)));
          next.vitals.values().removeIf(Vitals.NONE::equals);
        });
  }

  private Vitals updated(Vitals old, PodReport.Status status) {
    long restarts = Math.max(0, requireNonNullElse(status.restartCount(), 0L) - old.restartCount());
    long oomKills =
        Math.max(
            old.oomKills(),
            requireNonNullElse(
                status.oomKills(), old.oomKills() + (status.oomKilled() && restarts > 0 ? 1 : 0)));
    long expected = Math.min(restarts, old.owedRestarts());
    // An adopted pod's first report tells of its past.
    long unexpected =
        pod.observedGeneration() == 0 && requireNonNull(pod.berth()).adopted()
            ? 0
            : restarts - expected;
    return new Vitals(
        requireNonNullElse(status.ready(), old.ready() && restarts == 0),
        old.restartCount() + restarts,
        old.owedRestarts() - expected,
        old.unexpectedRestarts() + unexpected,
        oomKills,
        status.workingSet() == null ? old.workingSet() : status.workingSet(),
        status.cpuThrottledSeconds() == null
            ? old.cpuThrottledSeconds()
            : status.cpuThrottledSeconds());
  }

  private Pod follow(Pod heard) {
    CgroupCheck.Result result = new CgroupCheck(heard, report, generation).result(script.now());
    Pod after = result.pod();
    Sizing.Progress progress = after.sizing().progress();
    if (progress != null
        && progress.stage() == Sizing.Stage.HELD_BACK
        && Retargeting.heldBack(after, after.allocated(), progress.restarts()) == null) {
      return record(
          PodChanged.Step.RESIZE_ACCEPTED,
          after.edit(next -> next.progress = progress.at(Sizing.Stage.APPLYING, null)));
    }
    return isNews(after) ? record(result.step(), after) : pod;
  }

  /** What a node has set beyond its grant is charged on its word, and not on the ledger's. */
  private Pod record(PodChanged.Step step, Pod after) {
    boolean beyond =
        Sums.minus(after.use().held(), pod.use().held()).values().stream()
            .anyMatch(change -> change.signum() > 0);
    return script
        .pods()
        .record(step, after, null, beyond ? Charging.Basis.OBSERVED : Charging.Basis.DECIDED);
  }

  /**
   * Gauges move all the time, and the log keeps everything, so small moves alone are not recorded.
   */
  private boolean isNews(Pod after) {
    return !after
        .edit(
            next ->
                next.vitals.replaceAll(
                    (name, now) -> {
                      Vitals old = pod.vitalsOf(name);
                      return new Vitals(
                          now.ready(),
                          now.restartCount(),
                          now.owedRestarts(),
                          now.unexpectedRestarts(),
                          now.oomKills(),
                          notable(old.workingSet(), now.workingSet()),
                          notable(old.cpuThrottledSeconds(), now.cpuThrottledSeconds()));
                    }))
        .equals(pod);
  }

  private static @Nullable Quantity notable(@Nullable Quantity old, @Nullable Quantity now) {
    return old != null
            && now != null
            && now.minus(old).value().abs().compareTo(old.value().multiply(NOTABLE)) <= 0
        ? old
        : now;
  }
}
