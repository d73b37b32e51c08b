package dev.shareledger.cli.manifests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shareledger.cli.shell.Failure;
import dev.shareledger.manifests.document.Documents;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

class ManifestParserTest {
  private static final String TWO =
      "# 😀\nkind: Node\nmetadata: {name: é😀}\n---\n---\nkind: Namespace\nnote: |\n  a\n  ---\nz: 1\n";
  private static final List<Object> VALUES =
      List.of(
          Map.of("kind", "Node", "metadata", Map.of("name", "é😀")),
          Map.of("kind", "Namespace", "note", "a\n---\n", "z", 1));

  static Stream<byte[]> savedForms() {
    String first = "{\n\t\"kind\":\"Node\",\"metadata\":{\"name\":\"é\\ud83d\\ude00\"}}";
    String second = "{\"kind\":\"Namespace\",\"note\":\"a\\n---\\n\",\"z\":1}";
    return Stream.of(
        TWO.getBytes(UTF_8),
        TWO.strip().getBytes(UTF_8),
        ("\uFEFF" + TWO).getBytes(UTF_8),
        TWO.replace("\n", "\r\n").getBytes(UTF_8),
        TWO.replace("\n", "\r").getBytes(UTF_8),
        ("\uFEFF" + TWO).getBytes(UTF_16LE),
        ("\uFEFF" + TWO).getBytes(UTF_16BE),
        TWO.getBytes(UTF_16LE),
        TWO.replace("---\n---\n", "\uFEFF---\n").getBytes(UTF_8),
        (first + second).getBytes(UTF_8),
        ("{\"kind\":\"List\",\"items\":[" + first + "," + second + "]}").getBytes(UTF_8));
  }

  @ParameterizedTest(name = "form {index}")
  @MethodSource("savedForms")
  void howeverAFileWasSavedTheSameObjectsAreSent(byte[] bytes) {
    assertThat(sent(ManifestParser.parse("f", bytes, null))).isEqualTo(VALUES);
  }

  @Test
  void aQuantityKeepsItsSpellingEvenWhereTheObjectIsWrittenAgain() {
    List<Manifest> items = parse("kind: NodeList\nitems:\n- {a: 1e3, b: 0.10, c: '010'}", null);

    assertThat(items.get(0).kind()).isEqualTo("Node");
    assertThat(items.get(0).text()).contains("a: 1e3, b: 0.10, c: '010'");
  }

  @Test
  void theNamespaceFlagFillsInOnlyWhatIsNamespacedAndMissing() {
    String file = "kind: ResourceClaim\nmetadata: {name: a}\n---\nkind: Node\nmetadata: {name: b}";

    assertThat(sent(parse(file, "ml")))
        .containsExactly(
            Map.of("kind", "ResourceClaim", "metadata", Map.of("name", "a", "namespace", "ml")),
            Map.of("kind", "Node", "metadata", Map.of("name", "b")));
  }

  @Test
  void faultsNameTheFileAndLine() {
    assertThatThrownBy(() -> parse("\nkind: ResourceClaim\nmetadata: {namespace: a}", "b"))
        .hasMessage("f:2: its namespace is a, but -n says b");
    assertThatThrownBy(() -> parse("kind: A\nx: 1\nkind: B", null))
        .hasMessage("f:3: duplicate key \"kind\"");
    assertThatThrownBy(() -> parse("kind: List\nitems:\n- expression: ! device.shared", null))
        .hasMessageStartingWith("f:3: the tag \"!\" is not supported");
    assertThatThrownBy(() -> parse("kind: A\n---\njust words", null))
        .hasMessage("f:3: expected an object with a kind");
    assertThatThrownBy(() -> parse("kind: A\nspec:\n\tx: 1", null)).hasMessageStartingWith("f:3: ");
    assertThatThrownBy(() -> ManifestParser.parse("f", "kind: é".getBytes(ISO_8859_1), null))
        .hasMessage("f is not valid UTF-8 at line 1; save it as UTF-8.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a: !device.shared x",
        "a: !!binary YQ==",
        "a: !set {}",
        "{a: 1}: b",
        "<<: 5",
        "a: &a [*a]",
        "a: *elsewhere",
        "a: \"\\q\"",
        "a: \u0007"
      })
  void whatTheServerCannotParseIsRefusedWithItsLineInTheFile(String line) {
    String file = "# notes\n\nkind: A\n---\n# more\nkind: B\n" + line + "\n";
    assertThatThrownBy(() -> Documents.parse(file.getBytes(UTF_8), 1_000))
        .hasMessageContaining("at line 7");
    assertThatThrownBy(() -> parse(file, null)).hasMessageStartingWith("f:7: ");
  }

  @Test
  void everyRepeatedKeyOfADocumentIsNamed() {
    assertThatThrownBy(() -> parse("a: {b: 1, b: 2}\nc: 1\nc: 2", null))
        .hasMessage("f:1: duplicate key \"b\"")
        .isInstanceOfSatisfying(
            Failure.class,
            failure -> assertThat(failure.details()).containsExactly("f:3: duplicate key \"c\""));
  }

  static Stream<String> acceptedByTheServer() {
    String wide = "{\"kind\":\"A\",\"items\":[" + "{\"é\":\"a b\"},".repeat(30_000) + "1]}";
    return Stream.of(
        "kind:\tA\t# note\nitems:\t[a,\tb]\n",
        "kind: List\nitems:\n-\tkind:\tA\n",
        "{kind: List, items: [".repeat(5) + "{kind: A}" + "]}".repeat(5),
        wide,
        "{\"kind\":\"List\",\"items\":[" + wide + "]}");
  }

  @ParameterizedTest(name = "file {index}")
  @MethodSource("acceptedByTheServer")
  void whatTheServerCanParseItCanStillParseAsItIsSent(String file) {
    assertThat(Documents.parse(file.getBytes(UTF_8), 1 << 20).roots()).hasSize(1);
    String body = new Batch(parse(file, null)).body();
    assertThat(Documents.parse(body.getBytes(UTF_8), 1 << 20).roots()).hasSize(1);
  }

  @Test
  void aSyntaxErrorPointsOutANoBreakSpace() {
    assertThatThrownBy(() -> parse("# a node\nkind:\u00a0Node\nspec: {}", null))
        .isInstanceOfSatisfying(
            Failure.class,
            failure ->
                assertThat(failure.details())
                    .containsExactly(
                        "Line 2 has a no-break space (U+00A0), which is not a space to YAML."));
  }

  @Test
  void batchesKeepTheOrderWithinBothLimits() {
    List<Manifest> five = parse("---\nkind: A\n".repeat(5), null);
    int size = five.get(0).text().length();

    List<Batch> pairs =
        List.of(
            new Batch(five.subList(0, 2)),
            new Batch(five.subList(2, 4)),
            new Batch(five.subList(4, 5)));
    assertThat(Batch.split(five, 2, 1_000)).isEqualTo(pairs);
    assertThat(Batch.split(five, 1_000, 3 * size - 1)).isEqualTo(pairs);
    assertThat(Batch.split(five, 5, 5 * size)).containsExactly(new Batch(five));
    assertThatThrownBy(() -> Batch.split(five, 5, size - 1)).hasMessageStartingWith("f:2: ");
  }

  private static List<Manifest> parse(String text, String namespace) {
    return ManifestParser.parse("f", text.getBytes(UTF_8), namespace);
  }

  private static List<Object> sent(List<Manifest> manifests) {
    List<Object> values = new ArrayList<>();
    new Yaml().loadAll(new Batch(manifests).body()).forEach(values::add);
    return values;
  }
}
