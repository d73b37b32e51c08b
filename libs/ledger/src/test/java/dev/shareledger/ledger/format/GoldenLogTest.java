package dev.shareledger.ledger.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.event.Event;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.ledger.tree.TreeHead;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Logs in the field hold bytes like these. Append to the golden log; never edit a line of it. */
class GoldenLogTest {
  private static final List<String> LINES = Samples.lines();

  static IntStream positions() {
    return IntStream.range(0, Math.max(LINES.size(), Samples.EVENTS.size()));
  }

  static IntStream positionsAtTodaysVersion() {
    return positions()
        .filter(
            at ->
                at >= LINES.size() || EventTypes.current().contains(Samples.typeOf(LINES.get(at))));
  }

  private static Envelope envelope(int position) {
    return Samples.envelope(
        position, position == 0 ? null : Hash.ofLeaf(LINES.get(position - 1).getBytes(UTF_8)));
  }

  @Test
  void everyTypeAndVersionHasASample() {
    assertThat(LINES.stream().map(Samples::typeOf)).hasSameElementsAs(Samples.everyType());
  }

  @Test
  void everyEventRecordHasASample() {
    assertThat(Samples.EVENTS.stream().<Class<?>>map(Event::getClass))
        .hasSameElementsAs(RandomEvents.recordsOf(Event.class).toList());
  }

  @ParameterizedTest
  @MethodSource("positionsAtTodaysVersion")
  void eachSampleIsWrittenByteForByte(int position) {
    // For a new sample, the failure shows the line to append.
    assertThat(Samples.write(envelope(position), Samples.EVENTS.get(position)))
        .isEqualTo(position < LINES.size() ? LINES.get(position) : "a line of golden/log.jsonl");
  }

  @ParameterizedTest
  @MethodSource("positions")
  void eachLineIsReadAsItsSample(int position) {
    assertThat(Samples.read(LINES.get(position)))
        .isEqualTo(new RecordedEvent(envelope(position), Samples.EVENTS.get(position)));
  }

  @Test
  void theFirstReleasesLinesHaveNotBeenEdited() {
    TreeHead tree = TreeHead.EMPTY;
    for (String line : LINES.subList(0, 13)) {
      tree = tree.append(line.getBytes(UTF_8)).head();
    }

    assertThat(tree.root()).hasToString("cHT4GYFYM5wRp0RMw5zw7UMdERNhDT7TQu0rJJflHNc=");
  }

  @Test
  void aShortNameHasNeitherPrefixNorVersion() {
    assertThat(
            List.of("dev.shareledger.share.allocated.v12", "share.allocated.v1", "share.allocated"))
        .map(EventTypes::shortName)
        .containsOnly("share.allocated");
  }
}
