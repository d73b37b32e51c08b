package dev.shareledger.ledger.verify;

import static dev.shareledger.ledger.verify.TestLog.gpu;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.share.Step;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ResizesTest {
  private final TestLog log =
      new TestLog().slice("a", 1, gpu("gpu", "40Gi", true)).grant("a", "gpu", "30Gi", true);

  @Test
  void roomThatAShrinkGivesUpIsFreeOnlyOnceItIsConfirmed() {
    log.resize(Step.RESIZING, 2, "30Gi", "10Gi")
        .grant("early", "gpu", "15Gi", true)
        .release("early", "gpu", true);
    log.resize(Step.RESIZED, 2, "10Gi", null).grant("late", "gpu", "30Gi", true);

    assertThat(TestLog.faults(log.verify())).containsExactly("Overgranted 4");
  }

  @Test
  void growingIsAGrantFromWhenItIsAskedFor() {
    log.grant("b", "gpu", "5Gi", true)
        .resize(Step.RESIZING, 2, "30Gi", "36Gi")
        .resize(Step.RESIZED, 2, "36Gi", null);

    assertThat(TestLog.faults(log.verify())).containsExactly("Overgranted 4");
  }

  @Test
  void shrinkingIsNoGrantEvenToNothingOnADeviceThatHasGone() {
    log.slice("a", 2).resize(Step.RESIZED, 2, "20Gi", null).resize(Step.RESIZED, 2, "0", null);

    assertThat(log.verify().faults()).isEmpty();
  }

  @Test
  void aReplayShowsTheSizeOfItsMomentAndChargesTheLarger() {
    log.resize(Step.RESIZING, 2, "30Gi", "35Gi")
        .resize(Step.RESIZED, 2, "35Gi", null)
        .resize(Step.RESIZED, 2, "5Gi", null);

    assertThat(LongStream.rangeClosed(2, 5).mapToObj(this::sizeAndCharge))
        .containsExactly("30Gi 30Gi", "30Gi 35Gi", "35Gi 35Gi", "5Gi 5Gi");
  }

  private String sizeAndCharge(long position) {
    Replay.Result result = ReplayTest.at(log.lines(), position);
    return result.holdings().get(0).share().granted().get("memory")
        + " "
        + result.state().devices().get(0).usage().of(TestLog.DRIVER, "memory");
  }
}
