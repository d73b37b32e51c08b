package dev.shareledger.audit.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.SelectorEngine;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MembershipTest {
  @Test
  void selectorsStopRunningOnceTheirStepsAreSpent() {
    AtomicInteger runs = new AtomicInteger();
    Membership costly =
        new Membership(
            "costly",
            List.of("true"),
            (expression, driver, device) -> {
              runs.incrementAndGet();
              return new SelectorEngine.Verdict(true, null, Membership.MAX_STEPS / 2);
            });
    Device gpu = new Device("gpu-0", Map.of(), Map.of(), false);

    assertThat(List.of(costly.includes("a", gpu), costly.includes("a", gpu))).containsOnly(true);
    assertThat(costly.problem()).isNull();
    IntStream.range(0, 5).forEach(unused -> costly.includes("a", gpu));

    assertThat(runs).hasValue(3);
    assertThat(costly.problem())
        .startsWith("The selectors of class costly take more than 10000000 steps");
  }
}
