package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.LimitRange;
import dev.shareledger.domain.inventory.PriorityClass;
import dev.shareledger.domain.inventory.RuntimeClass;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.FieldError;
import dev.shareledger.domain.workload.Affinity;
import dev.shareledger.domain.workload.PodDraft;
import dev.shareledger.domain.workload.PodSpec;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.SizeRules;
import dev.shareledger.domain.workload.Sizes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills in what classes and limit ranges add to a pod, and says what is wrong with the result. */
final class PodAdmission {
  private final ClusterState state;
  private final Inventory batch;
  private final List<FieldError> errors = new ArrayList<>();

  /** Takes the objects that the same command applies. It serves one pod. */
  PodAdmission(ClusterState state, Inventory batch) {
    this.state = state;
    this.batch = batch;
  }

  /** Whatever was returned is meaningful only if this is empty. */
  List<FieldError> errors() {
    return errors;
  }

  PodDraft admit(PodDraft draft) {
    PodSpec spec = withClasses(draft.spec());
    return new PodDraft(
        draft.namespace(),
        draft.name(),
        draft.uid(),
        draft.labels(),
        spec,
        sized(draft.namespace(), spec, draft.sizes()));
  }

  Sizes sized(String namespace, PodSpec spec, Sizes given) {
    List<LimitRange> ranges =
        all(
            Kind.LIMIT_RANGE,
            inventory -> inventory.allIn(Kind.LIMIT_RANGE, namespace),
            LimitRange.class);
    Map<String, Resources> containers = new HashMap<>();
    spec.containers()
        .forEach(
            container ->
                containers.put(
                    container.name(),
                    LimitRules.withDefaults(ranges, given.of(container.name()).defaulted())));
    Sizes sizes = SizeRules.withPodDefaults(spec, new Sizes(containers, given.pod()));
    errors.addAll(SizeRules.of(spec, sizes));
    ranges.forEach(range -> errors.addAll(LimitRules.errors(range, spec, sizes)));
    return sizes;
  }

  private <T> List<T> all(
      Kind kind, Function<Inventory, Collection<Stored<?>>> source, Class<T> type) {
    return Stream.concat(
            source.apply(state.inventory()).stream()
                .filter(stored -> batch.find(kind, stored.object().key()) == null),
            source.apply(batch).stream())
        .map(Stored::object)
        .sorted(Comparator.comparing(InventoryObject::key))
        .map(type::cast)
        .toList();
  }

  private <T extends InventoryObject> @Nullable T find(Kind kind, String name, Class<T> type) {
    T applied = batch.find(kind, name, type);
    return applied != null ? applied : state.inventory().find(kind, name, type);
  }

  private PodSpec withClasses(PodSpec spec) {
    String className = spec.priorityClassName();
    if (className == null) {
      className =
          all(
                  Kind.PRIORITY_CLASS,
                  inventory -> inventory.all(Kind.PRIORITY_CLASS),
                  PriorityClass.class)
              .stream()
              .filter(PriorityClass::globalDefault)
              .min(Comparator.comparingInt(PriorityClass::value))
              .map(PriorityClass::name)
              .orElse(null);
    }
    int priority = className == null ? 0 : priorityOf(className);
    if (errors.isEmpty() && spec.priority() != null && spec.priority() != priority) {
      errors.add(
          new FieldError(
              "spec.priority",
              spec.priority()
                  + " must be left out, or be "
                  + priority
                  + " as its PriorityClass says"));
    }
    String runtimeName = spec.runtimeClassName();
    RuntimeClass runtime =
        runtimeName == null ? null : find(Kind.RUNTIME_CLASS, runtimeName, RuntimeClass.class);
    if (runtimeName != null && runtime == null) {
      errors.add(
          new FieldError(
              "spec.runtimeClassName",
              "\"" + runtimeName + "\" is not a RuntimeClass that has been applied"));
    }
    Map<String, Quantity> overhead = runtime == null ? Map.of() : runtime.overhead();
    if (!spec.overhead().isEmpty() && !spec.overhead().equals(overhead)) {
      errors.add(
          new FieldError(
              "spec.overhead",
              spec.overhead() + " must be left out, or be that of its RuntimeClass"));
    }
    return spec.admitted(
        overhead,
        runtime == null ? spec.affinity() : merged(spec.affinity(), runtime),
        className,
        priority,
        preempts(spec, className));
  }

  private boolean preempts(PodSpec spec, @Nullable String className) {
    PriorityClass applied =
        className == null ? null : find(Kind.PRIORITY_CLASS, className, PriorityClass.class);
    boolean never = applied != null && applied.neverPreempts();
    if (never && spec.preemptionPolicy() != null && spec.preempts()) {
      errors.add(
          new FieldError(
              "spec.preemptionPolicy",
              "\""
                  + spec.preemptionPolicy()
                  + "\" must be left out, or be Never as its PriorityClass says"));
    }
    return !never && spec.preempts();
  }

  private int priorityOf(String className) {
    PriorityClass applied = find(Kind.PRIORITY_CLASS, className, PriorityClass.class);
    Integer value =
        applied != null ? Integer.valueOf(applied.value()) : PriorityClass.BUILT_IN.get(className);
    if (value == null) {
      errors.add(
          new FieldError(
              "spec.priorityClassName",
              "\"" + className + "\" is not a PriorityClass that has been applied"));
    }
    return requireNonNullElse(value, 0);
  }

  private Affinity merged(Affinity own, RuntimeClass runtime) {
    Map<String, String> selector = new HashMap<>(own.nodeSelector());
    runtime
        .nodeSelector()
        .forEach(
            (key, value) -> {
              String given = selector.put(key, value);
              if (given != null && !given.equals(value)) {
                errors.add(
                    new FieldError(
                        "spec.nodeSelector[" + key + "]",
                        "\""
                            + given
                            + "\" contradicts \""
                            + value
                            + "\" of RuntimeClass "
                            + runtime.name()));
              }
            });
    return new Affinity(
        selector,
        own.terms(),
        Stream.concat(own.tolerations().stream(), runtime.tolerations().stream())
            .distinct()
            .toList());
  }
}
