package dev.shareledger.manifests.pod;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.Choices;
import dev.shareledger.manifests.schema.Shape;
import java.util.List;

/** Refuses the constraints that Kubernetes' scheduler would enforce, and the ledger cannot. */
final class Unmodelled {
  private static final Shape POD_AFFINITY =
      Shape.of(Affinities.PREFERRED)
          .refusing("the ledger does not place pods by where other pods are", Affinities.REQUIRED);
  private static final Shape PORT =
      Shape.of("name", "containerPort", "hostPort", "hostIP", "protocol");

  // Two pods on one node may not have the same disk of these kinds.
  private static final List<String> VOLUMES =
      List.of("awsElasticBlockStore", "gcePersistentDisk", "iscsi", "rbd");

  private Unmodelled() {}

  static void refuse(Field spec) {
    POD_AFFINITY.check(spec.get("affinity").get("podAffinity"));
    POD_AFFINITY.check(spec.get("affinity").get("podAntiAffinity"));
    refuse(spec.get("schedulingGates"), "apply the pod when it may be placed");
    refuse(spec.get("workloadRef"), "name a PodGroup in spec.schedulingGroup");
    for (Field constraint : spec.get("topologySpreadConstraints").objects(Integer.MAX_VALUE)) {
      Field when = constraint.get("whenUnsatisfiable");
      if ("DoNotSchedule"
          .equals(Choices.required(when, List.of("DoNotSchedule", "ScheduleAnyway")))) {
        when.tolerance()
            .rejectValue("is not supported; the ledger does not spread pods over a topology");
      }
    }
    for (Field volume : spec.get("volumes").objects(Integer.MAX_VALUE)) {
      VOLUMES.forEach(
          source -> refuse(volume.get(source), "name the disk through a PersistentVolumeClaim"));
    }
  }

  /** A pod on its node's network takes each of its ports there. */
  static void refuseHostPorts(Field container, boolean hostNetwork) {
    for (Field port : container.get("ports").objects(Integer.MAX_VALUE)) {
      Field hostPort = PORT.check(port).get("hostPort");
      if (requireNonNullElse(hostPort.integer(), 0L) != 0) {
        hostPort
            .tolerance()
            .rejectValue(
                "is a host port, which is not supported; the ledger does not track a node's ports");
      } else if (hostNetwork && port.get("containerPort").isPresent()) {
        port.get("containerPort")
            .tolerance()
            .rejectValue(
                "is a host port under hostNetwork, which is not supported; the ledger does not track a node's ports");
      }
    }
  }

  private static void refuse(Field field, String reason) {
    if (field.isSet()) {
      field.tolerance().reject(field.key() + " is not supported; " + reason);
    }
  }
}
