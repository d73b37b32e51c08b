package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.pod.Nomination;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.PodQueue;
import dev.shareledger.domain.refusal.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ends nominations, each with its cause. */
final class Nominations {
  static final int MAX_NOMINEES = 8_192;
  static final String NOT_REGISTERED = "not registered";
  static final String NO_CLAIM = "a claim is not available";
  static final String DEVICES = "insufficient devices";

  private Nominations() {}

  /** Returns the pod after it, which is the same if none of its nominations stands. */
  static Pod end(
      Script script,
      Pod pod,
      Nomination.Cause cause,
      @Nullable String obstacle,
      @Nullable String detail) {
    Nomination nomination = pod.nominated();
    return nomination == null
        ? pod
        : script
            .pods()
            .record(
                PodChanged.Step.NOMINATION_ENDED,
                pod.edit(
                    next ->
                        next.nomination =
                            nomination.ended(
                                new Nomination.End(cause, obstacle, detail, script.now()))));
  }

  static Pod endByBinding(Script script, Pod pod, List<PodWay> ways, String node) {
    Nomination nomination = pod.nominated();
    if (nomination == null || nomination.node().equals(node)) {
      return end(script, pod, Nomination.Cause.BOUND_THERE, null, null);
    }
    return end(
        script,
        pod,
        Nomination.Cause.BOUND_ELSEWHERE,
        obstacle(script, ways, nomination.node()),
        "It was placed on " + node + ".");
  }

  static void expire(Script script, Pod pod) {
    Nomination nomination = requireNonNull(pod.nominated());
    ClaimPlan plan = new ClaimPlan(script, pod);
    VolumePlan volumes = new VolumePlan(script.state().inventory(), pod);
    Refusal barred = plan.refusal() != null ? plan.refusal() : volumes.refusal(script.pods());
    long stuck =
        script.pods().onNode(nomination.node()).stream().filter(nomination::evicts).count();
    String obstacle =
        stuck > 0
            ? "victims still there"
            : barred != null
                ? NO_CLAIM
                : obstacle(script, PodWay.allOf(script, pod, plan, volumes), nomination.node());
    end(
        script,
        pod,
        Nomination.Cause.EXPIRED,
        obstacle,
        stuck > 0 ? stuck + " of its victims had not exited." : null);
  }

  /** Why a node does not take a pod that was tried there. */
  private static String obstacle(Script script, List<PodWay> ways, String name) {
    Node node = script.state().inventory().find(Kind.NODE, name, Node.class);
    if (node == null) {
      return NOT_REGISTERED;
    }
    PodWay way = PodWay.suiting(ways, node);
    String rule = way.fit().obstacle(node);
    return rule != null ? phrase(rule) : way.needsDevices() ? DEVICES : "a quota, freeze or gang";
  }

  /** Without the names that users choose, since metrics are counted by it. */
  static String phrase(String rule) {
    if (rule.startsWith(PodFit.VOLUME_LIMIT)) {
      return "at a volume limit";
    }
    return !rule.startsWith(PodFit.INSUFFICIENT)
            || PodQueue.SIFTED.contains(rule.substring(PodFit.INSUFFICIENT.length()))
        ? rule
        : PodFit.INSUFFICIENT + "other resources";
  }

  /** For an event that is stored under the reader's tenant, and so names no other's pod. */
  static String titleOf(Pod named, Pod reader) {
    return (named.namespace().equals(reader.namespace())
            ? "pod " + named.name()
            : "the pod with UID " + named.uid())
        + " of priority "
        + named.spec().rank();
  }
}
