package dev.shareledger.web.http;

import static dev.shareledger.web.Problems.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PagingTest {
  private static final Paging FIRST = new Paging("devices", 100, "", new Anchor(null));

  @Test
  void startsAtTheFirstHundred() {
    assertThat(paging("")).extracting(Paging::limit, Paging::key).containsExactly(100, "");
    assertThat(paging("cursor=")).extracting(Paging::limit, Paging::key).containsExactly(100, "");
  }

  @Test
  void aCursorCarriesItsKeyWithoutNeedingEscapes() {
    String cursor = FIRST.cursor("node-a é?>/0");

    assertThat(cursor).matches("[A-Za-z0-9_-]+");
    assertThat(paging("limit=1000&cursor=" + cursor))
        .extracting(Paging::limit, Paging::key)
        .containsExactly(1000, "node-a é?>/0");
    assertThat(FIRST.cursor(null)).isNull();
  }

  @Test
  void refusesACursorThatThisListDidNotGive() {
    for (String cursor :
        List.of(
            "!",
            "A",
            new Paging("nodes", 1, "", new Anchor(null)).cursor("a b"),
            FIRST.cursor("one-word"),
            FIRST.cursor("a b\0"))) {
      assertProblem(422, "of a page of this list", () -> paging("cursor=" + cursor));
    }
  }

  private static Paging paging(String raw) {
    return Paging.of(new Query(raw, Paging.PARAMETERS), "devices", "\\S+ \\S+");
  }
}
