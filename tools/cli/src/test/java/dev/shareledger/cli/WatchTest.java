package dev.shareledger.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.command.Outcome;
import org.junit.jupiter.api.Test;

class WatchTest extends VerbTest {
  private static final String WATCH = "history -w --stale --retry-for 0 -o name";

  private static String event(int position) {
    return "id: %1$d\ndata: {'sequence':'%1$020d'}\n\n".formatted(position);
  }

  private static String end(String reason) {
    return "event: end\ndata: {'reason':'" + reason + "','detail':'It ended.'}\n\n";
  }

  @Test
  void resumesAfterTheLastWholeMessageWhateverCameBetween() {
    server
        .answer(200, event(3) + ": heartbeat\nid: 5\n\n" + event(7).stripTrailing() + "\n")
        .answer(503, "{}")
        .answer(200, event(7) + end("Finished"));

    Outcome outcome = run(WATCH);

    assertThat(outcome.exitCode()).isZero();
    assertThat(outcome.out()).isEqualTo("event/3\nevent/7\n");
    assertThat(server.seen)
        .map(seen -> seen.headers().getFirst("Last-Event-ID"))
        .containsExactly(null, "5", "5");
  }

  @Test
  void anExpiredTokenEndsItAndSaysHowToGoOn() {
    server.answer(200, event(3) + end("TokenExpired"));

    assertThat(run(WATCH))
        .isEqualTo(
            new Outcome(
                1,
                "event/3\n",
                "error: It ended. (TokenExpired)\n  Go on from here with --after 3.\n"));
  }

  @Test
  void aServerThatWasNeverThereIsNotWaitedFor() {
    server.answer(503, "{}");

    assertThat(run(WATCH).exitCode()).isEqualTo(4);
  }
}
