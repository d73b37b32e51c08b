package dev.shareledger.e2e.process;

/** One GPU with room for every claim that a test makes. */
final class Fleet {
  static final String MANIFESTS =
      """
      apiVersion: v1
      kind: Node
      metadata: {name: node-1}
      ---
      apiVersion: resource.k8s.io/v1
      kind: DeviceClass
      metadata: {name: gpu}
      spec: {}
      ---
      apiVersion: resource.k8s.io/v1
      kind: ResourceSlice
      metadata: {name: node-1-gpus}
      spec:
        driver: gpu.example.com
        nodeName: node-1
        pool: {name: node-1, generation: 1, resourceSliceCount: 1}
        devices:
        - name: gpu-0
          allowMultipleAllocations: true
          capacity:
            slots: {value: "1000000"}
      """;

  private Fleet() {}

  /** A claim on one slot. */
  static String claim(String name) {
    return """
        apiVersion: resource.k8s.io/v1
        kind: ResourceClaim
        metadata: {name: %s}
        spec:
          devices:
            requests:
            - name: gpu
              exactly:
                deviceClassName: gpu
                capacity:
                  requests: {slots: "1"}
        """
        .formatted(name);
  }
}
