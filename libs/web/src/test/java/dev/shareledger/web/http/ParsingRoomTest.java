package dev.shareledger.web.http;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParsingRoomTest {
  private final ParsingRoom room = new ParsingRoom(4 << 20, Duration.ZERO, null);

  @Test
  void aPartNeverTakesAllAndKeepsNothingWhenTheWholeIsFull() {
    ParsingRoom part = new ParsingRoom(2 << 20, Duration.ZERO, room);
    byte[] body = "a\n".repeat(15_000).getBytes(UTF_8);
    Runnable ofPart = part.reserve(body);
    assertThatThrownBy(() -> part.reserve(body)).hasMessageContaining("Try again");
    Runnable ofWhole = room.reserve(body);
    ofPart.run();
    room.reserve(body);
    assertThatThrownBy(() -> part.reserve(body)).hasMessageContaining("Try again");

    ofWhole.run();

    assertThatCode(() -> part.reserve(body)).doesNotThrowAnyException();
  }

  @Test
  void aliasesCountForWhatTheyCanBecome() {
    assertThatThrownBy(() -> room.reserve(("[&a x, *a]" + " ".repeat(40_000)).getBytes(UTF_8)))
        .hasMessageContaining("may take 5 MiB");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0,", "- ", "? ", "a\n", "a\r", "&a"})
  void manyValuesAreRefusedWhereAsManyBytesOfTextAreNot(String piece) {
    for (Charset charset : List.of(UTF_8, UTF_16LE)) {
      assertThatThrownBy(() -> room.reserve(piece.repeat(50_000).getBytes(charset)))
          .hasMessageContaining("4 MiB are set aside");
      assertThatCode(() -> room.reserve("a-".repeat(50_000).getBytes(charset)))
          .doesNotThrowAnyException();
    }
  }

  @Test
  void aBodyGetsTheRoomThatAnotherHasGivenBack() {
    byte[] body = "a\r\n".repeat(30_000).getBytes(UTF_8);
    Runnable vacate = room.reserve(body);
    assertThatThrownBy(() -> room.reserve(body)).hasMessageContaining("Try again");

    vacate.run();

    assertThatCode(() -> room.reserve(body)).doesNotThrowAnyException();
  }
}
