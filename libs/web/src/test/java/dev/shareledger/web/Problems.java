package dev.shareledger.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shareledger.web.problem.Problem;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Assertions about thrown problems. */
public final class Problems {
  private Problems() {}

  public static void assertProblem(int status, String partOfDetail, ThrowingCallable action) {
    assertThatThrownBy(action)
        .hasMessageContaining(partOfDetail)
        .isInstanceOfSatisfying(
            Problem.class, problem -> assertThat(problem.status()).isEqualTo(status));
  }
}
