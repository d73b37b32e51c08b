package dev.shareledger.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeartbeatCostTest {
  @ParameterizedTest
  @CsvSource({
    "1000, 801, 100, 19.9, met",
    "1000, 800, 100, 20.0, missed",
    "1000, 1100, 100, -10.0, met",
    "1000, 900, 94, 10.0, not shown",
    "0, 0, 100, 0.0, not shown"
  })
  void judgesTheSumOfThePairs(long without, long with, long inTime, String cost, String verdict) {
    HeartbeatCost measured =
        new HeartbeatCost(
            List.of(
                new HeartbeatCost.Pair(without, 0, 100, 0),
                new HeartbeatCost.Pair(0, with, 0, inTime)));

    assertThat(measured.total().costPercent()).hasToString(cost);
    assertThat(measured.verdict()).isEqualTo(verdict);
  }
}
