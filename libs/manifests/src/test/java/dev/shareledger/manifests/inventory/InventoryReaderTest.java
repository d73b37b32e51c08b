package dev.shareledger.manifests.inventory;

import static dev.shareledger.manifests.Bodies.READER;
import static dev.shareledger.manifests.Bodies.bytes;
import static dev.shareledger.manifests.Bodies.deviceClass;
import static dev.shareledger.manifests.Bodies.node;
import static dev.shareledger.manifests.Bodies.read;
import static dev.shareledger.manifests.Bodies.slice;
import static dev.shareledger.manifests.Bodies.sliceWithDevice;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.command.Manifest;
import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.RequestPolicy;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.manifests.Entry;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InventoryReaderTest {
  private static Quantity amount(String text) {
    return Quantity.parse(text);
  }

  @Test
  void kubectlsOutputIsReadAndWhatDecidesNothingIsDropped() {
    String body =
        """
        apiVersion: v1
        items:
        - apiVersion: v1
          kind: Node
          metadata:
            annotations:
              kubectl.kubernetes.io/last-applied-configuration: |
                {"apiVersion":"v1","kind":"Node"}
            creationTimestamp: "2026-03-01T08:00:00Z"
            finalizers: [example.com/drain]
            labels:
              node-role.kubernetes.io/worker: ""
            managedFields:
            - fieldsV1:
                f:metadata:
                  .: {}
                  k:{"type":"Ready"}: {}
            name: node-a
            resourceVersion: "4711"
            uid: 7c0e
          spec:
            podCIDR: 10.1.0.0/24
            providerID: metal://rack-4/12
            taints:
            - effect: NoSchedule
              key: example.com/repair
              timeAdded: null
            unschedulable: true
          status:
            allocatable:
              cpu: 7500m
            capacity:
              cpu: "8"
              hugepages-2Mi: "0"
            conditions:
            - status: "True"
              type: Ready
        kind: List
        metadata:
          resourceVersion: ""
        """;
    Node node =
        new Node(
            "node-a",
            Map.of("node-role.kubernetes.io/worker", ""),
            true,
            List.of(new Node.Taint("example.com/repair", null, "NoSchedule")),
            Map.of("cpu", amount("8"), "hugepages-2Mi", Quantity.ZERO),
            Map.of("cpu", amount("7.5")));
    assertThat(READER.readObjects(bytes(body)))
        .extracting(Entry::manifest)
        .containsExactly(new Manifest(node, "7c0e", "document 1, item 1 (Node/node-a)"));
  }

  @Test
  void aNodesResourcesRoundUpToThousandthsAndAreAllAllocatableUnlessItSaysOtherwise() {
    Map<String, Quantity> cpu = Map.of("cpu", amount("1001m"));
    assertThat(read(node("status: {capacity: {cpu: 1.0001}}")))
        .isEqualTo(new Node("node-a", Map.of(), false, List.of(), cpu, cpu));
  }

  @ParameterizedTest
  @ValueSource(strings = {"v1", "v1beta2", "v1beta1"})
  void everyVersionGivesTheSameSlice(String version) {
    String fields =
        """
        allowMultipleAllocations: true,
        attributes: {index: {int: 0}, Bus.example.com/root: {string: ""}, ecc: {bool: false}},
        capacity: {cores: {value: 4, requestPolicy:
          {default: 0.5, validRange: {min: 500m, step: .5, max: "4"}}}}
        """;
    Quantity half = amount("500m");
    RequestPolicy policy =
        new RequestPolicy(half, List.of(), new RequestPolicy.Range(half, amount("4"), half));
    Device device =
        new Device(
            "gpu-0",
            Map.of(
                "index", new Attribute(Attribute.Type.INT, "0"),
                "Bus.example.com/root", new Attribute(Attribute.Type.STRING, ""),
                "ecc", new Attribute(Attribute.Type.BOOL, "false")),
            Map.of("cores", new Capacity(amount("4"), policy)),
            true);
    assertThat(read(sliceWithDevice(version, fields)))
        .isEqualTo(
            new ResourceSlice(
                "a",
                Map.of(),
                "gpu.example.com",
                new ResourceSlice.Pool("p", 0, 1),
                "node-a",
                List.of(device)));
  }

  @Test
  void aBareNumberNeverPassesThroughADouble() {
    String json =
        """
        {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"},
         "status": {"capacity": {"memory": 9007199254740993.001}}}
        """;
    assertThat(((Node) read(json)).capacity())
        .isEqualTo(Map.of("memory", amount("9007199254740993001m")));
  }

  @Test
  void anEmptyFieldCountsAsAbsent() {
    assertThat(read(slice("v1beta1", "allNodes: false, nodeSelector: null, sharedCounters: []")))
        .isEqualTo(read(slice("v1", "")));
    assertThat(read(sliceWithDevice("v1", "taints: [], nodeName: '', bindsToNode: no")))
        .isEqualTo(read(sliceWithDevice("v1", "")));
    assertThat(read(deviceClass("config: [], extendedResourceName: ''")))
        .isEqualTo(new DeviceClass("a", Map.of(), List.of(), null));
  }
}
