package dev.shareledger.audit.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shareledger.web.problem.Problem;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class TurnsTest {
  private final Turns turns = new Turns("reports", Duration.ZERO);

  /** Takes a turn for each caller, while those before it are still running. */
  private String together(String... callers) {
    return callers.length == 0
        ? "done"
        : turns.take(callers[0], () -> together(Arrays.copyOfRange(callers, 1, callers.length)));
  }

  @Test
  void oneCallerLeavesATurnToOthersAndRefusalsCostNone() {
    assertThatThrownBy(() -> together("a", "a", "a"))
        .isInstanceOfSatisfying(Problem.class, it -> assertThat(it.status()).isEqualTo(429))
        .hasMessageStartingWith("Other reports of \"a\" are still running");
    assertThatThrownBy(() -> together("a", "b", "c", "a"))
        .isInstanceOfSatisfying(Problem.class, it -> assertThat(it.status()).isEqualTo(429))
        .hasMessageStartingWith("Other reports are still running");

    assertThat(together("a", "a", "b")).isEqualTo("done");
  }
}
