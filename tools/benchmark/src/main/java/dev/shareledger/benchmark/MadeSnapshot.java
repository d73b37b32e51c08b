package dev.shareledger.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Writer;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A made-up cluster as {@code kubectl get -o yaml} prints it. Every other node publishes its eight
 * GPUs in a slice, and the rest have a device plugin. On each node eight pods hold a GPU.
 */
record MadeSnapshot(int nodes, int pods) {
  static final int GPUS_PER_NODE = 8;
  static final int MAX_PODS_PER_NODE = 110;

  private static final int TENANTS = 200;
  private static final String NODE =
      """
        status:
          allocatable:
            cpu: 127500m
            ephemeral-storage: 900Gi
            memory: 1000Gi
            nvidia.com/gpu: "%d"
            pods: "110"
          conditions:
          - lastHeartbeatTime: "2026-03-02T09:00:00Z"
            lastTransitionTime: "2026-03-01T08:00:00Z"
            message: kubelet is posting ready status
            reason: KubeletReady
            status: "True"
            type: Ready
      """;
  private static final String DEVICE =
      """
          - allowMultipleAllocations: true
            attributes:
              model:
                string: A100
            capacity:
              memory:
                value: 80Gi
            name: gpu-%d
      """;
  private static final String CLAIM =
      """
        spec:
          devices:
            requests:
            - exactly:
                allocationMode: ExactCount
                capacity:
                  requests:
                    memory: 40Gi
                count: 1
                deviceClassName: gpu
              name: gpu
        status:
          allocation:
            devices:
              results:
              - consumedCapacity:
                  memory: 40Gi
                device: gpu-%1$d
                driver: gpu.example.com
                pool: %2$s
                request: gpu
                shareID: %3$s
            nodeSelector:
              nodeSelectorTerms:
              - matchFields:
                - key: metadata.name
                  operator: In
                  values:
                  - %2$s
          reservedFor:
          - name: %4$s
            resource: pods
            uid: %5$s
      """;
  private static final String POD =
      """
        spec:
          containers:
          - args:
            - --config=/etc/app/config.yaml
            env:
            - name: LOG_LEVEL
              value: info
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.name
            image: example.com/team/app:1.42.0
            imagePullPolicy: IfNotPresent
            name: app
            ports:
            - containerPort: 8080
              protocol: TCP
            resources:
              limits:
                memory: 4Gi%2$s
              requests:
                cpu: 500m
                memory: 4Gi%2$s
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            volumeMounts:
            - mountPath: /etc/app
              name: config
              readOnly: true
          dnsPolicy: ClusterFirst
          enableServiceLinks: true
          nodeName: %1$s
          preemptionPolicy: PreemptLowerPriority
          priority: 0%3$s
          restartPolicy: Always
          schedulerName: default-scheduler
          securityContext: {}
          serviceAccountName: default
          terminationGracePeriodSeconds: 30
          tolerations:
          - effect: NoExecute
            key: node.kubernetes.io/not-ready
            operator: Exists
            tolerationSeconds: 300
          - effect: NoExecute
            key: node.kubernetes.io/unreachable
            operator: Exists
            tolerationSeconds: 300
          volumes:
          - configMap:
              defaultMode: 420
              name: app-config
            name: config
        status:
          conditions:
      %4$s
          containerStatuses:
          - allocatedResources:
              cpu: 500m
              memory: 4Gi
            containerID: containerd://%5$s
            image: example.com/team/app:1.42.0
            lastState: {}
            name: app
            ready: true
            resources:
              limits:
                memory: 4Gi
              requests:
                cpu: 500m
                memory: 4Gi
            restartCount: 0
            started: true
            state:
              running:
                startedAt: "2026-03-01T08:00:05Z"
          phase: Running
          qosClass: Burstable
          startTime: "2026-03-01T08:00:01Z"
      """;
  private static final String CONDITIONS =
      Stream.of(
              "PodReadyToStartContainers",
              "Initialized",
              "Ready",
              "ContainersReady",
              "PodScheduled")
          .map(
              type ->
                  "    - lastProbeTime: null\n      lastTransitionTime: \"2026-03-01T08:00:01Z\"\n      status: \"True\"\n      type: "
                      + type)
          .collect(Collectors.joining("\n"));

  /** The first pods, dealt out to the nodes in turn. */
  int holders() {
    return Math.min(pods, GPUS_PER_NODE * nodes);
  }

  void write(Writer out) throws IOException {
    out.write("apiVersion: v1\nitems:\n");
    for (int tenant = 0; tenant < TENANTS; tenant++) {
      out.write(head("v1", "Namespace", "", "team-" + tenant));
    }
    out.write(head("resource.k8s.io/v1", "DeviceClass", "", "gpu") + "  spec: {}\n");
    for (int node = 0; node < nodes; node++) {
      writeNode(out, node);
    }
    for (int pod = 0; pod < pods; pod++) {
      writePod(out, pod);
    }
    out.write("kind: List\nmetadata:\n  resourceVersion: \"\"\n");
  }

  private static boolean hasSlice(int node) {
    return node % 2 == 0;
  }

  private static void writeNode(Writer out, int node) throws IOException {
    String name = "node-" + node;
    out.write(head("v1", "Node", "", name) + NODE.formatted(hasSlice(node) ? 0 : GPUS_PER_NODE));
    if (hasSlice(node)) {
      out.write(head("resource.k8s.io/v1", "ResourceSlice", "", name) + "  spec:\n    devices:\n");
      for (int gpu = 0; gpu < GPUS_PER_NODE; gpu++) {
        out.write(DEVICE.formatted(gpu));
      }
      out.write(
          "    driver: gpu.example.com\n    nodeName: %1$s\n    pool: {generation: 1, name: %1$s, resourceSliceCount: 1}\n"
              .formatted(name));
    }
  }

  private void writePod(Writer out, int pod) throws IOException {
    String name = "app-" + pod;
    String tenant = "team-" + pod % TENANTS;
    String node = "node-" + pod % nodes;
    boolean claims = pod < holders() && hasSlice(pod % nodes);
    if (claims) {
      out.write(
          head("resource.k8s.io/v1", "ResourceClaim", tenant, name)
              + CLAIM.formatted(pod / nodes, node, uid("Share", name), name, uid("Pod", name)));
    }
    out.write(
        head("v1", "Pod", tenant, name)
            + POD.formatted(
                node,
                pod < holders() && !claims ? "\n          nvidia.com/gpu: \"1\"" : "",
                claims
                    ? "\n    resourceClaims:\n    - name: gpu\n      resourceClaimName: " + name
                    : "",
                CONDITIONS,
                uid("Container", name)));
  }

  private static String head(String apiVersion, String kind, String namespace, String name) {
    return """
        - apiVersion: %s
          kind: %s
          metadata:
            creationTimestamp: "2026-03-01T08:00:00Z"
            generation: 1
            labels:
              app.kubernetes.io/instance: %3$s
              app.kubernetes.io/part-of: platform
            name: %3$s%4$s
            resourceVersion: "48213907"
            uid: %5$s
        """
        .formatted(
            apiVersion,
            kind,
            name,
            namespace.isEmpty() ? "" : "\n    namespace: " + namespace,
            uid(kind, name));
  }

  private static UUID uid(String kind, String name) {
    return UUID.nameUUIDFromBytes((kind + "/" + name).getBytes(UTF_8));
  }
}
