package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.PodReport;
import dev.shareledger.domain.pod.Sizing;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.workload.Container;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.Sizes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds the values that a node says it has set against those that it was given. */
final class CgroupCheck {
  /** The pod afterwards. The step names the event, should anything have changed. */
  record Result(PodChanged.Step step, Pod pod) {}

  /** One number of a report. The container is null for the pod's own. */
  private record Value(
      @Nullable String container, boolean limit, String resource, Quantity amount) {
    boolean isIn(@Nullable Sizes sizes) {
      Resources resources =
          sizes == null ? null : container == null ? sizes.pod() : sizes.of(container);
      return resources != null
          && amount.equals((limit ? resources.limits() : resources.requests()).get(resource));
    }

    Sizes alone() {
      Resources resources =
          limit
              ? new Resources(Map.of(), Map.of(resource, amount))
              : new Resources(Map.of(resource, amount), Map.of());
      return container == null
          ? new Sizes(Map.of(), resources)
          : new Sizes(Map.of(container, resources), null);
    }
  }

  private final Pod pod;
  private final PodReport report;
  private final long generation;
  private final List<Value> values = new ArrayList<>();
  private final Sizes reported;

  CgroupCheck(Pod pod, PodReport report, long generation) {
    this.pod = pod;
    this.report = report;
    this.generation = generation;
    report.containers().forEach((name, status) -> add(name, status.resources()));
    // Kubernetes reports the sum of the containers there, for a pod that has none of its own.
    add(null, pod.assigned().pod() == null ? null : report.resources());
    this.reported = values.stream().map(Value::alone).reduce(carriedOver(), Sizes::overlaid);
  }

  /**
   * What stands where the report is silent. A rollback can take away an amount that a resize added,
   * and a node says that it has done so by leaving the amount out.
   */
  private Sizes carriedOver() {
    Sizes actual = pod.actual();
    Sizes target = pod.assigned();
    Sizing.Progress progress = pod.sizing().progress();
    if (progress == null
        || progress.stage() != Sizing.Stage.APPLYING
        || generation < progress.generation()
        || Boolean.TRUE.equals(report.inProgress())) {
      return actual;
    }
    Map<String, Resources> containers = new HashMap<>(actual.containers());
    containers.replaceAll((name, old) -> tellsOf(name) ? old.within(target.of(name)) : old);
    Resources own = actual.pod();
    return new Sizes(
        containers,
        own == null || !tellsOfPod()
            ? own
            : target.pod() == null ? null : own.within(target.pod()));
  }

  private boolean tellsOf(String container) {
    PodReport.Status status = report.containers().get(container);
    Resources target = pod.assigned().of(container);
    return values.stream().anyMatch(value -> container.equals(value.container()))
        || (status != null
            && status.resources() != null
            && Resources.COMPUTE.stream()
                .noneMatch(name -> target.differsIn(name, Resources.NONE)));
  }

  /** A pod that is to have no resources of its own has only its containers' to tell of. */
  private boolean tellsOfPod() {
    return report.resources() != null
        || (pod.assigned().pod() == null
            && report.containers().keySet().stream().anyMatch(this::tellsOf));
  }

  private void add(@Nullable String container, @Nullable Resources resources) {
    if (resources == null) {
      return;
    }
    for (String name : Resources.COMPUTE) {
      Stream.ofNullable(resources.requests().get(name))
          .forEach(amount -> values.add(new Value(container, false, name, amount)));
      Stream.ofNullable(resources.limits().get(name))
          .forEach(amount -> values.add(new Value(container, true, name, amount)));
    }
  }

  Result result(Instant now) {
    Sizing sizing = pod.sizing();
    Sizing.Progress progress = sizing.progress();
    boolean applying = Boolean.TRUE.equals(report.inProgress());
    if (progress == null || progress.stage() == Sizing.Stage.AWAITING_READY) {
      // Values from before the last resize, or from its middle, are a report that has come late.
      boolean late =
          applying
              || (!sizing.blocked()
                  && values.stream()
                      .allMatch(value -> value.isIn(pod.actual()) || value.isIn(sizing.saved())));
      if (late || reported.equals(pod.actual())) {
        return progress == null ? same(pod) : finish(pod, progress);
      }
      return sizing.blocked() || reported.equals(pod.allocated())
          ? same(withActual())
          : mismatch(now, pod.allocated());
    }
    boolean current =
        generation >= progress.generation()
            || (report.observedGeneration() == null && reported.equals(pod.allocated()));
    if (!current || progress.stage() == Sizing.Stage.HELD_BACK) {
      return same(withActual());
    } else if (!applying && tellsAll() && reported.equals(pod.allocated())) {
      return finish(withActual().edit(next -> next.superseded = null), progress);
    }
    boolean foreign =
        values.stream()
            .anyMatch(
                value ->
                    !value.isIn(pod.allocated())
                        && !value.isIn(pod.actual())
                        && !value.isIn(sizing.superseded()));
    if (!applying && !values.isEmpty() && (foreign || Boolean.FALSE.equals(report.inProgress()))) {
      return mismatch(now, requireNonNullElse(sizing.saved(), pod.allocated()));
    }
    return same(
        withActual()
            .edit(
                next -> {
                  next.progress =
                      applying ? progress.at(progress.stage(), report.error()) : progress;
                  next.superseded = tellsAll() ? null : next.superseded;
                }));
  }

  /** Only then is it known how far the node got with a target that was replaced. */
  private boolean tellsAll() {
    Sizes target = pod.allocated();
    Sizes most = pod.granted();
    return pod.spec().containers().stream()
            .filter(container -> container.role() != Container.Role.INIT)
            .map(Container::name)
            .allMatch(name -> most.of(name).equals(target.of(name)) || tellsOf(name))
        && (Objects.equals(most.pod(), target.pod()) || tellsOfPod());
  }

  private static Result same(Pod after) {
    return new Result(PodChanged.Step.REPORTED, after);
  }

  private Pod withActual() {
    return pod.edit(next -> next.actual = reported);
  }

  /** A container that was restarted must say that it is ready, now that its values are set. */
  private Result finish(Pod set, Sizing.Progress progress) {
    boolean ready =
        progress.restarts().stream()
            .allMatch(
                name ->
                    report.containers().containsKey(name)
                        && Boolean.TRUE.equals(
                            requireNonNull(report.containers().get(name)).ready()));
    if (!ready) {
      return same(set.edit(next -> next.progress = progress.at(Sizing.Stage.AWAITING_READY, null)));
    }
    return new Result(
        PodChanged.Step.RESIZE_COMPLETED,
        set.edit(
            next -> {
              next.progress = null;
              next.failure =
                  next.failure != null && next.failure.fault() == Sizing.Fault.TIMED_OUT
                      ? null
                      : next.failure;
            }));
  }

  private Result mismatch(Instant now, Sizes toRestore) {
    String message =
        values.stream()
            .filter(value -> !value.isIn(pod.allocated()))
            .findFirst()
            .map(
                value ->
                    "The node reports a "
                        + value.resource()
                        + (value.limit() ? " limit of " : " request of ")
                        + value.amount()
                        + " for "
                        + (value.container() == null ? "the pod" : "container " + value.container())
                        + ", which is not what it was given.")
            .orElse("The node reports the resize as done without all of its values.");
    return new Result(
        PodChanged.Step.RESIZE_FAILED,
        withActual()
            .edit(
                next -> {
                  next.dropWishes();
                  next.progress = null;
                  next.superseded = tellsAll() ? null : next.superseded;
                  next.saved = toRestore;
                  next.failure =
                      Sizing.Failure.of(Sizing.Fault.MISMATCH, pod.generation(), message, now);
                }));
  }
}
