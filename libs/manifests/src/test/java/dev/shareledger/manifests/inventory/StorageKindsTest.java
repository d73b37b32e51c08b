package dev.shareledger.manifests.inventory;

import static dev.shareledger.manifests.inventory.Kinds.assertReads;
import static dev.shareledger.manifests.inventory.Kinds.read;

import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.device.VolumeId;
import dev.shareledger.domain.inventory.CsiDriver;
import dev.shareledger.domain.inventory.CsiNode;
import dev.shareledger.domain.inventory.DisruptionBudget;
import dev.shareledger.domain.inventory.PersistentVolume;
import dev.shareledger.domain.inventory.StorageClass;
import dev.shareledger.domain.inventory.VolumeClaim;
import dev.shareledger.manifests.Bodies;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The kinds that volumes and preemption go by. */
class StorageKindsTest {

  private static final List<NodeSelector> ZONE =
      List.of(new NodeSelector(List.of(in("zone", "a")), List.of()));

  private static NodeSelector.Requirement in(String key, String value) {
    return new NodeSelector.Requirement(key, NodeSelector.Operator.IN, List.of(value));
  }

  @Test
  void driversAndClasses() {
    assertReads(
        "spec: {drivers: [{name: d, nodeID: i, allocatable: {count: 0}}, {name: e, topologyKeys: null}]}",
        new CsiNode(
            "a", Map.of(), List.of(new CsiNode.Driver("d", 0L), new CsiNode.Driver("e", null))));
    assertReads("spec: {drivers: null}", new CsiNode("a", Map.of(), List.of()));
    assertReads(
        "spec: {attachRequired: true, nodeAllocatableUpdatePeriodSeconds: 10}",
        new CsiDriver("a", Map.of(), 10L));
    assertReads(
        "metadata: {name: a, annotations: {storageclass.kubernetes.io/is-default-class: 'true'}}, provisioner: kubernetes.io/aws-ebs, parameters: {secret: dropped}, allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [a]}]}]",
        new StorageClass("a", Map.of(), "kubernetes.io/aws-ebs", ZONE, true));
  }

  @Test
  void volumesAndTheirClaims() {
    assertReads(
        "spec: {csi: {driver: d, volumeHandle: p/1, volumeAttributes: {secret: dropped}}, claimRef: {namespace: ml, name: c, uid: u}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a]}]}]}}}",
        new PersistentVolume("a", Map.of(), new VolumeId("d", "p/1"), ZONE, "ml/c"));
    assertReads(
        "spec: {awsElasticBlockStore: {volumeID: vol-1}}",
        new PersistentVolume(
            "a", Map.of(), new VolumeId("ebs.csi.aws.com", "vol-1"), List.of(), null));
    assertReads(
        "spec: {nfs: {server: s, path: /}}, status: {phase: Bound}",
        new PersistentVolume("a", Map.of(), null, List.of(), null));
    assertReads(
        "spec: {accessModes: [ReadWriteOncePod], storageClassName: '', volumeName: v}",
        new VolumeClaim("default", "a", Map.of(), "", "v", true));
    assertReads(
        "spec: {accessModes: [ReadWriteOnce]}",
        new VolumeClaim("default", "a", Map.of(), null, null, false));
  }

  @Test
  void budgets() {
    assertReads(
        "spec: {minAvailable: 2, selector: {matchLabels: {b: x}, matchExpressions: [{key: a, operator: In, values: [y]}]}}",
        new DisruptionBudget(
            "default", "a", Map.of(), List.of(in("b", "x"), in("a", "y")), "2", null));
    assertReads(
        "spec: {maxUnavailable: 25%, selector: {}}",
        new DisruptionBudget("default", "a", Map.of(), List.of(), null, "25%"));
    assertReads("spec: {}", new DisruptionBudget("default", "a", Map.of(), null, null, null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      CSINode | spec: {drivers: [{name: d, allocatable: {count: -1}}]} | spec.drivers[0].allocatable.count | -1 must
      CSINode | spec: {drivers: [{name: d}, {name: d}]} | spec.drivers[1].name | "d" is the name
      CSIDriver | spec: {nodeAllocatableUpdatePeriodSeconds: 9} | spec.nodeAllocatableUpdatePeriodSeconds | 9 must
      PersistentVolume | spec: {csi: {driver: d}} | spec.csi.volumeHandle | is required
      PersistentVolumeClaim | spec: {accessModes: [RWO]} | spec.accessModes[0] | "RWO" must
      PodDisruptionBudget | spec: {minAvailable: 101%} | spec.minAvailable | "101%" must
      PodDisruptionBudget | spec: {minAvailable: 1, maxUnavailable: 1} | spec.maxUnavailable | 1 cannot
      PriorityClass | metadata: {name: a, labels: {shareledger.dev/nominations: maybe}}, value: 1 | metadata.labels[shareledger.dev/nominations] | "maybe" must
      PodGroup | spec: {schedulingPolicy: {basic: {}}, disruptionMode: PodGroup} | spec.disruptionMode | "PodGroup" is not
      """)
  void aFaultNamesItsFieldAndValue(String kind, String fields, String field, String detail) {
    Bodies.assertOneError(() -> read(kind, fields), field, detail);
  }
}
