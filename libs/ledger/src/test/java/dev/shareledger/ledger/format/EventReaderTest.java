package dev.shareledger.ledger.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EventReaderTest {
  @Test
  void aTimeIsReadWithAFractionOfAnyLength() {
    for (String fraction : List.of("", ".1", ".000001", ".120", ".999999999")) {
      for (String zone : List.of("Z", "+01:00")) {
        String time = "2028-02-29T23:58:59" + fraction + zone;
        String line = Samples.lines().get(0).replace("2026-03-01T09:00:00Z", time);
        assertThat(Samples.read(line).envelope().stamp().time()).isEqualTo(Instant.parse(time));
      }
    }
  }

  private static final String LINE = Samples.line("share.allocated.v1");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      allocated.v1       | allocated.v9              | was it written by a newer release?
      "1.0"              | "0.3"                     | not a CloudEvent of version 1.0
      "sequence":"0      | "sequence":"+             | its sequence is not 20 digits
      "time":"2026       | "time":"soon              | could not be parsed
      "actor":"portal"   | "actor":null              | its actor is not a plain value
      "actor":"portal"   | "actor":{}                | its actor is not a plain value
      "actor":"portal"   | "actor":"a","actor":"b"   | it has actor twice
      "actor"            | "author"                  | it has no actor
      "requesthash"      | "other"                   | it has no requesthash
      "prevhash":"       | "prevhash":"AAAA          | a hash has 32 bytes
      "data":{           | "data":null,"rest":{      | its data is not an object
      "decided"}         | "decided"},"actor":"b"    | something follows its data
      "decided"}}        | "decided"}}{}             | something follows its data
      "decided"          | "guessed"                 | guessed
      "basis"            | "novelty":1,"basis"       | novelty
      "driver":"gpu.example.com", | ''               | driver
      "device":"gpu-0"   | "device":null             | device
      "shared":true,     | ''                        | shared
      "10Gi"             | "10GB"                    | is not a quantity
      """)
  void whatIsNotUnderstoodIsRefusedWithItsPosition(String from, String to, String why) {
    assertThatThrownBy(() -> Samples.read(LINE.replace(from, to)))
        .isInstanceOf(EventReader.UnreadableException.class)
        .hasMessageMatching("(?s)cannot read event \\+?0*5: .*")
        .hasMessageContaining(why);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "null", "[]", "{}", "\"data\"", "{\"data\":{}}", "text"})
  void otherBytesAreRefused(String text) {
    assertThatThrownBy(() -> Samples.read(text))
        .isInstanceOf(EventReader.UnreadableException.class)
        .hasMessageStartingWith("cannot read event: ");
  }

  @ParameterizedTest
  @CsvSource({
    "share.enforced,share.failed",
    "node.lost,node.returned",
    "eviction.cancelled,eviction.scheduled",
    "orphan.reported,orphan.cleared",
    "reclaiming.resumed,reclaiming.halted"
  })
  void dataThatContradictsItsTypeIsRefused(String meant, String stated) {
    assertThatThrownBy(() -> Samples.read(Samples.line(meant + ".v1").replace(meant, stated)))
        .isInstanceOf(EventReader.UnreadableException.class)
        .hasMessageEndingWith(
            "its type is dev.shareledger.%s.v1, but its data is that of dev.shareledger.%s.v1",
            stated, meant);
  }

  @Test
  void anEventCutShortAnywhereIsRefused() {
    byte[] whole = LINE.getBytes(UTF_8);
    for (int length = 0; length < whole.length; length++) {
      byte[] part = Arrays.copyOf(whole, length);

      assertThatThrownBy(() -> EventReader.CURRENT.read(part), "%d bytes", length)
          .isInstanceOf(EventReader.UnreadableException.class);
    }
  }

  @Test
  void anUnknownExtensionIsPassedOver() {
    assertThat(
            Samples.read(LINE.replace("\"actor\"", "\"traceparent\":\"00\",\"hops\":2,\"actor\"")))
        .isEqualTo(Samples.read(LINE));
  }
}
