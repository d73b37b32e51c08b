package dev.shareledger.cli.demo;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The objects of the demo, as manifests. */
final class Scenery {
  static final List<String> TENANTS = List.of("inference", "research", "speech", "vision");
  static final List<String> NODES =
      List.of("rack1-a", "rack1-b", "rack2-a", "rack2-b", "rack3-a", "rack3-b");
  static final String DISKS = "disk.example.com";

  private static final String MARK = "shareledger.dev/simulated: \"true\"";
  private static final String COMMON =
      """
      ---
      apiVersion: resource.k8s.io/v1
      kind: DeviceClass
      metadata: {name: gpu}
      spec: {selectors: [{cel: {expression: 'device.driver == "gpu.example.com"'}}]}
      ---
      apiVersion: resource.k8s.io/v1
      kind: DeviceClass
      metadata: {name: nic}
      spec: {selectors: [{cel: {expression: 'device.driver == "nic.example.com"'}}]}
      ---
      {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: serving}, value: 1000}
      """;
  private static final String TENANT =
      """
      ---
      {apiVersion: v1, kind: Namespace, metadata: {name: %1$s, labels: {%2$s}}}
      ---
      apiVersion: v1
      kind: ResourceQuota
      metadata: {name: devices, namespace: %1$s}
      spec: {hard: {gpu.deviceclass.shareledger.dev/memory: 560Gi, nic.deviceclass.shareledger.dev/bandwidth: 400G}}
      """;
  private static final String NODE =
      """
      ---
      apiVersion: v1
      kind: Node
      metadata: {name: %1$s, labels: {host: %1$s, %2$s}}
      status: {allocatable: {cpu: "32", memory: 256Gi}}
      ---
      apiVersion: storage.k8s.io/v1
      kind: CSINode
      metadata: {name: %1$s}
      spec: {drivers: [{name: %3$s, nodeID: %1$s, allocatable: {count: 4}}]}
      ---
      apiVersion: resource.k8s.io/v1
      kind: ResourceSlice
      metadata: {name: %1$s-nics}
      spec:
        driver: nic.example.com
        nodeName: %1$s
        pool: {name: %1$s, generation: 1, resourceSliceCount: 1}
        devices: [{name: nic-0, allowMultipleAllocations: true, capacity: {bandwidth: {value: 200G}}}]
      """;

  private Scenery() {}

  static String fleet() {
    return COMMON
        + TENANTS.stream()
            .map(tenant -> TENANT.formatted(tenant, MARK))
            .collect(Collectors.joining())
        + NODES.stream()
            .map(node -> NODE.formatted(node, MARK, DISKS) + gpus(node, 80))
            .collect(Collectors.joining());
  }

  /** Four GPUs, of which the first may have lost some of its memory. */
  static String gpus(String node, int firstGib) {
    String devices =
        IntStream.range(0, 4)
            .mapToObj(
                gpu ->
                    "{name: gpu-%d, allowMultipleAllocations: true, attributes: {uuid: {string: SIM-%s-%1$d}}, capacity: {memory: {value: %dGi, requestPolicy: {default: 10Gi, validRange: {min: 5Gi, step: 5Gi}}}}}"
                        .formatted(gpu, node, gpu == 0 ? firstGib : 80))
            .collect(Collectors.joining(", "));
    return """
        ---
        apiVersion: resource.k8s.io/v1
        kind: ResourceSlice
        metadata: {name: %1$s-gpus}
        spec: {driver: gpu.example.com, nodeName: %1$s, pool: {name: %1$s, generation: 1, resourceSliceCount: 1}, devices: [%2$s]}
        """
        .formatted(node, devices);
  }

  /** A share of a GPU, and of its node's NIC unless that is 0. */
  static String claim(String name, int gib, int gigabits) {
    String nic =
        gigabits == 0
            ? ""
            : ", {name: nic, exactly: {deviceClassName: nic, capacity: {requests: {bandwidth: %dG}}}}"
                .formatted(gigabits);
    return """
        apiVersion: resource.k8s.io/v1
        kind: ResourceClaim
        metadata: {name: %s, labels: {%s}}
        spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu, capacity: {requests: {memory: %dGi}}}}%s]}}
        """
        .formatted(name, MARK, gib, nic);
  }

  static String pod(String name, String node, int cpus, String spec) {
    return """
        apiVersion: v1
        kind: Pod
        metadata: {name: %s, labels: {app: %s, %s}}
        spec:
          nodeSelector: {host: %s}
          terminationGracePeriodSeconds: 1
          containers: [{name: app, image: example.com/app, resources: {requests: {cpu: "%d", memory: 8Gi}}}]
          %s
        """
        .formatted(name, name.replaceFirst("-\\d+$", ""), MARK, node, cpus, spec);
  }
}
