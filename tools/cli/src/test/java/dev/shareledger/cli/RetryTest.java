package dev.shareledger.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RetryTest extends VerbTest {
  private static final String RELEASED = "{'result':'released'}";

  @Test
  void aCommandIsRepeatedUnderOneKeyUntilItIsAnswered() {
    server.answer(503, "{}").hangUp().answer(429, "{}", "Retry-After", "0").answer(200, RELEASED);

    Outcome outcome = run("release a");

    assertThat(outcome.out()).isEqualTo("resourceclaim/a released\n");
    assertThat(server.keys()).hasSize(4).doesNotContainNull().containsOnly(server.keys().get(0));
  }

  @Test
  void aBodyIsSentAgainWhole() {
    server.hangUp().answer(200, "{'items':[]}");
    stdin = "kind: Node\n";

    assertThat(run("apply -f -").exitCode()).isZero();
    assertThat(server.seen)
        .extracting(ScriptedServer.Seen::body)
        .containsExactly("---\nkind: Node\n", "---\nkind: Node\n");
  }

  @Test
  void everyCommandHasAKeyOfItsOwn() {
    server.answer(200, RELEASED).answer(200, RELEASED).answer(200, RELEASED);

    run("release a b");
    run("release a");

    assertThat(server.keys()).hasSize(3).doesNotHaveDuplicates();
  }

  @Test
  void givingUpNamesTheKeyThatRepeatsTheWholeCall() {
    server.answer(200, RELEASED).answer(503, "{'detail':'Busy.'}", "Retry-After", "600");

    Outcome outcome = run("release a b c --idempotency-key k");

    assertThat(outcome.exitCode()).isEqualTo(4);
    assertThat(outcome.err()).contains("Busy.", "Repeat it safely with --idempotency-key k\n");
    assertThat(server.keys()).containsExactly("k", "k.part-2");
  }

  @Test
  void aFinalAnswerIsNotRepeated() {
    server.answer(403, "{'reason':'Forbidden','detail':'Not yours.'}");

    assertThat(run("release a"))
        .isEqualTo(new Outcome(1, "", "error: resourceclaim/a: Not yours. (Forbidden)\n"));
    assertThat(server.seen).hasSize(1);
  }

  @Test
  void aRedirectIsNotFollowedWithTheToken() {
    server.answer(307, "moved", "Location", server.url() + "/elsewhere");

    assertThat(run("get nodes"))
        .isEqualTo(new Outcome(1, "", "error: the server answered HTTP 307\n"));
    assertThat(server.seen).hasSize(1);
  }

  @Test
  void aServerThatIsNotThereIsSaidToBe() {
    server.close();

    Outcome outcome = run("release a");

    assertThat(outcome.exitCode()).isEqualTo(4);
    assertThat(outcome.err())
        .contains("no answer from " + server.url(), "shareledger dev")
        .doesNotContain("may have been recorded");
  }
}
