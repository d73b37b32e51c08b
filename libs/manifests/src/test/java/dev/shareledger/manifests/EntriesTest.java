package dev.shareledger.manifests;

import static dev.shareledger.manifests.Bodies.READER;
import static dev.shareledger.manifests.Bodies.assertOneError;
import static dev.shareledger.manifests.Bodies.bytes;
import static dev.shareledger.manifests.Bodies.claim;
import static dev.shareledger.manifests.Bodies.deviceClass;
import static dev.shareledger.manifests.Bodies.node;
import static dev.shareledger.manifests.Bodies.read;
import static dev.shareledger.manifests.Bodies.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.inventory.Namespace;
import dev.shareledger.domain.value.FieldError;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EntriesTest {
  private static final String ML = "{apiVersion: v1, kind: Namespace, metadata: {name: ml}}";

  private static List<Entry> entries(String body) {
    return READER.readObjects(bytes(body));
  }

  @Test
  void objectsKeepTheirOrderAcrossDocumentsAndLists() {
    String body =
        String.join(
            "\n---\n",
            "# only a comment",
            ML,
            "",
            "{kind: List, items: ["
                + node("")
                + ", {kind: List, items: ["
                + deviceClass("")
                + "]}]}");
    assertThat(entries(body))
        .extracting(entry -> entry.manifest().source())
        .containsExactly(
            "document 1 (Namespace/ml)",
            "document 2, item 1 (Node/node-a)",
            "document 2, item 2, item 1 (DeviceClass/a)");
  }

  @Test
  void aTypedListLendsItsKindAndVersionToItsItems() {
    assertThat(read("{apiVersion: v1, kind: NamespaceList, items: [{metadata: {name: ml}}]}"))
        .isEqualTo(new Namespace("ml", Map.of()));
  }

  @Test
  void aKindThatIsNotModelledIsSkippedAndSaysSo() {
    assertThat(
            entries("{apiVersion: a.io/v1, kind: AllowList, metadata: {name: a, namespace: ml}}"))
        .containsExactly(
            new Entry(
                "AllowList",
                "ml",
                "a",
                null,
                null,
                null,
                "The kind AllowList is not modelled, so nothing of it is kept."));
  }

  @Test
  void noSecretOfAPodIsKeptOrRepeated() {
    String pod =
        "{apiVersion: v1, kind: Pod, metadata: {name: p, annotations: {a: secret}}, spec: {containers:"
            + " [{name: app, env: [{name: A, value: secret}], command: [secret], args: [secret]}]}}";
    assertThat(entries(pod).toString()).contains("app").doesNotContain("secret");
    assertThat(refusal(() -> Bodies.readClaim(pod)).errors().toString()).doesNotContain("secret");
  }

  @Test
  void anObjectsOwnNamespaceWinsOverTheRequestsAndThatOverTheDefault() {
    byte[] body =
        bytes(
            String.join(
                "\n---\n",
                claim(""),
                Bodies.template(""),
                claim("metadata: {name: b, namespace: web}"),
                node("")));
    assertThat(READER.readObjects(body, "ml"))
        .extracting(Entry::namespace)
        .containsExactly("ml", "ml", "web", null);
    assertThat(READER.readObjects(body))
        .extracting(Entry::namespace)
        .containsExactly("default", "default", "web", null);
  }

  @Test
  void everyFaultOfABodyIsReportedWithItsObject() {
    String body =
        node("metadata: {}, spec: 1") + "\n---\n" + ML + "\n---\n{kind: List, items: [7]}";
    ManifestException refusal = refusal(() -> entries(body));
    assertThat(refusal.errors())
        .containsExactly(
            new FieldError("metadata.name", "is required", "document 1 (Node)"),
            new FieldError("spec", "must be an object, not 1", "document 1 (Node)"),
            new FieldError("body", "must be an object, not 7", "document 3, item 1"));
    assertThat(refusal)
        .hasMessage("document 1 (Node): metadata.name: is required (3 errors in all)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " \n", "# note", "---\n---\n", "{kind: List, items: []}"})
  void aBodyWithoutObjectsIsAMistake(String body) {
    assertOneError(() -> entries(body), "body", "holds no object");
  }

  @Test
  void aListCannotLoseItemsToASlip() {
    assertOneError(() -> entries("{kind: List, item: [" + ML + "]}"), "item", "unknown field");
    assertOneError(
        () -> entries("{kind: List, items: [], items: [" + ML + "]}"), "items", "duplicate key");
  }

  @Test
  void aForgottenSeparatorDoesNotDropAnObject() {
    String namespace = "apiVersion: v1\nkind: Namespace\nmetadata: {name: ml}\n";
    assertThat(refusal(() -> entries(namespace + namespace)).errors())
        .extracting(FieldError::detail)
        .containsExactly(
            "duplicate key \"apiVersion\"", "duplicate key \"kind\"", "duplicate key \"metadata\"");
  }
}
