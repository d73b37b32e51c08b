package dev.shareledger.benchmark;

import java.io.IOException;
import java.util.List;
import java.util.Locale;

/**
 * A client and its driver in one: it takes share after share through a whole life on watched nodes.
 */
final class LifeCaller extends Party {
  private static final String ENFORCED =
      "{\"state\":\"Enforced\",\"generation\":1,\"limits\":{\"memory\":\"10Gi\"}}";
  private static final String REMOVED = "{\"state\":\"Removed\",\"generation\":1}";

  private enum Step {
    ALLOCATING,
    ENFORCING,
    RELEASING,
    REMOVING
  }

  private final String name;
  private final Requests requests;
  private final WatchedNodes nodes;
  private Step step = Step.ALLOCATING;
  private long claims;
  private String claim = "";
  private String shareId = "";
  private String token = "";

  LifeCaller(
      String name, Connection connection, Requests requests, Results results, WatchedNodes nodes) {
    super(connection, results);
    this.name = name;
    this.requests = requests;
    this.nodes = nodes;
  }

  @Override
  void onIdle(long now) throws IOException {
    if (results.isOver(now)) {
      finish();
      return;
    }
    WatchedNodes.Node node = nodes.nextToHold();
    claims++;
    claim = name + "-" + claims;
    token = node.token();
    enter(Step.ALLOCATING, requests.allocateOn(node.name(), claim));
  }

  @Override
  void onAnswer(Answer answer, long sent, long now) throws IOException {
    if (step == Step.ALLOCATING && answer.status() == 409) {
      results.refused(claim, sent, now);
      return;
    }
    switch (step) {
      case ALLOCATING -> {
        shareId = answer.field("shareID");
        require(answer, 201, !shareId.isEmpty());
        results.allocated(claim, shareId, sent, now);
        enter(Step.ENFORCING, requests.report(shareId, token, ENFORCED));
      }
      case ENFORCING -> {
        require(answer, 200, answer.field("state").equals("Enforced"));
        results.acknowledged().enforcements().add(claim, shareId);
        enter(Step.RELEASING, requests.release(claim));
      }
      case RELEASING -> {
        require(answer, 200, answer.field("result").equals("releasing"));
        results.acknowledged().endings().add(claim, shareId);
        enter(Step.REMOVING, requests.report(shareId, token, REMOVED));
      }
      case REMOVING -> {
        // A repeat finds the share gone, and names no state.
        require(answer, 200, List.of("Released", "").contains(answer.field("state")));
        results.released(claim, shareId, sent, now);
      }
    }
  }

  private void enter(Step next, byte[] request) throws IOException {
    step = next;
    begin(claim, request);
  }

  private void require(Answer answer, int status, boolean asExpected) {
    if (answer.status() != status || !asExpected) {
      throw surprise(step.name().toLowerCase(Locale.ROOT), answer);
    }
  }
}
