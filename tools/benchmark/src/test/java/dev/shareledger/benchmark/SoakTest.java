package dev.shareledger.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SoakTest {
  private static Soak soak(IntToDoubleFunction p99, IntToDoubleFunction heap) {
    return new Soak(
        IntStream.range(0, 12)
            .mapToObj(
                lap ->
                    new Soak.Lap(
                        1_000,
                        2,
                        p99.applyAsDouble(lap),
                        50,
                        heap.applyAsDouble(lap),
                        900,
                        200,
                        100 * lap,
                        0))
            .toList());
  }

  @Test
  void oneBadLapAndAGrowingDatabaseAreNoFault() {
    assertThat(soak(lap -> lap == 11 ? 500 : 10, lap -> 100).faults()).isEmpty();
  }

  @Test
  void aSteadyRiseIsNamed() {
    assertThat(soak(lap -> 10 + lap, lap -> 100 + 2 * lap).faults())
        .containsExactly("p99Millis grew from 11.5 to 19.5", "liveHeapMiB grew from 103 to 119");
  }

  @Test
  void aFootprintIsReadFromARunningJvm() throws IOException {
    Footprint own = Footprint.of(ProcessHandle.current().pid());

    assertThat(own.liveBytes()).isBetween(1L << 20, own.residentBytes());
    assertThat(own.threads()).isPositive();
  }
}
