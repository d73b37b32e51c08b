package dev.shareledger.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.command.Outcome;
import org.junit.jupiter.api.Test;

class SimulateNodeTest extends VerbTest {
  private static final String NODE = "/v1/clusters/default/nodes/n/";
  private static final String SHARES = "POST /v1/clusters/default/shares/";

  private static String list(String rest) {
    return "{'revision': 'r1', 'leaseSeconds': 3600, " + rest + "}";
  }

  /** Runs until the script is used up, and the token is turned down. */
  private Outcome simulate(String switches) {
    server.answer(401, "{}");
    return run("simulate-node n --lease 1h " + switches);
  }

  @Test
  void itOutlastsAnOutageAndMakesRoomBeforeItTakesAny() {
    String enforce =
        "{'id': 'new', 'action': 'Enforce', 'generation': 3, 'limits': {'memory': '5Gi'}, 'state': ";
    server
        .answer(503, "{}")
        .answer(500, "{}")
        .answer(200, "{'state': 'Live'}")
        .answer(
            200,
            list("'shares': [" + enforce + "'Allocated'}, {'id': 'orphan', 'action': 'Remove'}]"))
        .answer(200, "{}")
        .answer(200, "{'state': 'Enforced'}")
        .answer(200, list("'shares': [" + enforce + "'Enforced'}]"));

    Outcome outcome = simulate("--unused");

    assertThat(server.lines())
        .containsExactly(
            "POST " + NODE + "heartbeat",
            "POST " + NODE + "heartbeat",
            "POST " + NODE + "heartbeat",
            "GET " + NODE + "assignments",
            SHARES + "orphan/status",
            SHARES + "new/status",
            "GET " + NODE + "assignments",
            "GET " + NODE + "assignments?after=r1&waitSeconds=15");
    assertThat(server.seen.get(4).body()).doesNotContain("generation");
    assertThat(server.seen.get(5).body().replace(" ", ""))
        .contains(
            "\"generation\":3",
            "\"limits\":{\"memory\":\"5Gi\"}",
            "\"used\":false",
            "\"node\":\"n\"");
    assertThat(outcome.out()).containsOnlyOnce("keeps trying");
    assertThat(outcome.exitCode()).isEqualTo(1);
  }

  @Test
  void aNodeThatStaysFencedWaitsBetweenItsConfirmations() {
    server
        .answer(200, "{'state': 'Fenced'}")
        .answer(200, list("'state': 'Fenced', 'cleanAfter': 812"))
        .answer(200, "{'state': 'Fenced'}");

    assertThat(simulate("--driver d").out()).doesNotContain("has confirmed");

    assertThat(server.seen.get(2).body().replace(" ", "")).contains("\"cleanAfter\":812");
    assertThat(server.lines())
        .endsWith("GET " + NODE + "assignments?driver=d&after=r1&waitSeconds=15");
  }
}
