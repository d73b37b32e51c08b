package dev.shareledger.benchmark;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** What is asked of the ledger: the fleet, the claim, and how many ask for how long. */
record Workload(int nodes, int clients, Duration warmup, Duration duration) {
  static final String TENANT = "bench";
  static final int GPUS_PER_NODE = 8;
  static final int GPU_GIB = 80;

  private static final int NODES_PER_REQUEST = 1_000;

  private static final String COMMON =
      """
      apiVersion: v1
      kind: Namespace
      metadata: {name: %s}
      ---
      apiVersion: resource.k8s.io/v1
      kind: DeviceClass
      metadata: {name: gpu}
      spec:
        selectors:
        - cel: {expression: 'device.driver == "gpu.example.com"'}
      """
          .formatted(TENANT);

  /** The fleet's manifests, as bodies that are each within the limits of one request. */
  List<String> fleet() {
    return fleet("node-", nodes);
  }

  /** As {@link #fleet()}, for so many nodes whose names start alike. */
  static List<String> fleet(String prefix, int nodes) {
    List<String> bodies = new ArrayList<>(List.of(COMMON));
    for (int first = 0; first < nodes; first += NODES_PER_REQUEST) {
      StringBuilder body = new StringBuilder();
      for (int node = first; node < Math.min(nodes, first + NODES_PER_REQUEST); node++) {
        appendNode(body, prefix + node);
      }
      bodies.add(body.toString());
    }
    return bodies;
  }

  private static void appendNode(StringBuilder body, String node) {
    body.append(
        """
        ---
        apiVersion: v1
        kind: Node
        metadata: {name: %1$s}
        ---
        apiVersion: resource.k8s.io/v1
        kind: ResourceSlice
        metadata: {name: %1$s-gpus}
        spec:
          driver: gpu.example.com
          nodeName: %1$s
          pool: {name: %1$s, generation: 1, resourceSliceCount: 1}
          devices:
        """
            .formatted(node));
    for (int gpu = 0; gpu < GPUS_PER_NODE; gpu++) {
      body.append(
          """
            - name: gpu-%1$s
              allowMultipleAllocations: true
              attributes:
                uuid: {string: GPU-%2$s-%1$s}
              capacity:
                memory:
                  value: 80Gi
                  requestPolicy: {default: 5Gi, validRange: {min: 5Gi, step: 5Gi}}
          """
              .formatted(gpu, node));
    }
  }

  /** Several are granted together. */
  static String claims(Collection<String> names) {
    return names.size() == 1
        ? claim(names.iterator().next())
        : names.stream()
            .map(Workload::claim)
            .collect(
                Collectors.joining(
                    ",", "{\"apiVersion\":\"v1\",\"kind\":\"List\",\"items\":[", "]}"));
  }

  /** A claim for 10Gi on any node. Concatenated, since this runs for every allocation. */
  static String claim(String name) {
    return "{\"apiVersion\":\"resource.k8s.io/v1\",\"kind\":\"ResourceClaim\","
        + "\"metadata\":{\"name\":\""
        + name
        + "\"},\"spec\":{\"devices\":{\"requests\":[{\"name\":\"gpu\",\"exactly\":"
        + "{\"deviceClassName\":\"gpu\",\"capacity\":{\"requests\":{\"memory\":\"10Gi\"}}}}]}}}";
  }
}
