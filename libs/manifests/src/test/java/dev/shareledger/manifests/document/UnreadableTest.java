package dev.shareledger.manifests.document;

import static dev.shareledger.manifests.Bodies.bytes;
import static dev.shareledger.manifests.Bodies.read;
import static dev.shareledger.manifests.Bodies.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.shareledger.manifests.ManifestException;
import dev.shareledger.manifests.ManifestException.Fault;
import java.nio.charset.Charset;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class UnreadableTest {
  static Stream<Arguments> bodies() {
    return Stream.of(
        arguments("a:\n\tb: 1", "YAML at line 2, column 1: found character '\\t(TAB)'"),
        arguments("a:\n  b: 1\n \tc: 2", "YAML at line 3"),
        arguments("a:\u00a01\nb: 2", "line 1 has a no-break space"),
        arguments("a: [1,\nb: 2", "YAML at line 2"),
        arguments("a: 1\nb: \u001b[0m", "YAML at line 2, column 4: \"\\u001b\" is not allowed"),
        arguments("a: \"\\UFFFFFFFF\"", "not valid YAML"),
        arguments("name: {{ .Values.name }}", "line 1, column 8: a key must be text"),
        arguments("a: *b", "line 1, column 4: the alias *b has no complete anchor"),
        arguments("a: &b [*b]", "the alias *b has no complete anchor"),
        arguments("a: &b 1\n---\nc: *b", "line 3, column 4: the alias *b"),
        arguments("<<: 1", "<< takes an object or a list of objects"),
        arguments("<<: {}\n<<: {}", "line 2, column 1: duplicate key \"<<\""),
        arguments(
            "expression: ! device.allowMultipleAllocations",
            "column 13: the tag \"!\" is not supported"),
        arguments("expression: !has(a.b)", "put text that begins with ! in quotes"),
        arguments("a: \"\\\t\"", "unknown escape character"),
        arguments("name: !!binary bWw=", "the tag \"!!binary\" is not supported"),
        arguments("a: !!java.io.File [b]", "the tag \"!!java.io.File\" is not supported"),
        arguments("{\"a\": 1\n \"b\": 2}", "JSON at line 2, column 2"),
        arguments("{\"a\": [1,", "JSON at line 1"),
        arguments("{\"a\": 1} x", "JSON at line 1"),
        arguments("{a: [1}", "YAML at line 1, column 7"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("bodies")
  void theMessageSaysWhereAndWhy(String body, String message) {
    assertUnreadable(bytes(body), message);
  }

  @Test
  void malformedTextIsNeverGuessedAt() {
    Charset latin = Charset.forName("windows-1252");
    assertUnreadable("a: 1\n# Zoë\n".getBytes(latin), "not valid UTF-8 at line 2");
    // These two bytes are a forbidden long form of "a", which a lenient decoder would accept.
    assertUnreadable("{\"name\": \"Á¡\"}".getBytes(latin), "not valid UTF-8 at line 1");
    assertUnreadable(new byte[] {-1, -2, 'a', 0, ':'}, "not valid UTF-16 at line 1");
  }

  private static void assertUnreadable(byte[] body, String message) {
    ManifestException refusal = refusal(() -> read(body));
    assertThat(refusal).hasMessageContaining(message);
    assertThat(refusal.fault()).isEqualTo(Fault.UNREADABLE);
  }
}
