package dev.shareledger.projection.views;

import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Sizing;
import dev.shareledger.store.view.Finding;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The findings that a pod's event declares. */
final class PodCheck {
  static final Set<Finding.Kind> KINDS =
      Set.of(Finding.Kind.POD_RESIZE_MISMATCH, Finding.Kind.POD_RESIZE_TIMED_OUT);

  private PodCheck() {}

  static String subjectOf(Pod pod) {
    return "pod:" + pod.namespace() + ":" + pod.name();
  }

  static List<Finding> findings(PodChanged event) {
    Pod pod = event.pod();
    Sizing.Failure failure = pod.sizing().failure();
    String node = pod.node();
    if (failure == null || node == null || event.step() == PodChanged.Step.DELETED) {
      return List.of();
    }
    boolean mismatch = failure.fault() == Sizing.Fault.MISMATCH;
    if (!mismatch && failure.fault() != Sizing.Fault.TIMED_OUT) {
      return List.of();
    }
    String blocker =
        mismatch
            ? "It has been neither rolled back nor cleared."
            : "Node " + node + " has not reported it complete.";
    return List.of(
        new Finding(
            mismatch ? Finding.Kind.POD_RESIZE_MISMATCH : Finding.Kind.POD_RESIZE_TIMED_OUT,
            subjectOf(pod),
            pod.namespace(),
            "The resize of pod " + pod.key() + " on " + node + " has failed. " + failure.message(),
            Map.of(
                "pod",
                pod.name(),
                "node",
                node,
                "generation",
                Long.toString(failure.generation()),
                "blocker",
                blocker)));
  }
}
