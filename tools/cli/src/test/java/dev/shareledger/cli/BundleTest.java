package dev.shareledger.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.command.Outcome;
import dev.shareledger.ledger.proof.Bundle;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.proof.SigningKey;
import dev.shareledger.ledger.tree.Hash;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Checks bundles of a log with two events, with no server. */
class BundleTest extends VerbTest {
  private static final String ORIGIN = "example.com/log";
  private static final SigningKey KEY = SigningKey.of("secret");
  private static final String FIRST = "{\"sequence\":\"00\",\"type\":\"a\",\"actor\":\"zo\u00eb\"}";
  private static final String SECOND = "{\"sequence\":\"01\",\"type\":\"b\",\"actor\":\"portal\"}";
  private static final String HEADER = header(KEY, 2);
  private static final String ONE = proof(0, SECOND) + FIRST + "\n";
  private static final String TWO = proof(1, FIRST) + SECOND + "\n";
  private static final String BUNDLE = HEADER + ONE + TWO;

  @Test
  void aSoundBundleIsProvedHoweverItWasSaved() throws IOException {
    Outcome clean = verify(BUNDLE);
    assertThat(clean.exitCode()).isZero();
    assertThat(clean.out()).contains("zo\u00eb", "portal", "Proved: these 2 events are");
    assertThat(verify("\uFEFF" + BUNDLE.replace("\n", "\r\n").strip())).isEqualTo(clean);
    assertThat(verify(BUNDLE.getBytes(StandardCharsets.UTF_16), "")).isEqualTo(clean);
    assertThat(verify(BUNDLE.replace("\"hashes\"", "\"later\":1,\"hashes\""))).isEqualTo(clean);
    assertThat(server.lines()).isEmpty();
  }

  @Test
  void onlyThePinnedKeyCounts() throws IOException {
    SigningKey forger = SigningKey.of("forger");
    String withKey =
        header(forger, 2)
            .replace("\"events\"", "\"key\":\"" + forger.verifier(ORIGIN) + "\",\"events\"");
    fails(withKey + ONE + TWO, "It claims the key " + forger.verifier(ORIGIN).id());
    fails(BUNDLE.replace("\\n2\\n", "\\n3\\n"), "the checkpoint has been altered");
    assertThat(run("verify --bundle", home.resolve("bundle").toString()).exitCode()).isEqualTo(2);
  }

  @Test
  void anAlteredEventIsNamedAndNotShown() throws IOException {
    Outcome outcome =
        fails(BUNDLE.replace("portal", "nobody"), "the event at position 1 is not what was signed");
    assertThat(outcome.out()).contains("zo\u00eb").doesNotContain("nobody");
    fails(
        HEADER + proof(0, FIRST) + SECOND + "\n" + proof(1, SECOND) + FIRST,
        "2 events, at positions 0, 1, are not");
    Outcome json = verify(BUNDLE.replace("portal", "nobody").getBytes(UTF_8), " -o json");
    assertThat(json.exitCode()).isEqualTo(1);
    assertThat(json.out().replaceAll("\\s", ""))
        .contains("\"verified\":false", "\"alteredPositions\":[1]");
  }

  @Test
  void aBundleThatIsNotWholeAndInOrderFails() throws IOException {
    fails("", "it is empty");
    fails(HEADER + ONE, "it is cut short, after 1 of its 2 events");
    fails(HEADER + ONE + proof(1, FIRST), "it is cut short, after 1 of its 2 events");
    fails(HEADER + ONE + "BROKEN: the server failed", "line 4 cannot be read");
    fails(BUNDLE.replace("]}\n", "]}" + SECOND + "\n"), "line 2 cannot be read");
    fails(HEADER + TWO + ONE, "line 4 has position 0 after 1");
    fails(HEADER + ONE + ONE, "line 4 has position 0 after 0");
    fails(header(KEY, 1) + ONE + TWO, "line 4 comes after its last event");
    fails(FIRST + "\n" + SECOND, "it is not the header of an evidence bundle");
    fails(
        BUNDLE.replace("\"version\":1", "\"version\":2"),
        "version 2, which needs a newer shareledger");
    fails(
        BUNDLE.replace("\"events\":2", "\"events\":-1"),
        "its events is not a whole number from 0 up");
    fails(BUNDLE.replace("\"hashes\":[", "\"hashes\":[\"AA==\","), "a hash has 32 bytes, not 1");
    fails(BUNDLE.replace("\\n\\n", "\\n"), "its checkpoint is malformed");
  }

  @Test
  void anEmptyBundleSaysThatItProvesNothing() throws IOException {
    fails(header(KEY, 0), "holds no event, and so proves nothing");
  }

  private Outcome fails(String bundle, String message) throws IOException {
    Outcome outcome = verify(bundle);
    assertThat(outcome.exitCode()).as("%s", outcome).isEqualTo(1);
    assertThat(outcome.err()).contains(message);
    assertThat(outcome.out()).doesNotContain("Proved");
    return outcome;
  }

  private Outcome verify(String bundle) throws IOException {
    return verify(bundle.getBytes(UTF_8), "");
  }

  private Outcome verify(byte[] bundle, String flags) throws IOException {
    Path key = Files.writeString(home.resolve("key"), KEY.verifier(ORIGIN).toString());
    return run(
        "verify" + flags,
        "--bundle",
        Files.write(home.resolve("bundle"), bundle).toString(),
        "--key",
        key.toString());
  }

  private static String header(SigningKey key, int events) {
    Checkpoint tree = new Checkpoint(ORIGIN, 2, Hash.ofNode(leaf(FIRST), leaf(SECOND)));
    String note = SignedCheckpoint.sign(tree, List.of(key)).toString();
    return new String(
            new Bundle.Header("log", Map.of("tenant", "ml"), 1, events, note).toJson(), UTF_8)
        + "\n";
  }

  private static String proof(long position, String sibling) {
    return "{\"position\":" + position + ",\"hashes\":[\"" + leaf(sibling) + "\"]}\n";
  }

  private static Hash leaf(String event) {
    return Hash.ofLeaf(event.getBytes(UTF_8));
  }
}
