package dev.shareledger.ledger.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shareledger.domain.event.ClusterCreated;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.tree.Hash;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class EventWriterTest {
  private static final Envelope FIRST = Samples.envelope(0, null);

  private static Event holding(String text) {
    return new ClusterCreated("authority", Map.of("text", text));
  }

  private static Event ofDataBytes(int size) {
    return holding("x".repeat(size - EventData.of(holding("")).json().length));
  }

  private static Envelope by(Attribution who, String origin) {
    return new Envelope(
        FIRST.id(),
        origin,
        "c".repeat(253),
        new Stamp(Long.MAX_VALUE, FIRST.stamp().time()),
        who,
        FIRST.commandId(),
        Hash.of(),
        new CommandEnd(Hash.of(), Hash.of()));
  }

  private static RecordedEvent writtenAndRead(Envelope envelope, Event event) {
    return EventReader.CURRENT.read(EventWriter.write(envelope, EventData.of(event)));
  }

  @Test
  void randomEventsAreOneLineAndReadBackEqual() {
    Set<String> types = new HashSet<>();
    for (int seed = 0; seed < 6_000; seed++) {
      RecordedEvent given = new RandomEvents(seed).next();
      String line = Samples.write(given.envelope(), given.event());

      assertThat(line).as("seed %d", seed).doesNotContain("\n", "\r", "\0");
      assertThatCode(() -> assertThat(Samples.read(line)).isEqualTo(given))
          .as("seed %d", seed)
          .doesNotThrowAnyException();
      types.add(Samples.typeOf(line));
    }
    assertThat(types).isEqualTo(EventTypes.current());
  }

  @Test
  void attributesHaveNamesAndValuesThatCloudEventsAllows() {
    ObjectNode event = Samples.tree(Samples.line("share.allocated.v1"));
    event.remove("data");

    assertThat(event.propertyNames())
        .contains("specversion", "id", "source", "type")
        .allMatch(name -> name.matches("[a-z0-9]{1,20}"));
    assertThat(event.values()).allMatch(value -> value.isString() || value.isBoolean());
  }

  @Test
  void theOrderInWhichAMapWasFilledLeavesNoTrace() {
    Map<String, String> backwards = new TreeMap<>(Comparator.reverseOrder());
    backwards.putAll(Map.of("a", "1", "b", "2", "c", "3"));

    assertThat(EventData.of(new ClusterCreated("authority", backwards)).json())
        .asString(UTF_8)
        .isEqualTo("{\"mode\":\"authority\",\"settings\":{\"a\":\"1\",\"b\":\"2\",\"c\":\"3\"}}");
  }

  @Test
  void dataKeepsEveryCharacter() {
    String all =
        IntStream.concat(IntStream.range(0, 0xD800), IntStream.range(0xE000, 0x10400))
            .mapToObj(Character::toString)
            .collect(Collectors.joining());

    assertThat(writtenAndRead(FIRST, holding(all)).event()).isEqualTo(holding(all));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "x"})
  void longTextKeepsItsSurrogatePairsAtEveryOffset(String shift) {
    String text = shift + "🚀".repeat(10_000);

    assertThat(EventData.of(holding(text)).json()).asString(UTF_8).contains(text);
    assertThat(writtenAndRead(FIRST, holding(text)).event()).isEqualTo(holding(text));
  }

  @ParameterizedTest
  @ValueSource(strings = {"H", "Hx", "H\"", "HH", "L", "LH", "xLx"})
  void halfASurrogatePairDoesNotHarmTheTextAroundIt(String pattern) {
    Event event = holding(pattern.replace('H', '\ud83d').replace('L', '\ude80'));

    assertThat(writtenAndRead(FIRST, event).event()).isEqualTo(event);
  }

  @ParameterizedTest
  @ValueSource(
      ints = {
        0, '\n', 0x1F, 0x7F, 0x9F, 0xD800, 0xDFFF, 0xFDD0, 0xFDEF, 0xFFFE, 0xFFFF, 0x1FFFE, 0x10FFFF
      })
  void attributesLoseTheCharactersThatCloudEventsForbids(int point) {
    String text = "a" + Character.toString(point) + "🚀";
    String kept = "a\ufffd🚀";

    RecordedEvent read =
        writtenAndRead(by(new Attribution(text, text, text, text), Samples.ORIGIN), holding(""));

    assertThat(read.envelope().attribution()).isEqualTo(new Attribution(kept, kept, kept, kept));
  }

  @Test
  void theLargestDataFitsUnderTheLargestEnvelope() {
    String name = "日".repeat(Attribution.MAX_NAME_LENGTH);
    Envelope envelope =
        by(
            new Attribution(name, name, "日".repeat(Attribution.MAX_REASON_LENGTH), name),
            "o".repeat(500));
    Event event = ofDataBytes(EventData.MAX_DATA_BYTES);

    assertThat(EventWriter.write(envelope, EventData.of(event)).length)
        .isBetween(500 * 1024, 504 * 1024);
    assertThat(writtenAndRead(envelope, event)).isEqualTo(new RecordedEvent(envelope, event));
  }

  @Test
  void oneByteMoreIsRefusedBeforeThereIsAnEnvelope() {
    assertThatThrownBy(() -> EventData.of(ofDataBytes(EventData.MAX_DATA_BYTES + 1)))
        .isInstanceOf(EventData.TooLargeException.class)
        .hasMessageEndingWith("507905 bytes of data; the limit is 507904.");
  }

  @Test
  void theLimitCountsBytesAsWritten() {
    assertThatThrownBy(() -> EventData.of(holding("\u0001".repeat(100_000))))
        .isInstanceOf(EventData.TooLargeException.class);
  }

  @Test
  void noEnvelopeTakesAnEventPastTheLimit() {
    Envelope envelope = by(FIRST.attribution(), "o".repeat(20_000));
    EventData data = EventData.of(ofDataBytes(EventData.MAX_DATA_BYTES));

    assertThatThrownBy(() -> EventWriter.write(envelope, data))
        .isInstanceOf(IllegalStateException.class);
  }

  @Test
  void remarksAreBounded() {
    String name = "x".repeat(257);

    assertThatThrownBy(() -> new Attribution(name, null, null, null))
        .hasMessage("actor has 257 characters; the limit is 256");
    assertThatThrownBy(() -> new Attribution("a", name, null, null))
        .hasMessageStartingWith("onBehalfOf has");
    assertThatThrownBy(() -> new Attribution("a", null, "x".repeat(1025), null))
        .hasMessageStartingWith("reason has");
    assertThatThrownBy(() -> new Attribution("a", null, null, name))
        .hasMessageStartingWith("reference has");
  }
}
