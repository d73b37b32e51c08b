package dev.shareledger.web.auth;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ScopeTest {
  @Test
  void onlyAStarAloneMeansAll() {
    assertThat(Scope.of(List.of("a", "*"))).isEqualTo(Scope.ALL);
    assertThat(Scope.of(List.of("a*")).covers("ab")).isFalse();
    assertThat(Scope.of(List.of("a")).covers("*")).isFalse();
    assertThat(Scope.of(List.of())).isEqualTo(Scope.NONE);
  }

  @Test
  void combinesLikeSets() {
    List<Scope> scopes =
        List.of(Scope.ALL, Scope.NONE, Scope.of(List.of("a", "b")), Scope.of(List.of("b", "c")));
    for (Scope one : scopes) {
      for (Scope other : scopes) {
        for (String name : List.of("a", "b", "c", "d")) {
          assertThat(one.or(other).covers(name)).isEqualTo(one.covers(name) || other.covers(name));
          assertThat(one.and(other).covers(name)).isEqualTo(one.covers(name) && other.covers(name));
        }
      }
    }
  }
}
