package dev.shareledger.cli.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.cli.json.Json;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SimulatorTest {
  private static final Map<String, String> LIMITS = Map.of("memory", "10Gi");

  private static Assignment assigned(String id, int claim) {
    return new Assignment(
        Json.object(
            "id",
            id,
            "action",
            "Enforce",
            "state",
            "Allocated",
            "generation",
            1,
            "claim",
            "c" + claim,
            "limits",
            LIMITS));
  }

  private static List<Integer> struck(long seed, String id) {
    Conduct conduct =
        new Conduct(
            Duration.ZERO,
            Conduct.Mode.TERMINAL,
            0.3,
            seed,
            false,
            false,
            PodConduct.HEALTHY,
            StorageConduct.QUIET);
    return IntStream.range(0, 1_000)
        .filter(claim -> conduct.strikes(assigned(id, claim)))
        .boxed()
        .toList();
  }

  @Test
  void aSeedPicksTheSameFailuresWhateverTheShareIds() {
    assertThat(struck(1, "a"))
        .hasSizeBetween(250, 350)
        .isEqualTo(struck(1, "b"))
        .isNotEqualTo(struck(2, "a"));
  }

  @Test
  void whatAnEarlierRunHasSetIsNeverReportedAsFailed() {
    Hardware hardware = new Hardware();
    hardware.set("a", LIMITS);
    Deed deed = Deed.perform(assigned("a", 1), hardware, Conduct.failing(Conduct.Mode.TERMINAL));
    assertThat(deed.report().text("state")).isEqualTo("Enforced");
  }

  @Test
  void theWatchdogGoesByTheShorterLeaseFromTheLastRequestThatWasAnswered() throws Exception {
    CompletableFuture<Boolean> struck = new CompletableFuture<>();
    Hardware hardware = new Hardware(() -> struck.complete(true));
    hardware.renew(System.nanoTime() - Duration.ofMinutes(10).toNanos(), Duration.ofHours(1));
    assertThat(hardware.set("a", LIMITS)).isTrue();

    hardware.shortenTo(Duration.ofMinutes(5));
    assertThat(struck.get(1, TimeUnit.MINUTES)).isTrue();
    assertThat(hardware.shares()).isEmpty();
    assertThat(Deed.perform(assigned("a", 1), hardware, Conduct.FAULTLESS))
        .as("on a list that came too late")
        .isNull();
  }
}
