package dev.shareledger.ledger.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class GistTest {
  private static List<String> golden() throws IOException {
    try (InputStream in = GistTest.class.getResourceAsStream("/golden/log.jsonl")) {
      return new String(in.readAllBytes(), UTF_8).lines().toList();
    }
  }

  @Test
  void skimmingFindsWhatReadingFindsInEveryTypeOfEvent() throws IOException {
    List<Long> skimmed = new ArrayList<>();
    for (String text : golden()) {
      Line line = Line.skim(text.getBytes(UTF_8), 1);
      assertThat(line.gist()).isNotNull().isEqualTo(Line.read(text.getBytes(UTF_8), 1).gist());
      if (line.event() == null) {
        skimmed.add(line.gist().position());
      }
    }
    assertThat(skimmed).containsExactly(5L, 6L, 8L, 25L, 28L, 35L, 53L, 58L, 60L, 62L, 66L);
  }

  @Test
  void noDamageMakesThemDisagreeOnAnEventThatCanBeRead() throws IOException {
    String release = golden().get(8);
    List<String> damaged =
        new ArrayList<>(List.of(release.replace("\"basis\"", "\"charges\":[],\"basis\"")));
    for (int at = 0; at < release.length(); at++) {
      damaged.add(release.substring(0, at));
      damaged.add(release.substring(0, at) + release.substring(at + 1));
      damaged.add(
          release.substring(0, at) + (char) (release.charAt(at) ^ 1) + release.substring(at + 1));
    }
    for (String text : damaged) {
      Gist skimmed = Line.skim(text.getBytes(UTF_8), 1).gist();
      assertThat(Line.read(text.getBytes(UTF_8), 1).gist()).as(text).isIn(null, skimmed);
    }
  }
}
