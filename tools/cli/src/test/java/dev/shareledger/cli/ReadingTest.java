package dev.shareledger.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.command.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest extends VerbTest {
  private static final String NOTHING = "{'items':[],'next':null}";

  @Test
  void aViewIsReadAtTheLogsNewestPosition() {
    server.answer(200, "{}", "Ledger-Position", "41").answer(200, NOTHING);

    assertThat(run("history -n ml")).isEqualTo(new Outcome(0, "", "No events found.\n"));
    assertThat(server.lines())
        .containsExactly(
            "GET /v1/clusters/default",
            "GET /v1/audit/clusters/default/events?atLeast=41&tenant=ml&limit=1000");
  }

  @Test
  void historyIsReadableWhileCommandsAreDownAndSaysThatItMayBeBehind() {
    server.answer(503, "{}").answer(200, NOTHING);

    Outcome outcome = run("history");

    assertThat(outcome.exitCode()).isZero();
    assertThat(outcome.err()).startsWith("warning: ");
    assertThat(server.lines()).endsWith("GET /v1/audit/clusters/default/events?limit=1000");
  }

  @Test
  void staleDoesNotAskForThePosition() {
    server.answer(200, NOTHING);

    run("capacity --stale");

    assertThat(server.lines())
        .containsExactly("GET /v1/audit/clusters/default/capacity?limit=1000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"history", "holders"})
  void aShareIsTakenAsItIsPrinted(String verb) {
    server.answer(200, NOTHING);

    run(verb + " --stale --share share/7");

    assertThat(server.lines().get(0)).endsWith("?shareId=7&limit=1000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"history", "holders", "findings", "get shares"})
  void aPodIsTakenWithItsNamespace(String verb) {
    server.answer(200, NOTHING);

    run(verb + " --stale --pod ml/train");

    assertThat(server.lines().get(0)).endsWith("?tenant=ml&pod=train&limit=1000");
  }

  @Test
  void aListFollowsItsCursorPastAnEmptyPage() {
    server
        .answer(200, "{'items':[{'metadata':{'name':'a'}}],'next':'x y'}")
        .answer(200, "{'items':[],'next':'z'}")
        .answer(200, "{'items':[{'metadata':{'name':'b'}}],'next':null}");

    assertThat(run("get nodes -o name").out()).isEqualTo("node/a\nnode/b\n");
    assertThat(server.lines().get(1)).endsWith("cursor=x%20y");
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "wide", "name", "json", "yaml"})
  void otherUsersTextCannotSteerTheTerminal(String format) {
    String text = "a\\u001b[2J\\u009b\\r\\nforged\\u202e\\udb40\\udc41";
    server.answer(
        200,
        "{'items':[{'sequence':'%1$s','type':'%1$s','actor':'%1$s','reason':'%1$s'}]}"
            .formatted(text));

    assertThat(run("history --stale -o " + format).out())
        .contains("a\\u001b[2J\\u009b\\r\\nforged\\u202e")
        .matches("[ -~\n]*");
  }

  @Test
  void norCanTheTextOfAnError() {
    server.answer(404, "{'reason':'NotFound','detail':'a\\u001b]0;b\\u0007'}");

    assertThat(run("get node a").err()).isEqualTo("error: a\\u001b]0;b\\u0007 (NotFound)\n");
  }

  @Test
  void statusShowsWhatItCanAndFailsForWhatItCannot() {
    server
        .answer(503, "{'detail':'No database.'}")
        .answer(200, "{'items':[{'name':'audit','position':7,'lag':2,'state':'Running'}]}")
        .answer(200, NOTHING);

    Outcome outcome = run("status");

    assertThat(outcome.exitCode()).isEqualTo(4);
    assertThat(outcome.out()).contains("unavailable", "Running, at 7, lag 2");
    assertThat(outcome.err()).contains("command-service: No database.");
  }
}
