package dev.shareledger.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellsTest {
  @ParameterizedTest
  @CsvSource({
    "156336809574, 208Gi, ~145.6Gi",
    "-1610612737, 2Ti, ~-0.0014648Ti",
    "2800Gi, 4000Gi, 2800Gi",
    "70000001, 100M, 70000001",
    "0, 80Gi, 0",
    "156336809574, '', 156336809574"
  })
  void roundsOnlyBytesThatNobodyCouldRead(String amount, String total, String shown) {
    assertThat(Cells.amount(amount, total)).isEqualTo(shown);
  }
}
