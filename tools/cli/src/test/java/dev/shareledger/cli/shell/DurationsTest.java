package dev.shareledger.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
  @ParameterizedTest
  @CsvSource({"0,PT0S", "500ms,PT0.5S", "5m,PT5M", "1h30m,PT90M", "2d,PT48H"})
  void readsWhatKubectlDoes(String text, Duration expected) {
    assertThat(Durations.parse(text)).contains(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "30", "-1s", "1s ", "1.5h", "99999999d"})
  void guessesAtNothingElse(String text) {
    assertThat(Durations.parse(text)).isEmpty();
  }
}
