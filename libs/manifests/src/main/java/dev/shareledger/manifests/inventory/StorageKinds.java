package dev.shareledger.manifests.inventory;

import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.device.VolumeId;
import dev.shareledger.domain.inventory.CsiDriver;
import dev.shareledger.domain.inventory.CsiNode;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.PersistentVolume;
import dev.shareledger.domain.inventory.StorageClass;
import dev.shareledger.domain.inventory.VolumeClaim;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.Choices;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.NodeSelectors;
import dev.shareledger.manifests.schema.Output;
import dev.shareledger.manifests.schema.Shape;
import dev.shareledger.manifests.schema.VolumeSources;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import tools.jackson.core.JsonGenerator;

/** Reads and writes the kinds that say which volumes there are, and how many a node can take. */
final class StorageKinds {
  static final Shape STORAGE_CLASS =
      Shape.of(
          "apiVersion",
          "kind",
          "metadata",
          "provisioner",
          "parameters",
          "reclaimPolicy",
          "mountOptions",
          "allowVolumeExpansion",
          "volumeBindingMode",
          "allowedTopologies");

  private static final int MAX_DRIVERS = 32;
  private static final int MAX_TOPOLOGIES = 64;
  private static final int MAX_VALUES = 1_024;
  private static final String ONE_POD = "ReadWriteOncePod";
  private static final List<String> ACCESS_MODES =
      List.of("ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany", ONE_POD);
  private static final Shape CSI_NODE = Shape.of("drivers");
  private static final Shape NODE_DRIVER =
      Shape.of("name", "nodeID", "topologyKeys", "allocatable");
  private static final Shape ALLOCATABLE = Shape.of("count");
  private static final String PERIOD = "nodeAllocatableUpdatePeriodSeconds";
  private static final Shape CSI_DRIVER =
      Shape.of(
              PERIOD,
              "attachRequired",
              "podInfoOnMount",
              "volumeLifecycleModes",
              "storageCapacity",
              "fsGroupPolicy",
              "tokenRequests",
              "requiresRepublish",
              "seLinuxMount",
              "serviceAccountTokenInSecrets")
          .refusing(
              "give the nodes that lack the driver a count of 0", "preventPodSchedulingIfMissing");
  private static final Shape TOPOLOGY = Shape.of("matchLabelExpressions");
  private static final Shape EXPRESSION = Shape.of("key", "values");
  private static final Shape VOLUME =
      Shape.of(
              "csi",
              "nodeAffinity",
              "claimRef",
              "accessModes",
              "capacity",
              "mountOptions",
              "persistentVolumeReclaimPolicy",
              "storageClassName",
              "volumeAttributesClassName",
              "volumeMode")
          .with(
              "azureFile",
              "cephfs",
              "fc",
              "flexVolume",
              "flocker",
              "glusterfs",
              "hostPath",
              "iscsi",
              "local",
              "nfs",
              "photonPersistentDisk",
              "quobyte",
              "rbd",
              "scaleIO",
              "storageos")
          .with(VolumeSources.fields().toArray(String[]::new));
  private static final Shape AFFINITY = Shape.of("required");
  private static final Shape CLAIM =
      Shape.of(
          "accessModes",
          "dataSource",
          "dataSourceRef",
          "resources",
          "selector",
          "storageClassName",
          "volumeAttributesClassName",
          "volumeMode",
          "volumeName");

  private StorageKinds() {}

  static CsiNode node(Field spec, String name, Map<String, String> labels) {
    List<CsiNode.Driver> drivers = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Field each : CSI_NODE.check(spec).get("drivers").objects(MAX_DRIVERS)) {
      drivers.add(
          new CsiNode.Driver(
              NameForm.DRIVER.unique(NODE_DRIVER.check(each).get("name"), names, "driver"),
              ALLOCATABLE
                  .check(each.get("allocatable"))
                  .get("count")
                  .integer(0, Integer.MAX_VALUE)));
    }
    return new CsiNode(name, labels, drivers);
  }

  static CsiDriver driver(Field spec, String name, Map<String, String> labels) {
    return new CsiDriver(
        name, labels, CSI_DRIVER.check(spec).get(PERIOD).integer(10, Integer.MAX_VALUE));
  }

  static StorageClass storageClass(Field root, String name, Map<String, String> labels) {
    List<NodeSelector> topologies =
        root.get("allowedTopologies").objects(MAX_TOPOLOGIES).stream()
            .map(
                term ->
                    new NodeSelector(
                        TOPOLOGY
                            .check(term)
                            .get("matchLabelExpressions")
                            .objects(MAX_TOPOLOGIES)
                            .stream()
                            .map(StorageKinds::expression)
                            .toList(),
                        List.of()))
            .toList();
    return new StorageClass(
        name,
        labels,
        NameForm.LABEL_KEY.required(root.get("provisioner")),
        topologies,
        "true".equals(root.get("metadata").get("annotations").entry(StorageClass.DEFAULT).text()));
  }

  private static NodeSelector.Requirement expression(Field each) {
    return new NodeSelector.Requirement(
        NameForm.LABEL_KEY.required(EXPRESSION.check(each).get("key")),
        NodeSelector.Operator.IN,
        each.get("values").requirePresent().nonEmptyItems(MAX_VALUES).stream()
            .map(NameForm.LABEL_VALUE::required)
            .toList());
  }

  static PersistentVolume volume(Field spec, String name, Map<String, String> labels) {
    Field csi = VOLUME.check(spec).get("csi").anyObject();
    Field claim = spec.get("claimRef").anyObject();
    return new PersistentVolume(
        name,
        labels,
        csi.isPresent()
            ? new VolumeId(
                NameForm.DRIVER.required(csi.get("driver")),
                VolumeSources.handle(csi.get("volumeHandle")))
            : VolumeSources.read(spec),
        NodeSelectors.readTerms(AFFINITY.check(spec.get("nodeAffinity")).get("required")),
        claim.isSet()
            ? NameForm.DNS_LABEL.required(claim.get("namespace"))
                + "/"
                + NameForm.DNS_SUBDOMAIN.required(claim.get("name"))
            : null);
  }

  static VolumeClaim claim(Field root, String namespace, String name, Map<String, String> labels) {
    Field spec = CLAIM.check(root.get("spec"));
    // Counted, since anyMatch would leave the later modes unchecked.
    boolean onePod =
        spec.get("accessModes").items(ACCESS_MODES.size()).stream()
                .filter(mode -> ONE_POD.equals(Choices.required(mode, ACCESS_MODES)))
                .count()
            > 0;
    return new VolumeClaim(
        namespace,
        name,
        labels,
        VolumeSources.classOf(root),
        NameForm.DNS_SUBDOMAIN.optional(spec.get("volumeName")),
        onePod);
  }

  static void write(JsonGenerator out, StorageClass storageClass) {
    out.writeStringProperty("provisioner", storageClass.provisioner());
    Output.objectsUnlessEmpty(
        out,
        "allowedTopologies",
        storageClass.topologies(),
        term ->
            Output.objects(
                out,
                "matchLabelExpressions",
                term.matchExpressions(),
                each -> {
                  out.writeStringProperty("key", each.key());
                  Output.listUnlessEmpty(out, "values", each.values());
                }));
  }

  /** Writes the properties of the spec of any of the others. */
  static void writeSpec(JsonGenerator out, InventoryObject object) {
    if (object instanceof CsiNode node) {
      Output.objects(
          out,
          "drivers",
          node.drivers(),
          driver -> {
            out.writeStringProperty("name", driver.name());
            if (driver.count() != null) {
              out.writePOJOProperty("allocatable", Map.of("count", driver.count()));
            }
          });
    } else if (object instanceof CsiDriver driver) {
      Output.numberUnlessNull(out, PERIOD, driver.updatePeriodSeconds());
    } else if (object instanceof PersistentVolume volume) {
      write(out, volume);
    } else {
      VolumeClaim claim = (VolumeClaim) object;
      Output.listUnlessEmpty(out, "accessModes", claim.onePod() ? List.of(ONE_POD) : List.of());
      Output.textUnlessNull(out, "storageClassName", claim.storageClassName());
      Output.textUnlessNull(out, "volumeName", claim.volumeName());
    }
  }

  private static void write(JsonGenerator out, PersistentVolume volume) {
    if (volume.source() != null) {
      Output.map(
          out,
          "csi",
          new TreeMap<>(
              Map.of(
                  "driver", volume.source().driver(), "volumeHandle", volume.source().handle())));
    }
    if (volume.claim() != null) {
      String[] parts = volume.claim().split("/");
      Output.map(out, "claimRef", new TreeMap<>(Map.of("namespace", parts[0], "name", parts[1])));
    }
    if (!volume.terms().isEmpty()) {
      out.writeObjectPropertyStart("nodeAffinity");
      NodeSelectors.writeTerms(out, "required", volume.terms());
      out.writeEndObject();
    }
  }
}
