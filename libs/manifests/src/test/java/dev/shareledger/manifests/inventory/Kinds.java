package dev.shareledger.manifests.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.manifests.Bodies;
import dev.shareledger.manifests.Written;

/** Reads one object named {@code a} from its kind and its other fields. */
final class Kinds {
  private Kinds() {}

  static InventoryObject read(String kind, String fields) {
    String version =
        switch (kind) {
          case "RuntimeClass" -> "node.k8s.io/v1";
          case "PriorityClass" -> "scheduling.k8s.io/v1";
          case "PodGroup" -> "scheduling.k8s.io/v1alpha2";
          case "PodDisruptionBudget" -> "policy/v1";
          case "CSINode", "CSIDriver", "StorageClass" -> "storage.k8s.io/v1";
          default -> "v1";
        };
    return Bodies.read(
        Bodies.overriding(
            "apiVersion: " + version + ", kind: " + kind + ", metadata: {name: a}", fields));
  }

  /** And what is written of it reads back the same. */
  static void assertReads(String fields, InventoryObject expected) {
    assertThat(read(expected.kind().toString(), fields)).isEqualTo(expected);
    assertThat(Bodies.read(Written.of(expected))).isEqualTo(expected);
  }
}
