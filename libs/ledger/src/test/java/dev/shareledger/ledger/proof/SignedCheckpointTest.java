package dev.shareledger.ledger.proof;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shareledger.ledger.tree.Hash;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SignedCheckpointTest {
  private static final String ORIGIN = "example.com/log";
  private static final Checkpoint CHECKPOINT = new Checkpoint(ORIGIN, 42, Hash.of());
  private static final SigningKey NEW = SigningKey.of("new");
  private static final SigningKey OLD = SigningKey.of("old");
  private static final List<VerifierKey> PINNED = List.of(NEW.verifier(ORIGIN));
  private static final String NOTE = SignedCheckpoint.sign(CHECKPOINT, List.of(NEW)).toString();

  @Test
  void readsTheExampleOfTheC2spFormat() {
    String note =
        """
        example.com/behind-the-sofa
        20852163
        CsUYapGGPo4dkMgIAUqom/Xajj7h2fB2MPA3j2jxq2I=

        \u2014 example.com/behind-the-sofa Az3grlgtzPICa5OS8npVmf1Myq/5IZniMp+ZJurmRDeOoRDe4URYN7u5/Zhcyv2q1gGzGku9nTo+zyWE+xeMcTOAYQ8=
        """;
    SignedCheckpoint read = SignedCheckpoint.parse(note);
    assertThat(read.checkpoint())
        .isEqualTo(
            new Checkpoint(
                "example.com/behind-the-sofa",
                20852163,
                Hash.fromBase64("CsUYapGGPo4dkMgIAUqom/Xajj7h2fB2MPA3j2jxq2I=")));
    assertThat(read.keyIds()).containsExactly("033de0ae");
    assertThat(read).hasToString(note);
  }

  @Test
  void signsTheFirstThreeLines() {
    String text = "example.com/log\n42\n47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=\n";
    assertThat(NOTE)
        .isEqualTo(
            text + "\n" + line(ORIGIN, NEW.verifier(ORIGIN).id(), NEW.sign(text.getBytes(UTF_8))));
  }

  @Test
  void eitherOfTwoSignersIsEnough() {
    SignedCheckpoint both =
        SignedCheckpoint.parse(SignedCheckpoint.sign(CHECKPOINT, List.of(NEW, OLD)).toString());
    assertThat(both.keyIds()).containsExactly(NEW.verifier(ORIGIN).id(), OLD.verifier(ORIGIN).id());
    assertThat(both.signer(List.of(OLD.verifier(ORIGIN)))).contains(OLD.verifier(ORIGIN));
    assertThat(both.signer(List.of(OLD.verifier(ORIGIN), NEW.verifier(ORIGIN))))
        .contains(NEW.verifier(ORIGIN));
    assertThat(both.signer(List.of(SigningKey.of("third").verifier(ORIGIN)))).isEmpty();
    assertThat(both.signer(List.of())).isEmpty();
    assertThat(both.handsOverTo(NEW.verifier(ORIGIN))).isTrue();
    assertThat(both.handsOverTo(OLD.verifier(ORIGIN))).isFalse();
  }

  @Test
  void unknownSignaturesAreKeptAndIgnoredEvenIfTheyShareANameOrAnId() {
    String note =
        NOTE
            + line(ORIGIN, "00000000", new byte[64])
            + line("witness.example", NEW.verifier(ORIGIN).id(), new byte[72])
            + line("post-quantum.example", "00000001", new byte[5000]).repeat(16);
    assertThat(signer(note)).contains(PINNED.get(0));
    assertThat(SignedCheckpoint.parse(note)).hasToString(note);
  }

  @Test
  void aBadSignatureOfAPinnedKeySpoilsTheNote() {
    SignedCheckpoint note =
        SignedCheckpoint.parse(NOTE + line(ORIGIN, OLD.verifier(ORIGIN).id(), new byte[64]));
    assertThat(note.signer(List.of(NEW.verifier(ORIGIN), OLD.verifier(ORIGIN)))).isEmpty();
    assertThat(note.signer(PINNED)).isPresent();
  }

  @Test
  void aKeyCountsOnlyForItsOwnOrigin() {
    Checkpoint other = new Checkpoint("example.com/other", 42, Hash.of());
    assertThat(SignedCheckpoint.sign(other, List.of(NEW)).signer(PINNED)).isEmpty();
    assertThat(
            signer(
                other.text()
                    + "\n"
                    + line(ORIGIN, PINNED.get(0).id(), NEW.sign(other.text().getBytes(UTF_8)))))
        .isEmpty();
  }

  @Test
  void extensionLinesAreSigned() {
    String text = CHECKPOINT.text() + "an extension\n";
    String note = text + "\n" + line(ORIGIN, PINNED.get(0).id(), NEW.sign(text.getBytes(UTF_8)));
    assertThat(signer(note)).isPresent();
    assertThat(signer(note.replace("an extension\n", ""))).isEmpty();
    assertThat(signer(NOTE.replace("\n\n", "\nan extension\n\n"))).isEmpty();
  }

  @Test
  void noChangedCharacterPasses() {
    // The last three are the newline, the padding, and a character with bits that encode nothing.
    for (int at = 0; at < NOTE.length() - 3; at++) {
      StringBuilder changed = new StringBuilder(NOTE);
      changed.setCharAt(at, NOTE.charAt(at) == '7' ? '8' : '7');
      SignedCheckpoint read;
      try {
        read = SignedCheckpoint.parse(changed.toString());
      } catch (IllegalArgumentException refused) {
        continue;
      }
      assertThat(read.signer(PINNED)).as("%s", changed).isEmpty();
    }
  }

  @Test
  void readsANoteAsEditorsSaveIt() {
    assertThat(
            List.of(
                "\uFEFF" + NOTE,
                NOTE.replace("\n", "\r\n"),
                NOTE.replace("\n", "\r"),
                NOTE.strip(),
                "\n" + NOTE + "\n\n",
                NOTE.replace("\n", " \t\n"),
                NOTE.indent(4)))
        .map(note -> SignedCheckpoint.parse(note).toString())
        .containsOnly(NOTE);
  }

  @Test
  void aMalformedNoteIsRefusedWithItsFault() {
    String shape =
        "it does not have an origin, a size and a root hash, then an empty line and a signature";
    String signature = "a signature line is not an em dash, a name and a signature";
    refused("", shape);
    refused(CHECKPOINT.text() + "\n", shape);
    refused(NOTE.replace("\n\n", "\n"), shape);
    refused(NOTE.replace("\n42\n", "\n"), shape);
    for (String size : List.of("042", "-1", "+42", "4.2", "9".repeat(19), "\u0664")) {
      refused(NOTE.replace("\n42\n", "\n" + size + "\n"), "its second line is not a size");
    }
    refused(NOTE.replace("47DE", ""), "its root hash has 29 bytes, not 32");
    refused(NOTE.replace("47DE", "47D!"), "its root hash is not base64");
    refused(NOTE.replace("\n\n", "\na\u001b[2J\n\n"), "it holds a control character");
    refused(NOTE.replace("\u2014", "-"), signature);
    refused(NOTE + "\u2014  AAAAAAAA\n", signature);
    refused(NOTE + "\u2014 a+b AAAAAAAA\n", signature);
    refused(NOTE + NOTE, signature);
    refused(NOTE + line("a", "00000000", new byte[0]), "a signature has only 4 bytes");
    refused(
        NOTE + line("a", "00000000", new byte[1]).repeat(100), "it has more than 100 signatures");
    refused(NOTE + " ".repeat(SignedCheckpoint.MAX_LENGTH), "it is longer than 131072 characters");
  }

  @Test
  void nothingIsSignedWithoutAKey() {
    assertThatThrownBy(() -> SignedCheckpoint.sign(CHECKPOINT, List.of()))
        .hasMessage("a checkpoint takes 1 to 100 keys, not 0");
  }

  private static void refused(String note, String message) {
    assertThatThrownBy(() -> SignedCheckpoint.parse(note))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessage(message);
  }

  private static Optional<VerifierKey> signer(String note) {
    return SignedCheckpoint.parse(note).signer(PINNED);
  }

  private static String line(String name, String id, byte[] signature) {
    byte[] bytes = HexFormat.of().parseHex(id + HexFormat.of().formatHex(signature));
    return "\u2014 " + name + " " + Base64.getEncoder().encodeToString(bytes) + "\n";
  }
}
