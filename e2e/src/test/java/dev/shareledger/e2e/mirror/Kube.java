package dev.shareledger.e2e.mirror;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.manifests.document.YamlItems;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Objects as a cluster has them, each a YAML document. All are in the namespace {@code ml}. */
final class Kube {
  static final String CREATED = "2026-03-03T09:00:00Z";

  /** One node with one exclusive GPU in a slice, and two from a device plugin. */
  static final String FLEET =
      Manifests.namespace("ml")
          + node("node-a", "True")
          + Manifests.GPU_CLASS
          + Manifests.slice("node-a", 1, Manifests.wholeGpu("gpu-0", "80Gi"));

  private Kube() {}

  static String uid(String of) {
    return UUID.nameUUIDFromBytes(of.getBytes(UTF_8)).toString();
  }

  static String node(String name, String ready) {
    return """
        ---
        apiVersion: v1
        kind: Node
        metadata: {name: %s, uid: %s}
        status:
          allocatable: {cpu: "8", memory: 32Gi, pods: "110", nvidia.com/gpu: "2"}
          conditions: [{type: Ready, status: "%s", lastTransitionTime: "%s"}]
        """
        .formatted(name, uid(name), ready, CREATED);
  }

  /** It holds gpu-0 for the pod of its own name. */
  static String claim(String name, String metadata) {
    return """
        ---
        apiVersion: resource.k8s.io/v1
        kind: ResourceClaim
        metadata: {name: %1$s, namespace: ml, uid: %2$s, creationTimestamp: "%3$s", %4$s}
        spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu}}]}}
        status:
          allocation:
            devices: {results: [{request: gpu, driver: gpu.example.com, pool: node-a, device: gpu-0}]}
            nodeSelector: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [node-a]}]}]}
          reservedFor: [{resource: pods, name: %1$s, uid: %5$s}]
        """
        .formatted(name, uid("claim " + name), CREATED, metadata, uid(name));
  }

  static String pod(String name, String metadata, String requests, String spec, String status) {
    return """
        ---
        apiVersion: v1
        kind: Pod
        metadata: {name: %s, namespace: ml, uid: %s, creationTimestamp: "%s", %s}
        spec: {containers: [{name: app, image: app, env: [{name: KEY, value: hunter2}], resources: {requests: {%5$s}, limits: {%5$s}}}], %6$s}
        status: {%7$s}
        """
        .formatted(name, uid(name), CREATED, metadata, requests, spec, status);
  }

  /** It runs with the claim of its own name. */
  static String user(String name, String metadata) {
    return pod(
        name,
        metadata,
        "cpu: 1",
        "nodeName: node-a, resourceClaims: [{name: gpu, resourceClaimName: " + name + "}]",
        "phase: Running");
  }

  static String holder(String name) {
    return claim(name, "") + user(name, "");
  }

  static String pluginUser(String name, int gpus) {
    return pod(name, "", "nvidia.com/gpu: " + gpus, "nodeName: node-a", "phase: Running");
  }

  static List<String> asJson(String yaml) {
    List<String> objects = new ArrayList<>();
    try {
      YamlItems.read(
          new StringReader(yaml),
          (json, kind, version, line) -> objects.add(new String(json, UTF_8)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return objects;
  }
}
