package dev.shareledger.ledger.format;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class ExportLinesTest {
  private static final List<String> EVENTS = Samples.lines();

  /** A pipe hands over any number of bytes at a time. */
  private static List<String> read(byte[] file, int chunk) throws IOException {
    InputStream pipe =
        new FilterInputStream(new ByteArrayInputStream(file)) {
          @Override
          public int read(byte[] into, int offset, int length) throws IOException {
            return in.read(into, offset, Math.min(length, chunk));
          }
        };
    ExportLines lines = new ExportLines(SavedText.open(pipe));
    List<String> events = new ArrayList<>();
    for (byte[] event = lines.next(); event != null; event = lines.next()) {
      events.add(new String(event, UTF_8));
    }
    return events;
  }

  private static byte[] gzip(byte[] file) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(file);
    }
    return bytes.toByteArray();
  }

  @Test
  void everyWayOfSavingGivesTheSameBytes() throws IOException {
    for (String mark : List.of("", "\uFEFF")) {
      for (String newline : List.of("\n", "\r", "\r\n", " \n\n")) {
        for (String last : List.of("", newline)) {
          for (java.nio.charset.Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
            byte[] file = (mark + String.join(newline, EVENTS) + last).getBytes(charset);
            assertThat(read(file, 7)).isEqualTo(EVENTS);
            assertThat(read(gzip(file), 4096)).isEqualTo(EVENTS);
          }
        }
      }
    }
  }

  @Test
  void aPairOfSurrogatesSurvivesTheEdgeOfAnyBuffer() throws IOException {
    for (String start : List.of("a", "aa")) {
      String line = start + "🚀".repeat(100_000);
      assertThat(read(line.getBytes(UTF_16LE), 1 << 20)).containsExactly(line);
    }
  }

  @Test
  void eventsOfTheLargestSizeAreReadAndLongerLinesRefused() throws IOException {
    List<String> largest =
        Stream.of("a", "b", "c", "d", "e")
            .map(letter -> letter.repeat(EventData.MAX_EVENT_BYTES))
            .toList();
    assertThat(read(String.join("\r\n", largest).getBytes(UTF_8), 100_003)).isEqualTo(largest);
    assertThatThrownBy(
            () ->
                read(("a\n" + "b".repeat(3 * EventData.MAX_EVENT_BYTES)).getBytes(UTF_8), 1 << 30))
        .hasMessage("line 2 is longer than an event can be, 524288 bytes");
  }

  @Test
  void emptyLinesAreCountedButAreNoEvents() throws IOException {
    ExportLines lines = new ExportLines(new ByteArrayInputStream("\n\r\nx\n\n".getBytes(UTF_8)));
    assertThat(lines.next()).asString(UTF_8).isEqualTo("x");
    assertThat(lines.line()).isEqualTo(3);
    assertThat(lines.next()).isNull();
    assertThat(read(new byte[0], 1)).isEmpty();
  }

  @Test
  void aServersExportIsReadByteForByte() throws IOException {
    ExportLines lines = ExportLines.exact(new ByteArrayInputStream(" x\r\n\ny".getBytes(UTF_8)));
    assertThat(lines.next()).asString(UTF_8).isEqualTo(" x\r");
    assertThat(lines.next()).isEmpty();
    assertThatThrownBy(lines::next).hasMessage("line 3 is not whole");
  }

  @Test
  void aFileThatIsCutShortDoesNotPassForAWholeOne() throws IOException {
    byte[] packed = gzip(String.join("\n", EVENTS).getBytes(UTF_8));
    assertThatThrownBy(() -> read(Arrays.copyOf(packed, packed.length - 9), 100))
        .isInstanceOf(IOException.class);
    assertThatThrownBy(() -> read(Arrays.copyOf("{}".getBytes(UTF_16LE), 3), 100))
        .isInstanceOf(IOException.class);
  }
}
