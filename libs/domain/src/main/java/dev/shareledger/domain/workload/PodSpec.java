package dev.shareledger.domain.workload;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a pod asks for, besides its sizes. Only a mirror sees it change.
 *
 * @param containers the init containers in their order, and then the others
 * @param nodeName the only node that it may go to, if any
 * @param priority null until it is admitted, unless its author gave one
 * @param restartPolicy as Kubernetes spells it
 * @param hasDeadline whether it has {@code activeDeadlineSeconds}, by which quotas tell pods apart
 * @param fixed why it can never be resized, such as "a Windows pod"; null if it can
 * @param preemptionPolicy as Kubernetes spells it. Once it is admitted, null stands for the usual
 *     one.
 */
public record PodSpec(
    List<Container> containers,
    @Sparse Map<String, Quantity> overhead,
    Affinity affinity,
    @Nullable String nodeName,
    @Nullable String runtimeClassName,
    @Nullable String priorityClassName,
    @Nullable Integer priority,
    String restartPolicy,
    long graceSeconds,
    @Sparse boolean hasDeadline,
    @Sparse List<PodClaim> claims,
    @Nullable String groupName,
    @Nullable String fixed,
    @Nullable String preemptionPolicy,
    @Sparse List<PodVolume> volumes) {
  public static final String NEVER = "Never";

  public PodSpec {
    containers = List.copyOf(containers);
    overhead = Sorted.copyOf(overhead);
    claims = List.copyOf(claims);
    volumes = List.copyOf(volumes);
  }

  /** With what its RuntimeClass and PriorityClass add. */
  public PodSpec admitted(
      Map<String, Quantity> newOverhead,
      Affinity newAffinity,
      @Nullable String className,
      int value,
      boolean preempts) {
    return new PodSpec(
        containers,
        newOverhead,
        newAffinity,
        nodeName,
        runtimeClassName,
        className,
        value,
        restartPolicy,
        graceSeconds,
        hasDeadline,
        claims,
        groupName,
        fixed,
        preempts ? null : NEVER,
        volumes);
  }

  public PodSpec on(@Nullable String node) {
    return new PodSpec(
        containers,
        overhead,
        affinity,
        node,
        runtimeClassName,
        priorityClassName,
        priority,
        restartPolicy,
        graceSeconds,
        hasDeadline,
        claims,
        groupName,
        fixed,
        preemptionPolicy,
        volumes);
  }

  public boolean preempts() {
    return !NEVER.equals(preemptionPolicy);
  }

  public int rank() {
    return priority == null ? 0 : priority;
  }

  /** As a manifest spells the path of a container, such as {@code spec.initContainers[1]}. */
  public String pathOf(Container container) {
    int index = containers.indexOf(container);
    long inits = containers.stream().filter(each -> each.role() != Container.Role.APP).count();
    return index < inits
        ? "spec.initContainers[" + index + "]"
        : "spec.containers[" + (index - inits) + "]";
  }
}
