package dev.shareledger.audit.usage;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageCsvTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "=1+1",
        "+1",
        "-1",
        "@SUM(A1)",
        "\t=1",
        "\r=1",
        " =1",
        "\n=1",
        "＝1",
        "'a",
        "007",
        "1e5",
        "12345678901234567890",
        "2026-03-03",
        "1.10",
        "true",
        "sept2",
        "3-Mar"
      })
  void whatASpreadsheetWouldRunOrConvertIsKeptAsText(String value) {
    assertThat(UsageCsv.text(value)).isEqualTo("\"'" + value + "\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "ml", "a100", "3d-team", "marketing", "may", "a=1", "a,b", "équipe"})
  void otherTextIsOnlyQuoted(String value) {
    assertThat(UsageCsv.text(value)).isEqualTo("\"" + value + "\"");
  }

  @Test
  void aQuoteIsDoubled() {
    assertThat(UsageCsv.text("a\",=1")).isEqualTo("\"a\"\",=1\"");
  }

  @ParameterizedTest
  @CsvSource({
    "123456789012.345678901,123456789012.346",
    "1E+20,100000000000000000000",
    "1E-9,0.000000001",
    "0E-9,0"
  })
  void aNumberHasNoExponentAndAtMostFifteenDigits(BigDecimal number, String cell) {
    assertThat(UsageCsv.number(number)).isEqualTo(cell);
  }
}
