package dev.shareledger.audit.usage;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.store.view.DeviceResource;
import dev.shareledger.store.view.DeviceTotals;
import dev.shareledger.store.view.SliceRow;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SweepTest {
  private static final SliceRow.PoolId POOL = new SliceRow.PoolId("gpu.example.com", "a");

  private final Sweep sweep = new Sweep(true);

  private static Sweep.Tick minute(int minute) {
    return new Sweep.Tick(minute, Duration.ofMinutes(minute).toNanos());
  }

  private void gpu(String memory, int from, int to) {
    DeviceTotals gpu =
        new DeviceTotals(
            "gpu-0",
            null,
            true,
            Map.of("memory", Quantity.parse(memory)),
            Map.of(),
            List.of(),
            List.of());
    sweep.slice(
        new SliceRow("a", List.of(Reach.of("a")), POOL, 1, 1, List.of(gpu), List.of()),
        minute(from),
        minute(to));
  }

  private void share(String holder, String memory) {
    sweep.holding(
        holder,
        holder,
        new DeviceResource(POOL.device("gpu-0"), "memory", false),
        Quantity.parse(memory),
        minute(0),
        null);
  }

  private static List<String> shown(Map<String, UsageReport.Line> lines) {
    return lines.entrySet().stream()
        .map(
            line ->
                line.getKey()
                    + " "
                    + UsageReport.plain(line.getValue().deviceHours())
                    + " "
                    + UsageReport.plain(
                        requireNonNull(line.getValue().capacity().get("memory")).hours()))
        .toList();
  }

  @Test
  void fourQuartersOfAGpuForAnHourAreAQuarterOfAnHourEach() {
    gpu("40Gi", 0, 60);
    List.of("a", "b", "c", "d").forEach(holder -> share(holder, "10Gi"));

    UsageReport report = sweep.finish(minute(60).nanos());

    assertThat(shown(report.rows()))
        .containsExactly("a 0.25 10", "b 0.25 10", "c 0.25 10", "d 0.25 10");
    assertThat(shown(report.totals()))
        .containsExactly("capacity 1 40", "used 1 40", "idle 0 0", "overcommitted 0 0");
  }

  @Test
  void whatIsHeldBeyondAShrunkOrVanishedDeviceIsOvercommitted() {
    gpu("40Gi", 0, 60);
    share("a", "30Gi");
    gpu("20Gi", 60, 120);

    UsageReport report = sweep.finish(minute(180).nanos());

    assertThat(shown(report.rows())).containsExactly("a 2.25 90");
    assertThat(shown(report.totals()))
        .containsExactly("capacity 2 60", "used 1.75 50", "idle 0.25 10", "overcommitted 0.5 40");
  }

  @Test
  void thirdsAreRoundedOnlyOnce() {
    gpu("3Gi", 0, 60);
    List.of("pod:a", "pod:b", "pod:c").forEach(holder -> share(holder, "1Gi"));

    UsageReport report = sweep.finish(minute(60).nanos());

    assertThat(shown(report.rows())).contains("pod:a 0.333333333 1");
    assertThat(shown(report.totals())).contains("used 1 3", "idle 0 0");
  }

  @Test
  void aRowPastTheLimitIsRefused() {
    IntStream.range(0, Sweep.MAX_ROWS).forEach(row -> share("s" + row, "1"));

    assertThatThrownBy(() -> share("one-more", "1"))
        .hasMessageStartingWith("groupBy: gives more than 200000 rows");
  }
}
