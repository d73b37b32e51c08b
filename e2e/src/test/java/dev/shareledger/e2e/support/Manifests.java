package dev.shareledger.e2e.support;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Small Kubernetes objects, as YAML documents that can be joined. */
public final class Manifests {
  public static final String GPU_CLASS =
      """
      ---
      apiVersion: resource.k8s.io/v1
      kind: DeviceClass
      metadata: {name: gpu}
      spec: {selectors: [{cel: {expression: 'device.driver == "gpu.example.com"'}}]}
      """;

  private Manifests() {}

  public static String node(String name) {
    return "---\n{apiVersion: v1, kind: Node, metadata: {name: " + name + "}}\n";
  }

  public static String namespace(String name) {
    return "---\n{apiVersion: v1, kind: Namespace, metadata: {name: " + name + "}}\n";
  }

  /** A node's only slice. Both it and its pool have the node's name. */
  public static String slice(String node, long generation, String... devices) {
    return """
        ---
        apiVersion: resource.k8s.io/v1
        kind: ResourceSlice
        metadata: {name: %1$s}
        spec:
          driver: gpu.example.com
          nodeName: %1$s
          pool: {name: %1$s, generation: %2$d, resourceSliceCount: 1}
          devices: [%3$s]
        """
        .formatted(node, generation, String.join(", ", devices));
  }

  /** The class, and one node with these devices. */
  public static String fleet(String... devices) {
    return GPU_CLASS + node("node-a") + slice("node-a", 1, devices);
  }

  public static String wholeGpu(String name, String memory) {
    return "{name: %s, capacity: {memory: {value: %s}}}".formatted(name, memory);
  }

  public static String sharedGpu(String name, String memory) {
    return "{name: %s, allowMultipleAllocations: true, capacity: {memory: {value: %s}}}"
        .formatted(name, memory);
  }

  /** A shareable GPU that rounds each request up to a multiple of the step. */
  public static String steppedGpu(String name, String memory, String step) {
    return """
        {name: %1$s, allowMultipleAllocations: true, attributes: {uuid: {string: UUID-%1$s}}, \
        capacity: {memory: {value: %2$s, requestPolicy: {default: %3$s, validRange: {min: %3$s, step: %3$s}}}}}\
        """
        .formatted(name, memory, step);
  }

  /** A ResourceClaimTemplate that names no namespace. */
  public static String template(String name, String memory) {
    return """
        ---
        apiVersion: resource.k8s.io/v1
        kind: ResourceClaimTemplate
        metadata: {name: %s}
        spec:
          metadata: {labels: {made: by-template}}
          spec:
            devices:
              requests:
              - {name: gpu, exactly: {deviceClassName: gpu, capacity: {requests: {memory: %s}}}}
        """
        .formatted(name, memory);
  }

  /** A rule that keeps claims off every device of a pool. */
  public static String taintRule(String name, String pool) {
    return """
        ---
        apiVersion: resource.k8s.io/v1
        kind: DeviceTaintRule
        metadata: {name: %s}
        spec: {deviceSelector: {pool: %s}, taint: {key: example.com/repair, effect: NoSchedule}}
        """
        .formatted(name, pool);
  }

  /** The quota {@code gpus} of the namespace {@code ml}, with limits such as {@code pods: 1}. */
  public static String quota(String hard) {
    return "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: gpus, namespace: ml}, spec: {hard: {"
        + hard
        + "}}}\n";
  }

  /** {@link #GPU_CLASS} with one setting. */
  public static String gpuClass(String setting, String value) {
    return GPU_CLASS.replace(
        "{name: gpu}",
        "{name: gpu, annotations: {shareledger.dev/%s: '%s'}}".formatted(setting, value));
  }

  /** Claims for the same amount each, as several documents. */
  public static String claims(String memory, String... names) {
    return Stream.of(names)
        .map(name -> "---\n" + claim(name, memory))
        .collect(Collectors.joining());
  }

  /** A claim that another allocator has given a share of node-a's gpu-0. */
  public static String allocatedClaim(String name, String memory, String shareId) {
    return claims(memory, name)
        + """
        status:
          allocation:
            devices:
              results:
              - {request: gpu, driver: gpu.example.com, pool: node-a, device: gpu-0, shareID: %s, consumedCapacity: {memory: %s}}
            nodeSelector: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [node-a]}]}]}
        """
            .formatted(shareId, memory);
  }

  public static String claim(String name, String memory) {
    return claim(name, memory, 1);
  }

  public static String claim(String name, String memory, int count) {
    return """
        apiVersion: resource.k8s.io/v1
        kind: ResourceClaim
        metadata: {name: %s}
        spec:
          devices:
            requests:
            - name: gpu
              exactly: {deviceClassName: gpu, count: %d, capacity: {requests: {memory: %s}}}
        """
        .formatted(name, count, memory);
  }
}
