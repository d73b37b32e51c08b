package dev.shareledger.command.relay;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PaceTest {
  private final Pace pace = new Pace();

  @Test
  void oneSlowRoundHardlyLengthensTheRest() {
    assertThat(pace.after(3)).isEqualTo(30);
    assertThat(pace.after(5_000)).isEqualTo(37);
  }

  @Test
  void slowRoundsLengthenItUpToALimitAndOneQuickRoundEndsThat() {
    assertThat(LongStream.range(0, 30).map(round -> pace.after(25)).max()).hasValue(102);
    assertThat(LongStream.range(0, 30).map(round -> pace.after(5_000)).max()).hasValue(750);
    assertThat(pace.after(8)).isEqualTo(30);
  }
}
