package dev.shareledger.benchmark;

import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Seeded fleets of 8 GPUs and 2 NICs to a node, nine tenths of whose GPU memory is held, scattered
 * at random.
 */
final class FullFleet {
  private static final int GIB = 80;

  private static final String CLASS =
      """
      ---
      {apiVersion: resource.k8s.io/v1, kind: DeviceClass,
       metadata: {name: %s, annotations: {shareledger.dev/node-choice: %s}},
       spec: {selectors: [{cel: {expression: "device.driver == '%s.example.com'"}}]}}
      """;
  private static final String NODE = "---\n{apiVersion: v1, kind: Node, metadata: {name: %s}}\n";
  private static final String SLICE =
      """
      ---
      {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: %1$s-%2$s},
       spec: {driver: %2$s.example.com, nodeName: %1$s, devices: [%3$s],
              pool: {name: %1$s, generation: 1, resourceSliceCount: 1}}}
      """;
  private static final String GPU =
      """
      {name: gpu-%d, allowMultipleAllocations: %b, capacity: {memory: {value: 80Gi}},
       attributes: {model: {string: %s}, uuid: {string: %s}, resource.kubernetes.io/pcieRoot: {string: r%d}}}
      """;
  private static final String NIC =
      "{name: nic-%d, attributes: {resource.kubernetes.io/pcieRoot: {string: r%d}}}";
  private static final String HOLDER =
      """
      ---
      {apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: %1$s-%2$d},
       spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu}}]}},
       status: {allocation: {devices: {results: [
         {request: gpu, driver: gpu.example.com, pool: %1$s, device: gpu-%2$d%3$s}]}}}}
      """;

  private FullFleet() {}

  /** Names sort as their numbers do. */
  static String nameOf(int node) {
    return "node-" + (100_000 + node);
  }

  /** The last node is of another model, and empty. No NIC has the PCIe root of a GPU. */
  static Desk of(int nodes, boolean shareable) {
    SplittableRandom random = new SplittableRandom(nodes);
    Desk desk = withClasses();
    for (int i = 0; i < nodes; i++) {
      String node = nameOf(i);
      boolean last = i == nodes - 1;
      StringBuilder text =
          new StringBuilder(
              nodeOf(node, Workload.GPUS_PER_NODE, shareable, last ? "H100" : "A100", 4));
      text.append(SLICE.formatted(node, "nic", NIC.formatted(0, 8) + "," + NIC.formatted(1, 9)));
      for (int gpu = 0; gpu < Workload.GPUS_PER_NODE && !last; gpu++) {
        // Three in four are full, and the others hold 48Gi on average.
        int held = random.nextInt(4) > 0 ? GIB : random.nextInt(20, 77);
        if (shareable) {
          text.append(
              HOLDER.formatted(
                  node,
                  gpu,
                  ", shareID: "
                      + UUID.randomUUID()
                      + ", consumedCapacity: {memory: "
                      + held
                      + "Gi}"));
        } else if (random.nextInt(10) > 0) {
          text.append(HOLDER.formatted(node, gpu, ""));
        }
      }
      desk.apply(text.toString());
    }
    return desk;
  }

  /**
   * 128 free GPUs in all, which differ only in their UUIDs and in which of so many PCIe roots they
   * have.
   */
  static Desk alike(int nodes, boolean shareable, int roots) {
    Desk desk = withClasses();
    for (int i = 0; i < nodes; i++) {
      desk.apply(nodeOf("node-" + i, 128 / nodes, shareable, "A100", roots));
    }
    return desk;
  }

  private static Desk withClasses() {
    Desk desk = new Desk();
    desk.apply(
        CLASS.formatted("gpu", "first", "gpu")
            + CLASS.formatted("packed", "pack", "gpu")
            + CLASS.formatted("spread", "spread", "gpu")
            + CLASS.formatted("nic", "first", "nic"));
    return desk;
  }

  private static String nodeOf(String node, int gpus, boolean shareable, String model, int roots) {
    String devices =
        IntStream.range(0, gpus)
            .mapToObj(gpu -> GPU.formatted(gpu, shareable, model, node + "-" + gpu, gpu % roots))
            .collect(Collectors.joining(","));
    return NODE.formatted(node) + SLICE.formatted(node, "gpu", devices);
  }
}
