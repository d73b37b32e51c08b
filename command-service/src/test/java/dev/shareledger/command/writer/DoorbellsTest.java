package dev.shareledger.command.writer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shareledger.command.aggregate.LiveCluster;
import dev.shareledger.domain.event.OrphanReported;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.format.EventData;
import dev.shareledger.web.problem.Problem;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DoorbellsTest {
  private Doorbells doorbells = new Doorbells(1L << 30);

  private CompletableFuture<Boolean> driver(String node) {
    return doorbells.await("c", node, false);
  }

  private void assertRefused(int status, String node, boolean onlooker) {
    assertThatThrownBy(() -> doorbells.await("c", node, onlooker))
        .isInstanceOfSatisfying(
            Problem.class, problem -> assertThat(problem.status()).isEqualTo(status));
  }

  @Test
  void anEventRingsOnlyAtItsNodeInItsCluster() {
    List<CompletableFuture<Boolean>> others =
        List.of(driver("b"), doorbells.await("other", "a", false));
    CompletableFuture<Boolean> bell = driver("a");
    EventData data = EventData.of(new OrphanReported("a", "id", true, null));

    doorbells.ring("c", List.of(new LiveCluster.NewEvent(new Stamp(1, Instant.EPOCH), data)));

    assertThat(bell).isCompletedWithValue(true);
    assertThat(others).noneMatch(CompletableFuture::isDone);
    assertThat(doorbells.waiting()).isEqualTo(2);
  }

  @Test
  void onlookersLeaveHalfOfANodesPlacesToItsDrivers() {
    for (int i = 0; i < Doorbells.MAX_ON_NODE / 2; i++) {
      doorbells.await("c", "a", true);
    }
    assertRefused(429, "a", true);

    List<CompletableFuture<Boolean>> drivers =
        Stream.generate(() -> driver("a")).limit(Doorbells.MAX_ON_NODE / 2).toList();
    assertRefused(429, "a", false);

    drivers.get(0).complete(false);
    assertThat(driver("a")).isNotDone();
  }

  @ParameterizedTest
  @CsvSource({"1, 4096", "64, 20000"})
  void allNodesTogetherHaveALimitThatFitsTheHeap(long gibibytes, int most) {
    doorbells = new Doorbells(gibibytes << 30);
    IntStream.range(0, most / 2).forEach(i -> driver("first-" + i));
    assertRefused(429, "a", true);

    IntStream.range(0, most / 2).forEach(i -> driver("second-" + i));
    assertRefused(429, "a", false);
  }

  @Test
  void closingEndsEveryWaitAndRefusesTheNext() {
    CompletableFuture<Boolean> bell = driver("a");

    doorbells.close();

    assertThat(bell).isCompletedWithValue(false);
    assertThat(doorbells.waiting()).isZero();
    assertRefused(503, "a", false);
  }
}
