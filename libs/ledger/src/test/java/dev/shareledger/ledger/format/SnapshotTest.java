package dev.shareledger.ledger.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.event.ClusterCreated;
import dev.shareledger.ledger.tree.TreeHead;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SnapshotTest {
  private static final int WHILE_ALLOCATED = 7;
  private static final int WHILE_WAITING = 28;
  private static final int AFTER_THE_WAIT = 29;
  private static final int WHILE_RESIZING = 46;
  private static final int WHILE_LOST = 53;
  private static final int WHILE_MIGRATING = 59;
  private static final int AFTER_THE_FENCE = 67;
  private static final int WHILE_DEFERRED = 85;
  private static final int WHILE_ROLLING_OUT = 90;

  private static final int WHILE_NOMINATED = 126;
  private static final int WHILE_LEAKING = MirrorSamples.FIRST_POSITION + 7;

  private static Snapshot after(int events) {
    ClusterState state = new ClusterState();
    TreeHead tree = TreeHead.EMPTY;
    for (String line : Samples.lines().subList(0, events)) {
      RecordedEvent recorded = Samples.read(line);
      // Only a mirror takes the last run.
      boolean mirror =
          events > MirrorSamples.FIRST_POSITION && recorded.event() instanceof ClusterCreated;
      state.apply(
          mirror ? new ClusterCreated("mirror", Map.of()) : recorded.event(),
          recorded.envelope().stamp());
      tree = tree.append(line.getBytes(UTF_8)).head();
    }
    return new Snapshot(state.image(), tree);
  }

  private static String unzip(byte[] bytes) throws IOException {
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static byte[] zip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  /** A line for each of these sizes, which between them have every record. */
  private static String golden(int line) {
    return new String(Samples.resource("snapshot.txt"), UTF_8).lines().toList().get(line);
  }

  static IntStream sizes() {
    return IntStream.rangeClosed(1, Samples.EVENTS.size());
  }

  @ParameterizedTest
  @MethodSource("sizes")
  void aSnapshotAndTheEventsAfterItEqualAFullReplay(int size) {
    Snapshot read = Snapshot.fromBytes(after(size).toBytes());
    assertThat(read).isEqualTo(after(size));

    ClusterState state = ClusterState.restore(read.image());
    int end =
        size > MirrorSamples.FIRST_POSITION ? Samples.EVENTS.size() : MirrorSamples.FIRST_POSITION;
    for (int position = size; position < end; position++) {
      state.apply(Samples.EVENTS.get(position), Samples.stamp(position));
    }
    assertThat(state.image()).isEqualTo(after(end).image());
  }

  @Test
  void theContentChangesOnlyWithTheFormatNumber() throws IOException {
    List<Integer> sizes =
        List.of(
            WHILE_ALLOCATED,
            WHILE_WAITING,
            AFTER_THE_WAIT,
            WHILE_RESIZING,
            WHILE_LOST,
            WHILE_MIGRATING,
            AFTER_THE_FENCE,
            WHILE_DEFERRED,
            WHILE_ROLLING_OUT,
            WHILE_NOMINATED,
            WHILE_LEAKING);
    for (int line = 0; line < sizes.size(); line++) {
      Snapshot snapshot = after(sizes.get(line));
      assertThat(unzip(snapshot.toBytes()))
          .as("raise Snapshot.FORMAT, then replace golden/snapshot.txt")
          .isEqualTo(golden(line));
      assertThat(Snapshot.fromBytes(zip(golden(line)))).isEqualTo(snapshot);
    }
  }

  @Test
  void anotherFormatIsRefused() throws IOException {
    byte[] older = zip(golden(0).replaceFirst("\"format\":\\d+", "\"format\":0"));

    assertThatThrownBy(() -> Snapshot.fromBytes(older))
        .hasMessageStartingWith("its format is 0, not ");
  }

  @Test
  void moreThanIsExpectedIsRefused() throws IOException {
    byte[] longer = zip(golden(0) + " []");

    assertThatThrownBy(() -> Snapshot.fromBytes(longer))
        .hasMessage("something follows its last list");
  }

  @Test
  void damageNeverGivesAnotherState() {
    Snapshot snapshot = after(WHILE_ALLOCATED);
    byte[] whole = snapshot.toBytes();
    for (int at = 0; at < whole.length; at++) {
      byte[] cut = Arrays.copyOf(whole, at);
      byte[] flipped = whole.clone();
      flipped[at] ^= (byte) (1 << (at % 8));

      assertThatThrownBy(() -> Snapshot.fromBytes(cut), "cut at %d", at)
          .isInstanceOf(RuntimeException.class);
      // Some bits of a gzip file, such as its date, have no bearing on the content.
      if (catchThrowable(() -> Snapshot.fromBytes(flipped)) == null) {
        assertThat(Snapshot.fromBytes(flipped)).as("flipped at %d", at).isEqualTo(snapshot);
      }
    }
  }

  @Test
  void stateAndTreeEndAtTheSameEvent() {
    assertThatThrownBy(() -> new Snapshot(after(3).image(), after(4).tree()))
        .hasMessage("a tree of 4 does not end at 2");
  }
}
