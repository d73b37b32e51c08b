package dev.shareledger.audit.console.stories;

import static dev.shareledger.audit.console.stories.Sentences.because;
import static dev.shareledger.audit.console.stories.Sentences.refusal;
import static dev.shareledger.audit.console.stories.Sentences.then;

import dev.shareledger.audit.console.page.Doc;
import dev.shareledger.audit.console.page.Words;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What follows the name of a pod in a sentence. */
final class PodSentences {
  private PodSentences() {}

  static String of(String step, Doc data) {
    Doc pod = data.at("pod");
    String node = pod.text("berth.node");
    String sizes = sizes(pod.at("desired"));
    return switch (step) {
      case "refused" -> "was refused." + refusal(data);
      case "queued" -> "waits for a node." + refusal(data);
      case "placed" -> "was placed on " + node + (sizes.isEmpty() ? "" : " with " + sizes) + ".";
      case "relabelled" -> "has other labels.";
      case "updated" -> "has another spec, or other claims.";
      case "reported" -> "is reported as " + pod.text("phase") + " by " + node + ".";
      case "finished" -> "has ended as " + pod.text("phase") + ".";
      case "volumes.bound" -> "has its volumes bound.";
      case "terminating" ->
          "is told to stop"
              + because(pod.text("deletion.cause"))
              + "."
              + then(pod.text("deletion.detail"));
      case "deleted" ->
          (pod.is("deletion.forced") ? "was deleted by force, without its node's word" : "is gone")
              + because(pod.text("deletion.cause"))
              + ".";
      case "resize.proposed" ->
          "is to be resized to "
              + (pod.has("sizing.proposal")
                  ? sizes(pod.at("sizing.proposal.sizes")) + " once that is approved"
                  : sizes)
              + (pod.has("sizing.proposal.why") ? ": " + pod.text("sizing.proposal.why") : "")
              + ".";
      case "resize.deferred" ->
          "waits for room to be resized to "
              + sizes
              + "."
              + then(pod.text("sizing.pending.message"));
      case "resize.infeasible" ->
          "cannot be resized to "
              + sizes
              + " on "
              + node
              + "."
              + then(pod.text("sizing.pending.message"));
      case "resize.accepted" -> "is being resized to " + sizes + ".";
      case "resize.completed" -> "now runs with " + sizes + ".";
      case "resize.failed" ->
          "was not resized"
              + because(pod.text("sizing.failure.fault"))
              + "."
              + then(pod.text("sizing.failure.message"));
      case "resize.cleared" -> "can be resized again.";
      default -> ofNomination(step, data);
    };
  }

  private static String ofNomination(String step, Doc data) {
    Doc pod = data.at("pod");
    return switch (step) {
      case "nominated" -> "was nominated to " + pod.text("nomination.node") + victims(pod) + ".";
      case "nomination.kept" -> "has room kept for it on " + pod.text("nomination.node") + ".";
      case "nomination.refused" ->
          "was not nominated to " + data.text("node") + "." + refusal(data);
      case "nomination.ended" ->
          "is no longer nominated to "
              + pod.text("nomination.node")
              + because(pod.text("nomination.end.cause"))
              + ".";
      default -> "took the step " + step + ".";
    };
  }

  private static String victims(Doc pod) {
    List<Doc> victims = pod.list("nomination.victims");
    return victims.isEmpty() ? "" : ", where it preempts " + Words.count(victims.size(), "pod");
  }

  private static String sizes(Doc sizes) {
    Map<String, Doc> holders = sizes.map("containers");
    holders.put("the pod", sizes.at("pod"));
    return holders.entrySet().stream()
        .filter(each -> !each.getValue().map("requests").isEmpty())
        .map(
            each ->
                Words.amounts(each.getValue().map("requests"))
                    + (holders.size() > 2 ? " for " + each.getKey() : ""))
        .collect(Collectors.joining("; "));
  }
}
