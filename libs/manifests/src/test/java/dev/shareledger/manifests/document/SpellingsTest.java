package dev.shareledger.manifests.document;

import static dev.shareledger.manifests.Bodies.READER;
import static dev.shareledger.manifests.Bodies.bytes;
import static dev.shareledger.manifests.Bodies.node;
import static dev.shareledger.manifests.Bodies.read;
import static dev.shareledger.manifests.Bodies.sliceWithDevice;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.Namespace;
import dev.shareledger.domain.inventory.ResourceSlice;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** However an editor, a shell or a tool saved a manifest, it means the same. */
class SpellingsTest {
  private static final Namespace ML = new Namespace("ml", Map.of("team", "a"));
  private static final String YAML =
      """
      apiVersion: v1
      kind: "Namespace"
      metadata:
        annotations: {note: Zoë 🚀}
        name: ml
        labels:
          team: a
        finalizers:
        - audit
      """;
  private static final String JSON =
      """
      {
        "apiVersion": "v1",
        "kind": "Namespace",
        "metadata": {"name": "ml", "labels": {"team": "a"}, "annotations": {"note": "Zoë 🚀"}}
      }
      """;

  static Stream<String> spellings() {
    return Stream.of(
        YAML.replace("\n", "\r\n"),
        YAML.replace("\n", "\r"),
        YAML.replace(": ", ":\t"),
        YAML.replace("- ", "-\t"),
        YAML.replace("\n", " \t \n"),
        YAML.replace("\n", "\t# why\r\n"),
        YAML.strip(),
        YAML.indent(4),
        "%YAML 1.2\n---\n" + YAML + "...\n",
        JSON.replace("\n", "\r\n"),
        JSON.replace("  ", "\t"),
        JSON.replace("}\n}", "},\n}"),
        JSON.replace("\"", ""),
        "---\n" + JSON.replace("  ", "\t"),
        "# exported\n" + JSON);
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("spellings")
  void whiteSpaceAndStyleChangeNothing(String body) {
    assertThat(read(body)).isEqualTo(ML);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void theEncodingIsRecognisedWithOrWithoutItsMark(Charset charset) {
    assertThat(List.of(YAML, JSON, "\uFEFF" + YAML, "\uFEFF" + JSON))
        .allSatisfy(body -> assertThat(read(body.getBytes(charset))).isEqualTo(ML));
  }

  @Test
  void filesJoinedWithTheirMarksAreAllRead() {
    assertThat(List.of("\uFEFF---\n" + YAML, "\uFEFF" + JSON))
        .allSatisfy(
            file ->
                assertThat(READER.readObjects(bytes(file + file)))
                    .extracting(entry -> entry.manifest().object())
                    .containsExactly(ML, ML));
  }

  @Test
  void aTabInsideAValueStaysATab() {
    String body =
        """
        apiVersion: resource.k8s.io/v1
        kind: DeviceClass
        metadata: {name: a}
        spec:
          selectors:
          - cel:
              expression:~true~||~false~# plain
          - cel:
              expression:~"'~~' != ''"
          - cel:
              expression:~|-~
                true~||
                ~false
        """;
    assertThat(((DeviceClass) read(body.replace('~', '\t'))).selectors())
        .containsExactly("true\t||\tfalse", "'\t\t' != ''", "true\t||\n\tfalse");
  }

  @Test
  void aWideCharacterMayFallOnTheEdgeOfTheParsersBuffer() {
    assertThat(IntStream.range(1015, 1030))
        .allSatisfy(n -> assertThat(read("#" + "a".repeat(n) + "🚀🚀\n" + YAML)).isEqualTo(ML));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int: 0x1F                | 31
          int: -017                | -15
          int: 0o17                | 15
          int: 0b101               | 5
          int: 1_000               | 1000
          int: 1e3                 | 1000
          int: 2.0                 | 2
          int: 9007199254740993    | 9007199254740993
          int: !!int "7"           | 7
          bool: yes                | true
          bool: Off                | false
          bool: TRUE               | true
          string: no               | no
          string: 2026-01-02       | 2026-01-02
          string: 0000:3b:00.0     | 0000:3b:00.0
          string: 12:30            | 12:30
          string: !!str 010        | 010
          string: "null"           | null
          version: 1.10.0          | 1.10.0
          """)
  void scalarsKeepTheirExactValue(String attribute, String value) {
    ResourceSlice slice =
        (ResourceSlice) read(sliceWithDevice("v1", "attributes: {a: {" + attribute + "}}"));
    assertThat(slice.devices().get(0).attributes().get("a").value()).isEqualTo(value);
  }

  @Test
  void ownKeysWinOverMergedOnesAndEarlierSourcesOverLater() {
    String labels = "{a: own, <<: [{a: first, b: first}, {b: second, c: second}]}";
    assertThat(read(node("metadata: {name: a, labels: " + labels + "}")).labels())
        .isEqualTo(Map.of("a", "own", "b", "first", "c", "second"));
  }
}
