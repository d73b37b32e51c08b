package dev.shareledger.e2e.mirror;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.benchmark.kube.KubeClient;
import dev.shareledger.cli.json.Json;
import java.util.List;
import java.util.Locale;

/** Gives a real scheduler work. */
record Scheduling(KubeClient admin) {
  static final String DRA = "/apis/resource.k8s.io/v1";

  static String pathOf(Json object) {
    String version = object.text("apiVersion");
    String namespace = object.text("metadata", "namespace");
    String kind = object.text("kind").toLowerCase(Locale.ROOT);
    return (version.equals("v1") ? "/api/" : "/apis/")
        + version
        + (namespace.isEmpty() ? "" : "/namespaces/" + namespace)
        + "/"
        + kind
        + (kind.endsWith("s") ? "es" : "s");
  }

  void apply(String yaml) {
    for (String text : Kube.asJson(yaml)) {
      Json object = Json.parse(text.getBytes(UTF_8));
      if (object.text("kind").equals("Node")) {
        // Only its creation can set a node's status.
        admin.create(pathOf(object), text);
      } else {
        admin.apply(pathOf(object) + "/" + object.text("metadata", "name"), text);
      }
    }
  }

  /** Kubernetes allocates a claim only for a pod, which gets the claim's name. */
  void claimWithPod(String yaml) {
    apply(yaml);
    Json claim = Json.parse(Kube.asJson(yaml).get(0).getBytes(UTF_8));
    apply(
        """
        apiVersion: v1
        kind: Pod
        metadata: {name: %1$s, namespace: %2$s}
        spec:
          containers: [{name: app, image: app}]
          resourceClaims: [{name: gpu, resourceClaimName: %1$s}]
        """
            .formatted(claim.text("metadata", "name"), claim.text("metadata", "namespace")));
  }

  void delete(String namespace, String name) {
    admin.delete("/api/v1/namespaces/" + namespace + "/pods/" + name);
    admin.delete(DRA + "/namespaces/" + namespace + "/resourceclaims/" + name);
  }

  /** Each as {@code SHAREID CLAIM POOL DEVICE MEMORY}. */
  List<String> shares(String namespace) {
    return admin
        .get(DRA + "/namespaces/" + namespace + "/resourceclaims")
        .get("items")
        .items()
        .stream()
        .flatMap(
            claim ->
                claim.get("status", "allocation", "devices", "results").items().stream()
                    .map(
                        result ->
                            String.join(
                                " ",
                                result.text("shareID"),
                                claim.text("metadata", "name"),
                                result.text("pool"),
                                result.text("device"),
                                result.text("consumedCapacity", "memory"))))
        .sorted()
        .toList();
  }

  /** What the scheduler says of each pod that it has not bound. */
  List<String> waiting(String namespace) {
    return admin
        .get("/api/v1/namespaces/" + namespace + "/pods?fieldSelector=spec.nodeName%3D")
        .get("items")
        .items()
        .stream()
        .map(pod -> pod.text("metadata", "name") + " " + pod.text("status", "conditions"))
        .toList();
  }
}
