package dev.shareledger.cli.pods;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import java.util.List;
import java.util.stream.Stream;

/** What has become of a pod's last resize. */
public record ResizeStanding(Json pod) {

  /** The first that applies is the one that is shown. */
  enum State {
    AWAITING_APPROVAL("AwaitingApproval", "awaits approval"),
    INFEASIBLE("Infeasible", "cannot be resized on its node, and the old values stand"),
    DEFERRED("Deferred", "waits for room, and the old values stand meanwhile"),
    IN_PROGRESS("InProgress", "resizing"),
    FAILED("Failed", "was not resized"),
    SETTLED("", "resized");

    final String word;
    final String phrase;

    State(String word, String phrase) {
      this.word = word;
      this.phrase = phrase;
    }
  }

  Json ledger() {
    return pod.get("status", "ledger", "resize");
  }

  State state() {
    Json pending = Pods.condition(pod, Pods.PENDING);
    if (ledger().get("proposal").isPresent()) {
      return State.AWAITING_APPROVAL;
    } else if (pending.isPresent()) {
      return pending.text("reason").equals("Infeasible") ? State.INFEASIBLE : State.DEFERRED;
    } else if (ledger().get("failure").isPresent()) {
      // One that has timed out is still in progress, but nobody should wait for it.
      return State.FAILED;
    }
    return Pods.condition(pod, Pods.IN_PROGRESS).isPresent() ? State.IN_PROGRESS : State.SETTLED;
  }

  /** For a table; empty if nothing is under way or has failed. */
  public String word() {
    return state().word;
  }

  boolean isUnderWay() {
    return !hasFailed() && state() != State.SETTLED;
  }

  boolean hasFailed() {
    return state() == State.INFEASIBLE || state() == State.FAILED;
  }

  /** The server's reasons, and what can be done. */
  public List<String> details() {
    Json failure = ledger().get("failure");
    Stream<String> lines =
        switch (state()) {
          case AWAITING_APPROVAL ->
              Stream.of(
                  "It is held since " + ledger().text("proposal", "why") + ".",
                  unlessEmpty(
                      "It goes ahead unasked at ", Cells.time(ledger().get("proposal", "opensAt"))),
                  "It asks for " + PodTable.summary(ledger().get("proposal")) + ".",
                  "An operator other than "
                      + ledger().text("proposal", "requester")
                      + " can run `shareledger approve "
                      + Pods.labelOf(pod)
                      + "`.");
          case INFEASIBLE, DEFERRED -> Stream.of(Pods.condition(pod, Pods.PENDING).text("message"));
          case IN_PROGRESS -> Stream.of(Pods.condition(pod, Pods.IN_PROGRESS).text("message"));
          case FAILED ->
              Stream.of(
                  failure.text("message"),
                  unlessEmpty(
                      "The largest requests that fit: ", Cells.pairs(failure.get("smaller"))),
                  unlessEmpty("Nodes with room: ", Cells.join(failure.get("nodes"), Json::text)),
                  ledger().get("blocked").isTrue()
                      ? "Further resizes need a --rollback or an operator's --clear first."
                      : "");
          case SETTLED -> Stream.empty();
        };
    return Stream.concat(
            lines,
            Stream.of(unlessEmpty("Restarts: ", Cells.join(ledger().get("restarts"), Json::text))))
        .filter(line -> !line.isEmpty())
        .toList();
  }

  private static String unlessEmpty(String preface, String text) {
    return text.isEmpty() ? "" : preface + text;
  }
}
