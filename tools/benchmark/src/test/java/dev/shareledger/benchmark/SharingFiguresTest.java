package dev.shareledger.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.device.DeviceId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SharingFiguresTest {
  @Test
  void freeMemoryIsScatteredOnlyOnPartlyUsedDevices() {
    Occupancy occupancy = new Occupancy(3);
    occupancy.add(gpu(0), 80, 80);
    occupancy.add(gpu(1), 12, 15);

    assertThat(List.of(occupancy.asked(), occupancy.charged(), occupancy.freeOnPartlyUsed()))
        .containsExactly(92L, 95L, 65L);

    occupancy.add(gpu(2), 40, 40);
    assertThat(occupancy.hasRoomFor(65)).isTrue();
    assertThat(occupancy.hasRoomFor(66)).isFalse();

    occupancy.add(gpu(1), -12, -15);
    assertThat(occupancy.freeOnPartlyUsed()).isEqualTo(40);
  }

  @Test
  void theDemandOffersTheLoadThatItWasGiven() {
    Demand demand = new Demand(1, 10_000);
    List<Demand.Arrival> arrivals = Stream.generate(demand::next).limit(200_000).toList();

    assertThat(
            arrivals.stream().mapToLong(each -> each.gib() * each.steps()).average().orElseThrow())
        .isBetween(9_700.0, 10_300.0);
    assertThat(arrivals).allMatch(each -> each.steps() <= demand.longestLife());
  }

  private static DeviceId gpu(int number) {
    return new DeviceId("gpu.example.com", "node", "gpu-" + number);
  }
}
