package dev.shareledger.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class StandingsTest {
  private final Standings standings = new Standings();

  private void add(Figure figure, double... values) {
    Arrays.stream(values).forEach(value -> standings.add(figure, value));
  }

  @Test
  void aRatioIsTakenWithinEachRunAndJudgedByItsMedian() {
    add(Figure.SMALL, 3_000, 1_000, 2_000);
    add(Figure.KUBE_SMALL, 100, 10, 50);

    assertThat(standings.all())
        .singleElement()
        .satisfies(
            only -> {
              assertThat(only.spread()).hasToString("40 (30 to 100)");
              assertThat(only.isMet()).isFalse();
            });
  }

  @Test
  void lessIsBetterForATimeAndTheChartSaysWhich() {
    add(Figure.VIEW_P99, 50);
    add(Figure.READY, 30);

    assertThat(standings.all()).extracting(Standings.Standing::isMet).containsExactly(true, false);
    assertThat(SpeedChart.svg(standings.all()))
        .containsSubsequence("width=\"400\"", "50, met", "width=\"100\"", "30, missed");
  }
}
