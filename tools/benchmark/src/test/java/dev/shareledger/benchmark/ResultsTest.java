package dev.shareledger.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.cli.json.Json;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResultsTest {
  private final Results results = new Results(millis(1_000), millis(2_000));

  @Test
  void countsOnlyAllocationsAnsweredInTheMeasuredTime() {
    results.allocated("warm-up", "a", millis(0), millis(900));
    results.allocated("measured", "b", millis(999), millis(1_001));
    results.released("measured", "b", millis(1_001), millis(1_002));
    results.refused("refused", millis(1_100), millis(1_101));
    results.allocated("late", "c", millis(1_999), millis(2_001));

    Json report = report();

    assertThat(report.text("allocationsPerSecond")).isEqualTo("1");
    assertThat(report.text("commandsPerSecond")).isEqualTo("3");
    assertThat(report.text("acknowledgedCommands")).isEqualTo("5");
    assertThat(report.text("allocateMillis")).isEqualTo("{\"p50\":2.0,\"p99\":2.0,\"max\":2.0}");
  }

  @Test
  void keepsTheLatencyOfACommandThatStallsPastTheEnd() {
    results.allocated("quick", "a", millis(1_100), millis(1_101));
    results.allocated("stalled", "b", millis(1_990), millis(2_030));

    assertThat(report().text("allocateMillis"))
        .isEqualTo("{\"p50\":1.0,\"p99\":40.0,\"max\":40.0}");
  }

  private Json report() {
    Duration second = Duration.ofSeconds(1);
    return new Report(
            new Workload(1, 1, second, second),
            results,
            new BenchCluster.CatchUp(0, Duration.ZERO),
            Json.object(),
            List.of())
        .json();
  }

  private static long millis(long millis) {
    return millis * 1_000_000;
  }
}
