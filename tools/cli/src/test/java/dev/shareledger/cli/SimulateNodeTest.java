package dev.shareledger.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.command.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulateNodeTest extends VerbTest {
  private static final String NODE = "/v1/clusters/default/nodes/n/";
  private static final String SHARES = "POST /v1/clusters/default/shares/";

  private static final String PODS = "/v1/clusters/default/namespaces/ml/pods/";
  private static final String POD =
      "{'namespace': 'ml', 'name': 'p', 'uid': 'u', 'generation': 2, 'containers': [{'name': 'app', 'resources': {'limits': {'cpu': '1'}}}], ";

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

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'shares': [{'id': 's', 'action': 'Enforce', 'state': 'Allocated'}]",
        "'pods': [" + POD + "'action': 'Run'}]",
        "'state': 'Fenced', 'cleanAfter': 812"
      })
  void aDelayLongerThanTheLeaseKeepsTheLeaseAndPutsOffTheWork(String work) {
    server.answer(200, "{'state': 'Live'}").answer(200, list(work)).answer(200, list(work));

    simulate("--delay 2h");

    String poll = "GET " + NODE + "assignments?after=r1&waitSeconds=1";
    assertThat(server.lines())
        .containsExactly("POST " + NODE + "heartbeat", "GET " + NODE + "assignments", poll, poll);
  }

  @Test
  void aPodStartsOnlyOnceItsShareIsEnforced() {
    String waiting =
        "'pods': ["
            + POD
            + "'action': 'Run', 'claims': ['c']}], 'shares': [{'id': 's', 'namespace': 'ml', 'claim': 'c', 'action': 'Enforce', 'state': ";
    server
        .answer(200, "{'state': 'Live'}")
        .answer(200, list(waiting + "'Allocated'}]"))
        .answer(200, "{'state': 'Enforced'}")
        .answer(200, list(waiting + "'Enforced'}]"))
        .answer(403, "{}")
        .answer(200, "{}");

    assertThat(simulate("--working-set 700Mi").out()).contains("runs pod ml/p");

    assertThat(server.lines().subList(2, 6))
        .containsExactly(
            SHARES + "s/status",
            "GET " + NODE + "assignments",
            "GET " + PODS + "p",
            "POST " + PODS + "p/status?uid=u");
    assertThat(server.seen.get(5).body().replace(" ", ""))
        .contains("\"phase\":\"Running\"", "\"workingSet\":\"700Mi\"", "\"observedGeneration\":2");
  }

  @Test
  void aRestartIsCountedOnFromAnEarlierRunAndOnlyOnceThroughAnOutage() {
    String resize = list("'pods': [" + POD + "'action': 'Resize', 'restart': ['app']}]");
    server
        .answer(200, "{'state': 'Live'}")
        .answer(200, resize)
        .answer(
            200,
            "{'metadata': {'uid': 'u'}, 'status': {'containerStatuses': [{'name': 'app', 'restartCount': 4}]}}")
        .answer(503, "{}")
        .answer(200, "{'state': 'Live'}")
        .answer(200, resize)
        .answer(200, "{}");

    simulate("--unused");

    assertThat(server.seen.get(3).body().replace(" ", ""))
        .contains("\"ready\":false,\"restartCount\":5");
    assertThat(server.seen.get(6).body().replace(" ", ""))
        .contains("\"ready\":true,\"restartCount\":5");
  }
}
