package dev.shareledger.web.http;

import static dev.shareledger.web.Problems.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueryTest {
  @Test
  void decodesNamesAndValues() {
    assertThat(query("&b=x+y%2B%C3%A9=1&&%61").all()).isEqualTo(Map.of("a", "", "b", "x y+é=1"));
    assertThat(query(null).all()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "c=1 | 422 | c: is not a parameter of this route, which takes a, b",
        "A=1 | 422 | A: is not a parameter",
        "a=1&%61=1 | 422 | a: is given twice",
        "a=x%0Ay | 422 | holds a control character",
        "a=x%C2%85 | 422 | holds a control character",
        "a=%FF | 400 | not percent-encoded UTF-8",
        "a=%ED%A0%80 | 400 | not percent-encoded UTF-8",
        "a=100% | 400 | not percent-encoded UTF-8",
        "%zz=1 | 400 | not percent-encoded UTF-8"
      })
  void refusesWhatItCannotTakeAsMeant(String raw, int status, String detail) {
    assertProblem(status, detail, () -> query(raw));
  }

  @Test
  void anEmptyRemarkIsNoneButAnEmptyFilterIsRefused() {
    assertThat(query("a=").remark("a", 10)).isNull();
    assertThat(query("").text("a")).isNull();
    assertProblem(422, "is empty", () -> query("a=").text("a"));
  }

  @Test
  void aFlagIsTrueOrFalseAndNothingLikeThem() {
    assertThat(query("a=true").flag("a")).isTrue();
    assertThat(query("a=false").flag("a")).isFalse();
    assertThat(query("").flag("a")).isFalse();
    assertProblem(422, "is empty", () -> query("a").flag("a"));
    assertProblem(422, "is not one of true, false", () -> query("a=All").flag("a"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "11", "-1", "%2B1", "1.0", "1e1", "%D9%A1", "99999999999999999999"})
  void aNumberIsPlainDigitsWithinItsRange(String value) {
    assertProblem(422, "from 1 to 10", () -> query("a=" + value).number("a", 1, 10));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-03-03T14:00:00Z",
        "2026-03-03t14:00:00.000z",
        "2026-03-03T15:00:00%2B01:00",
        "2026-03-03T15:00:00+01:00",
        "2026-03-03T09:00:00-05:00",
        "2026-03-03+14:00",
        "2026-03-03%2015:00+01:00",
        "2026-03-03+15:00++0100",
        "2026-03-03+15:00+UTC+1"
      })
  void readsATimeInAnyOffset(String value) {
    assertThat(query("a=" + value).time("a")).isEqualTo(Instant.parse("2026-03-03T14:00:00Z"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"03/04/2026", "2026-03-03+14:00+CST", "2026-02-30T14:00:00Z", "1772546400"})
  void refusesATimeThatNamesNoInstant(String value) {
    assertProblem(422, " like ", () -> query("a=" + value).time("a"));
  }

  @Test
  void aRelativeTimeMeansTheSameOnLaterPages() {
    Set<String> known = Query.names(Paging.PARAMETERS, "from");
    Query first = new Query("from=2h+ago", known);
    Paging paging = Paging.of(first, "events", "[0-9]+");
    Instant from = first.time("from");
    assertThat(first.anchor().logSize(7)).isEqualTo(7);

    Query second = new Query("from=2h+ago&cursor=" + paging.cursor(5), known);

    assertThat(second.time("from")).isEqualTo(from);
    assertThat(second.anchor().logSize(9)).isEqualTo(7);
    assertThat(Paging.of(second, "events", "[0-9]+").key()).isEqualTo("5");
  }

  private static Query query(String raw) {
    return new Query(raw, Set.of("a", "b"));
  }
}
