package dev.shareledger.manifests.pod;

import dev.shareledger.domain.command.PodManifest;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.workload.PodDraft;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.manifests.Bodies;
import java.util.Map;

/** Pods for the tests of this package. */
final class Samples {
  /** As kubectl prints one. Whatever must not be kept has "hunter2" in it. */
  static final String SAVED =
      """
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: ml
      uid: u-1
      generation: 3
      resourceVersion: "812"
      labels: {app: web}
      annotations: {token: hunter2}
      ownerReferences: [{kind: ReplicaSet, name: hunter2}]
    spec:
      nodeName: node-a
      nodeSelector: {pool: general}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions: [{key: zone, operator: In, values: [a]}]
            - matchFields: [{key: metadata.name, operator: In, values: [node-a]}]
          preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1}]
      tolerations:
      - {key: a, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
      - {key: b, value: c, effect: PreferNoSchedule}
      priority: 5
      priorityClassName: high
      runtimeClassName: kata
      overhead: {cpu: 250m}
      activeDeadlineSeconds: 60
      terminationGracePeriodSeconds: 10
      schedulingGroup: {podGroupName: group}
      serviceAccountName: hunter2
      imagePullSecrets: [{name: hunter2}]
      volumes: [{name: v, secret: {secretName: hunter2}}]
      resources: {limits: {memory: 4Gi}}
      resourceClaims:
      - {name: gpu, resourceClaimTemplateName: one-gpu}
      - {name: nic, resourceClaimName: shared}
      initContainers:
      - {name: setup, image: hunter2, resources: {}}
      - {name: proxy, restartPolicy: Always}
      containers:
      - name: app
        image: registry.example.com/hunter2
        command: [run, hunter2]
        args: [--password=hunter2]
        env: [{name: PASSWORD, value: hunter2}]
        ports: [{containerPort: 80, protocol: TCP}]
        livenessProbe: {exec: {command: [hunter2]}}
        resizePolicy:
        - {resourceName: memory, restartPolicy: RestartContainer}
        - {resourceName: cpu, restartPolicy: NotRequired}
        resources:
          requests: {cpu: 0.0001, memory: 1Gi}
          limits: {cpu: 2, example.com/fpga: 1}
          claims: [{name: gpu, request: accel}]
    status:
      phase: Running
      message: hunter2
      resourceClaimStatuses: [{name: gpu, resourceClaimName: web-gpu}]
      extendedResourceClaimStatus:
        resourceClaimName: web-extended
        requestMappings: [{containerName: app, resourceName: example.com/fpga, requestName: r-0}]
    """;

  private Samples() {}

  static String pod(String fields) {
    return Bodies.overriding(
        "apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: app}]}",
        fields);
  }

  static String withSpec(String fields) {
    return pod("spec: " + Bodies.overriding("containers: [{name: app}]", fields));
  }

  static PodDraft posted(String body) {
    return Bodies.READER.readPod(Bodies.bytes(body), "ml", () -> "x7k2p");
  }

  static PodManifest applied(String body) {
    return Bodies.READER.readObjects(Bodies.bytes(body), "ml").get(0).pod();
  }

  static Resources cpu(String request) {
    return new Resources(Map.of("cpu", Quantity.parse(request)), Map.of());
  }
}
