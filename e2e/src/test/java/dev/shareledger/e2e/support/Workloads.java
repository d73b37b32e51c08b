package dev.shareledger.e2e.support;

/** Small nodes, pods and the bodies that change them. Every pod has one container, {@code app}. */
public final class Workloads {
  private Workloads() {}

  public static String machine(String name, int cpus) {
    return "---\n{apiVersion: v1, kind: Node, metadata: {name: %s}, status: {allocatable: {cpu: %d, memory: 64Gi}}}\n"
        .formatted(name, cpus);
  }

  /** It is labelled {@code app: web}. */
  public static String pod(String name, int cpus) {
    return pod(name, cpus, "");
  }

  /** The same, with more fields of its spec, such as {@code nodeName: node-a}. */
  public static String pod(String name, int cpus, String spec) {
    return """
        ---
        apiVersion: v1
        kind: Pod
        metadata: {name: %s, labels: {app: web}}
        spec: {containers: [%s], %s}
        """
        .formatted(name, container(cpus), spec);
  }

  public static String priority(String name, int value) {
    return "---\n{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: %s}, value: %d}\n"
        .formatted(name, value);
  }

  /** A volume of the driver {@code disk}, and its claim in {@code ml}. */
  public static String disk(String name) {
    return """
      ---
      {apiVersion: v1, kind: PersistentVolume, metadata: {name: %1$s}, spec: {csi: {driver: disk, volumeHandle: zone/a/%1$s}}}
      ---
      {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: %1$s, namespace: ml}, spec: {volumeName: %1$s}}
      """
        .formatted(name);
  }

  /** The field of a pod's spec. */
  public static String mounting(String claim) {
    return "volumes: [{name: v, persistentVolumeClaim: {claimName: " + claim + "}}]";
  }

  /** The body of a resize. */
  public static String sized(int cpus) {
    return "{containers: [" + container(cpus) + "]}";
  }

  /** A node's report that the pod runs with these CPUs, and has no resize in hand. */
  public static String running(long generation, int cpus) {
    return """
        {observedGeneration: %d, phase: Running, conditions: [{type: PodResizeInProgress, status: 'False'}],
         containerStatuses: [{name: app, ready: true, restartCount: 0, workingSet: 1Gi, resources: {requests: {cpu: %d}}}]}
        """
        .formatted(generation, cpus);
  }

  public static String rollout(String name, int cpus) {
    return "{name: %s, selector: {app: web}, settleSeconds: 0, containers: [%s]}"
        .formatted(name, container(cpus));
  }

  private static String container(int cpus) {
    return "{name: app, resources: {requests: {cpu: " + cpus + "}}}";
  }
}
