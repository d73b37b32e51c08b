package dev.shareledger.devserver.faults;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The manifests of a fault run. */
public final class Fleets {
  public static final String TENANT = "team";

  private Fleets() {}

  /** Nodes {@code node-0} and on, with GPUs of 80Gi. */
  public static String of(int nodes, int gpus) {
    return of(0, nodes, gpus);
  }

  /** Only the nodes from one number up to another, since a body has a limit. */
  static String of(int from, int to, int gpus) {
    StringBuilder all =
        new StringBuilder(
            """
        {apiVersion: v1, kind: Namespace, metadata: {name: %s}}
        ---
        {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu}, spec: {}}
        """
                .formatted(TENANT));
    String devices =
        IntStream.range(0, gpus)
            .mapToObj(
                gpu ->
                    "{name: gpu-"
                        + gpu
                        + ", allowMultipleAllocations: true, capacity: {memory: {value: 80Gi}}}")
            .collect(Collectors.joining(", "));
    for (int node = from; node < to; node++) {
      all.append(
          """
          ---
          {apiVersion: v1, kind: Node, metadata: {name: %1$s}}
          ---
          apiVersion: resource.k8s.io/v1
          kind: ResourceSlice
          metadata: {name: %1$s}
          spec: {driver: gpu.example.com, nodeName: %1$s, pool: {name: %1$s, generation: 1, resourceSliceCount: 1}, devices: [%2$s]}
          """
              .formatted("node-" + node, devices));
    }
    return all.toString();
  }

  /** As JSON. */
  public static String claim(String name, int gib) {
    return ("{'apiVersion':'resource.k8s.io/v1','kind':'ResourceClaim','metadata':{'name':'%s'},"
            + "'spec':{'devices':{'requests':[{'name':'gpu','exactly':{'deviceClassName':'gpu','capacity':{'requests':{'memory':'%dGi'}}}}]}}}")
        .formatted(name, gib)
        .replace('\'', '"');
  }
}
