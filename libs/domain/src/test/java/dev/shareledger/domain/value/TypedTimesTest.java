package dev.shareledger.domain.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedTimesTest {
  private static final Instant NOW = Instant.parse("2026-03-10T23:30:00Z");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      2026-03-03                         | 2026-03-03T00:00:00Z
      2026/3/4                           | 2026-03-04T00:00:00Z
      3 March 2026                       | 2026-03-03T00:00:00Z
      Mar 3, 2026, 2:30 PM               | 2026-03-03T14:30:00Z
      2026-03-03 12am                    | 2026-03-03T00:00:00Z
      2026-03-03 14:00                   | 2026-03-03T14:00:00Z
      ' 2026-03-03\u00a0 9:05:07 '       | 2026-03-03T09:05:07Z
      2026-03-03t14:00:00.25z            | 2026-03-03T14:00:00.250Z
      2026-03-03T14:00:00.123456789Z     | 2026-03-03T14:00:00.123456789Z
      2026-03-03 14:00 UTC               | 2026-03-03T14:00:00Z
      2026-03-03 14:00+01:00             | 2026-03-03T13:00:00Z
      2026-03-03 14:00:00 -0330          | 2026-03-03T17:30:00Z
      2026-03-03 14:00:00+01             | 2026-03-03T13:00:00Z
      2026-03-03 14:00 UTC+5:30          | 2026-03-03T08:30:00Z
      2026-03-03 14:00 america/chicago   | 2026-03-03T20:00:00Z
      2026-07-03 14:00 America/Chicago   | 2026-07-03T19:00:00Z
      2026-03-03 Asia/Tokyo              | 2026-03-02T15:00:00Z
      now                                | 2026-03-10T23:30:00Z
      Today                              | 2026-03-10T00:00:00Z
      today Asia/Tokyo                   | 2026-03-10T15:00:00Z
      yesterday                          | 2026-03-09T00:00:00Z
      yesterday 14:00                    | 2026-03-09T14:00:00Z
      2h ago                             | 2026-03-10T21:30:00Z
      2h                                 | 2026-03-10T21:30:00Z
      1.5 hours ago                      | 2026-03-10T22:00:00Z
      1d12h ago                          | 2026-03-09T11:30:00Z
      1 week, 5 min ago                  | 2026-03-03T23:25:00Z
      500ms                              | 2026-03-10T23:29:59.500Z
      """)
  void readsWhatPeopleType(String text, Instant expected) {
    assertThat(TypedTimes.parse(text, NOW)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      03/04/2026                         | put the year first
      3.4.2026                           | put the year first
      26-03-04 14:00                     | put the year first
      1772546400                         | bare number
      20260303                           | bare number
      14:00                              | names no day
      2026-03-03 14:00 CST               | America/Chicago
      2026-03-03 14:00 EST               | ambiguous zone
      2026-03-03 14:00 Etc/GMT+1         | ambiguous zone
      2026-03-03 14:00 Mars/Olympus      | unknown
      2026-03-03-14:00                   | no time of day
      2026-10-25 02:30 Europe/Berlin     | 2026-10-25T02:30+02:00 or 2026-10-25T02:30+01:00
      2026-03-29 02:30 Europe/Berlin     | never happens
      1 month ago                        | 30d ago
      1M ago                             | 30d ago
      2026-02-30                         | does not exist
      2026-03-03 24:00                   | does not exist
      2026-03-03 14:00+19:00             | does not exist
      2026-03-03 14:00pm                 | 24-hour clock
      999999999w ago                     | outside the years
      2026-03-03 14                      | is not a time like
      2026-03-03 10:00 11:00             | is not a time like
      3 Smarch 2026                      | is not a time like
      -2h                                | is not a time like
      in 2h                              | is not a time like
      ''                                 | is not a time like
      """)
  void refusesWhatItWouldHaveToGuessAndSaysHowToWriteIt(String text, String advice) {
    assertThatThrownBy(() -> TypedTimes.parse(text, NOW))
        .isExactlyInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(advice);
  }
}
