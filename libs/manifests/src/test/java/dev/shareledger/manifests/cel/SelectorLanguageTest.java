package dev.shareledger.manifests.cel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.device.SelectorEngine.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class SelectorLanguageTest {
  @ParameterizedTest
  @CsvFileSource(resources = "/cel/true.txt", delimiter = '\t', quoteCharacter = '`')
  void holds(String expression) {
    assertThat(Gpu.verdict(expression))
        .extracting(Verdict::matches, Verdict::error)
        .containsExactly(true, null);
    assertThat(Gpu.verdict("!(" + expression + ")"))
        .extracting(Verdict::matches, Verdict::error)
        .containsExactly(false, null);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/cel/failing.txt", delimiterString = "=>", quoteCharacter = '`')
  void compilesButFailsOnTheDevice(String expression, String error) {
    assertThat(Gpu.problem(expression)).isNull();
    assertThat(Gpu.verdict(expression).matches()).isFalse();
    assertThat(Gpu.verdict(expression).error()).contains(error);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/cel/invalid.txt", delimiterString = "=>", quoteCharacter = '`')
  void isRefusedBeforeItRuns(String expression, String problem) {
    assertThat(Gpu.problem(expression)).contains(problem);
    assertThat(Gpu.verdict(expression))
        .isEqualTo(new Verdict(false, "the expression " + Gpu.problem(expression), 1));
  }

  @Test
  void aBareNameBelongsToWhicheverDriverPublishesIt() {
    String expression = "has(device.attributes['nic.example.com'].model)";
    assertThat(Gpu.SELECTORS.evaluate(expression, "nic.example.com", Gpu.DEVICE).matches())
        .isTrue();
    assertThat(Gpu.SELECTORS.evaluate(expression, Gpu.DRIVER, Gpu.DEVICE).matches()).isFalse();
  }

  @Test
  void anErrorCanBeStoredAndPrinted() {
    assertThat(Gpu.verdict("$A['\\u0000\\u001b[2J\\n'] == 1").error())
        .contains("\\u0000\\u001b[2J\\u000a");
    assertThat(Gpu.verdict("$A['" + "k".repeat(5000) + "'] == 1").error()).hasSizeLessThan(500);
  }
}
