package dev.shareledger.ledger.proof;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The vectors are those published with the C2SP signed-note format and with Go's sumdb/note. */
class KeysTest {
  private static final String EXAMPLE =
      "example.com/foo+530d903a+AekyeRrm56hApGFkyQR4ZCbV54Id2LKaANYcrnKv3U2k";

  @Test
  void acceptsThePublishedSignatureAndNoOther() {
    VerifierKey key = VerifierKey.parse(EXAMPLE);
    byte[] text = "This is an example message.\n".getBytes(UTF_8);
    byte[] signature =
        afterId(
            "Uw2QOkn8srV1yJGh2VYRlL1Tnagv1YEq6TfXppzi2ONncAlTgK7Ztg1ERYNZXsYjOBH3mFXmRKuwHjG1Yu72IneyaQM=");
    assertThat(key).hasToString(EXAMPLE);
    assertThat(key.accepts(text, signature)).isTrue();
    assertThat(key.accepts(Arrays.copyOf(text, text.length - 1), signature)).isFalse();
    assertThat(key.accepts(text, Arrays.copyOf(signature, 65))).isFalse();
    assertThat(key.accepts(text, Arrays.copyOf(signature, 63))).isFalse();
    assertThat(new VerifierKey("off-the-curve", "ff".repeat(32)).accepts(text, signature))
        .isFalse();
  }

  @Test
  void derivesThePublishedKeyAndSignatureFromTheirSeed() {
    byte[] typeAndSeed = Base64.getDecoder().decode("AYEKFALVFGyNhPJEMzD1QIDr+Y7hfZx09iUvxdXHKDFz");
    SigningKey key = new SigningKey(Arrays.copyOfRange(typeAndSeed, 1, 33));
    String text =
        "If you think cryptography is the answer to your problem,\nthen you don't know what your problem is.\n";
    assertThat(key.verifier("PeterNeumann"))
        .hasToString("PeterNeumann+c74f20a3+ARpc2QcUPDhMQegwxbzhKqiBfsVkmqq/LDE4izWy10TW");
    assertThat(key.sign(text.getBytes(UTF_8)))
        .isEqualTo(
            afterId(
                "x08go/ZJkuBS9UG/SffcvIAQxVBtiFupLLr8pAcElZInNIuGUgYN1FFYC2pZSNXgKvqfqdngotpRZb6KE6RyyBwJnAM="));
  }

  /** Auditors have pinned the keys that secrets give, so the derivation can never change. */
  @Test
  void aSecretAlwaysGivesTheSameKey() {
    assertThat(SigningKey.of("a secret").verifier("a").publicKey())
        .isEqualTo("fce66d318a39445f9eeaa842b8f2bb71da9a55d0ea32a83dbbbb2206d8e33ccc");
    assertThat(SigningKey.of("another").verifier("a"))
        .isNotEqualTo(SigningKey.of("a secret").verifier("a"));
  }

  @Test
  void everyKeyReadsBackEvenWithAPlusInItsBase64() {
    List<VerifierKey> keys =
        IntStream.range(0, 20)
            .mapToObj(i -> SigningKey.of("s" + i).verifier("example.com/a~2"))
            .toList();
    assertThat(keys).anyMatch(key -> key.toString().split("\\+", -1).length > 3);
    assertThat(keys).map(key -> VerifierKey.parse(key.toString())).isEqualTo(keys);
  }

  @Test
  void aFileOfKeysMayHaveCommentsAndAnEditorsMarks() {
    VerifierKey first = VerifierKey.parse(EXAMPLE);
    VerifierKey second = first.named("example.com/foo~2");
    assertThat(VerifierKey.parseAll("\uFEFF# pinned\r\n" + first + " \r\n\r\n\t" + second))
        .containsExactly(first, second);
    assertThatThrownBy(() -> VerifierKey.parseAll(first + "\n\nnonsense\n"))
        .hasMessage("on line 3, it is not an origin, a key id and a key, joined by +");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "530d903a|530d903b|its key id should be 530d903a",
        "+Aek|+Bek|it is not an Ed25519 key",
        "3U2k|3U2!|its key is not base64",
        "3U2k|''|its public key does not have 32 bytes",
        "example.com/foo|''|its name is not 1 to 512 ASCII characters without spaces or +",
        "com/foo|com foo|its name is not 1 to 512 ASCII characters without spaces or +"
      })
  void aDamagedKeyIsRefused(String part, String replacement, String message) {
    assertThatThrownBy(() -> VerifierKey.parse(EXAMPLE.replace(part, replacement)))
        .hasMessage(message);
  }

  private static byte[] afterId(String base64) {
    byte[] bytes = Base64.getDecoder().decode(base64);
    return Arrays.copyOfRange(bytes, 4, bytes.length);
  }
}
