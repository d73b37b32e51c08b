package dev.shareledger.cli.manifests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shareledger.cli.shell.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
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
        .hasMessageStartingWith("f:3: YAML takes this ! for a tag");
    assertThatThrownBy(() -> parse("kind: A\n---\njust words", null))
        .hasMessage("f:3: expected an object with a kind");
    assertThatThrownBy(() -> parse("kind: A\nspec:\n\tx: 1", null)).hasMessageStartingWith("f:3: ");
    assertThatThrownBy(() -> ManifestParser.parse("f", "kind: é".getBytes(ISO_8859_1), null))
        .hasMessageContaining("not UTF-8 or UTF-16 text");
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
