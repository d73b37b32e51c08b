package dev.shareledger.manifests;

import static dev.shareledger.manifests.Bodies.READER;
import static dev.shareledger.manifests.Bodies.assertOneError;
import static dev.shareledger.manifests.Bodies.bytes;
import static dev.shareledger.manifests.Bodies.claim;
import static dev.shareledger.manifests.Bodies.claimWithDevices;
import static dev.shareledger.manifests.Bodies.claimWithRequest;
import static dev.shareledger.manifests.Bodies.deviceClass;
import static dev.shareledger.manifests.Bodies.joined;
import static dev.shareledger.manifests.Bodies.node;
import static dev.shareledger.manifests.Bodies.read;
import static dev.shareledger.manifests.Bodies.readClaim;
import static dev.shareledger.manifests.Bodies.refusal;
import static dev.shareledger.manifests.Bodies.slice;
import static dev.shareledger.manifests.Bodies.sliceWithDevice;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.shareledger.domain.inventory.Namespace;
import dev.shareledger.manifests.ManifestException.Fault;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
  private static final String SELECTOR = "{cel: {expression: 'true'}}";
  private static final String DEVICE = "spec.devices[0]";

  static Stream<Arguments> onSlices() {
    return Stream.of(
        limit(
            128,
            "spec.devices",
            n -> read(slice("v1", "devices: [" + joined(n, "{name: d#}") + "]"))),
        limit(
            32,
            DEVICE + ".attributes",
            n -> device("attributes: {" + joined(n, "a#: {int: 1}") + "}")),
        limit(
            32,
            DEVICE,
            n ->
                device(
                    "capacity: {c: {value: 1}}, attributes: {"
                        + joined(n - 1, "a#: {int: 1}")
                        + "}")),
        limit(
            32,
            DEVICE + ".attributes[" + "a".repeat(33) + "]",
            n -> device("attributes: {" + "a".repeat(n) + ": {int: 1}}")),
        limit(
            64,
            DEVICE + ".attributes[a].string",
            n -> device("attributes: {a: {string: é" + "a".repeat(n - 2) + "}}")),
        limit(63, "spec.driver", n -> read(slice("v1", "driver: " + "a".repeat(n)))),
        limit(
            253,
            "spec.pool.name",
            n ->
                read(
                    slice(
                        "v1", "pool: {resourceSliceCount: 1, name: a/" + "b".repeat(n - 2) + "}"))),
        limit(
            63,
            DEVICE + ".name",
            n -> read(slice("v1", "devices: [{name: " + "a".repeat(n) + "}]"))));
  }

  static Stream<Arguments> onCounters() {
    String taking = "consumesCounters: [{counterSet: s0, counters: {c0: {value: 1}}}]";
    return Stream.of(
        limit(8, "spec.sharedCounters", n -> counters(n, 32, "")),
        limit(32, "spec.sharedCounters[0].counters", n -> counters(1, n, "")),
        limit(
            2,
            DEVICE + ".consumesCounters",
            n -> device(sets("consumesCounters", "counterSet", n, 32))),
        limit(64, "spec.devices", n -> slicesOf(n, taking)),
        // A slice with both lists has the limits of Kubernetes 1.34.
        limit(128, "spec.devices", n -> counters(1, 1, joined(n, "{name: d#, " + taking + "}"))),
        limit(32, "spec.sharedCounters", n -> counters(n, 1, "{name: d}")),
        limit(32, "spec.sharedCounters", n -> counters(n - 30, 16, "{name: d}")),
        limit(
            1024,
            "spec.devices",
            n ->
                counters(
                    32,
                    1,
                    joined(n - 992, "{name: d#, *}")
                        .replace("*", sets("consumesCounters", "counterSet", 32, 1)))));
  }

  static Stream<Arguments> onDevices() {
    String taint = "{key: a#, effect: None}";
    String term = "spec.nodeSelector.nodeSelectorTerms[0].matchExpressions";
    return Stream.of(
        limit(64, "spec.devices", n -> slicesOf(n, "taints: [" + taint + "]")),
        limit(64, "spec.devices", n -> slicesOf(n, "attributes: {a: {ints: [1]}}")),
        limit(16, DEVICE + ".taints", n -> device("taints: [" + joined(n, taint) + "]")),
        limit(
            48,
            DEVICE,
            n -> device("attributes: {a: {int: 1}, b: {ints: [" + joined(n - 1, "#") + "]}}")),
        limit(
            4,
            DEVICE + ".bindingConditions",
            n ->
                device(
                    "bindingFailureConditions: [F], bindingConditions: [" + joined(n, "C#") + "]")),
        limit(
            64,
            term,
            n ->
                read(
                    Bodies.sliceWithTerm(
                        "matchExpressions: [" + joined(n, "{key: a#, operator: Exists}") + "]"))),
        limit(
            1024,
            term + "[0].values",
            n ->
                read(
                    Bodies.sliceWithTerm(
                        "matchExpressions: [{key: a, operator: In, values: ["
                            + joined(n, "v#")
                            + "]}]"))));
  }

  static Stream<Arguments> onClaimsAndConfig() {
    String opaque = "opaque: {driver: a, parameters: {}}";
    String request = "spec.devices.requests[0]";
    String allocation = "status.allocation.devices";
    return Stream.of(
        limit(
            8,
            request + ".firstAvailable",
            n ->
                devices(
                    "requests: [{name: a, firstAvailable: ["
                        + joined(n, "{name: s#, deviceClassName: c}")
                        + "]}]")),
        limit(
            16,
            request + ".exactly.tolerations",
            n ->
                readClaim(claimWithRequest("v1", "tolerations: [" + joined(n, "{key: a#}") + "]"))),
        limit(
            32,
            "spec.devices.config",
            n -> devices("config: [" + joined(n, "{" + opaque + "}") + "]")),
        limit(
            32,
            "spec.config",
            n -> read(deviceClass("config: [" + joined(n, "{" + opaque + "}") + "]"))),
        limit(
            10_240, "spec.config[0].opaque.parameters", n -> parameters("é" + "a".repeat(n - 10))),
        limit(
            32,
            "spec.config[0].opaque.parameters.a" + "[0]".repeat(31),
            n -> parameters("[".repeat(n - 1) + "]".repeat(n - 1))),
        limit(
            32,
            "metadata.annotations[shareledger.dev/reserve]",
            n ->
                read(
                    Bodies.annotatedClass("shareledger.dev/reserve: '" + joined(n, "c#=1") + "'"))),
        limit(
            32,
            allocation + ".results",
            n -> adopt("results: [" + joined(n, "{$R, device: d#}") + "]")),
        limit(
            64,
            allocation + ".config",
            n -> adopt("config: [" + joined(n, "{source: FromClass, " + opaque + "}") + "]")),
        limit(
            256,
            "status.reservedFor",
            n ->
                Bodies.applyClaim(
                    claim(
                        "status: {allocation: {devices: {}}, reservedFor: ["
                            + joined(n, "{name: p#}")
                            + "]}"))));
  }

  private static String sets(String list, String nameField, int sets, int counters) {
    String set = "{" + nameField + ": s#, counters: {" + joined(counters, "c#: {value: 1}") + "}}";
    return list + ": [" + joined(sets, set) + "]";
  }

  private static Object counters(int sets, int counters, String devices) {
    return read(
        slice(
            "v1", sets("sharedCounters", "name", sets, counters) + ", devices: [" + devices + "]"));
  }

  private static Object slicesOf(int devices, String fields) {
    return read(slice("v1", "devices: [" + joined(devices, "{name: d#, " + fields + "}") + "]"));
  }

  private static Object parameters(String value) {
    return read(deviceClass("config: [{opaque: {driver: a, parameters: {a: " + value + "}}}]"));
  }

  private static Object adopt(String devices) {
    return Bodies.applyClaim(Bodies.allocatedClaim("devices: {" + devices + "}"));
  }

  static Stream<Arguments> onOtherObjects() {
    return Stream.of(
        limit(253, "metadata.name", n -> metadata("name: " + "a".repeat(n))),
        limit(128, "metadata.uid", n -> metadata("name: a, uid: " + "a".repeat(n))),
        limit(
            1024,
            "metadata.labels",
            n -> metadata("name: a, labels: {" + joined(n, "a#: b") + "}")),
        limit(
            63, "metadata.labels[a]", n -> metadata("name: a, labels: {a: " + "b".repeat(n) + "}")),
        limit(
            256,
            "spec.taints",
            n -> read(node("spec: {taints: [" + joined(n, "{key: a#, effect: NoExecute}") + "]}"))),
        limit(
            256,
            "status.capacity",
            n -> read(node("status: {capacity: {" + joined(n, "a#: 1") + "}}"))),
        limit(
            32,
            "spec.selectors",
            n -> read(deviceClass("selectors: [" + joined(n, SELECTOR) + "]"))),
        limit(
            32,
            "spec.devices.requests",
            n ->
                devices(
                    "requests: [" + joined(n, "{name: r#, exactly: {deviceClassName: c}}") + "]")),
        limit(
            32,
            "spec.devices.constraints",
            n -> devices("constraints: [" + joined(n, "{matchAttribute: a.io/b#}") + "]")),
        limit(
            32,
            "spec.devices.requests[0].capacity.requests",
            n ->
                readClaim(
                    claimWithRequest(
                        "v1beta1", "capacity: {requests: {" + joined(n, "a#: 1") + "}}"))),
        limit(
            253,
            "metadata.generateName",
            n -> readClaim(claim("metadata: {generateName: " + "a".repeat(n - 1) + "-}"))));
  }

  private static Arguments limit(int most, String field, IntFunction<Object> reading) {
    return arguments(field, most, reading);
  }

  private static Object device(String fields) {
    return read(sliceWithDevice("v1", fields));
  }

  private static Object metadata(String fields) {
    return read(node("metadata: {" + fields + "}"));
  }

  private static Object devices(String fields) {
    return readClaim(claimWithDevices(fields));
  }

  @ParameterizedTest(name = "{0}: {1}")
  @MethodSource({"onSlices", "onCounters", "onDevices", "onClaimsAndConfig", "onOtherObjects"})
  void theLimitIsTakenAndOneMoreIsNot(String field, int most, IntFunction<Object> reading) {
    assertThat(reading.apply(most)).isNotNull();
    assertThat(refusal(() -> reading.apply(most + 1)).errors())
        .singleElement()
        .satisfies(error -> assertThat(error.field()).isEqualTo(field))
        .satisfies(error -> assertThat(error.detail()).contains(Integer.toString(most)));
  }

  @Test
  void aBodyHoldsTenThousandObjects() {
    String object = "{\"apiVersion\": \"v1\", \"kind\": \"Secret\"}\n";
    assertThat(READER.readObjects(bytes(object.repeat(10_000)))).hasSize(10_000);
    assertTooLarge(() -> read(object.repeat(10_001)), "more than 10000 objects");
  }

  @Test
  void oneCommandAllocatesAtMost1024Claims() {
    IntFunction<String> list =
        n -> "{kind: List, items: [" + joined(n, claim("metadata: {name: c#}")) + "]}";
    assertThat(Bodies.readClaims(list.apply(1024)).claims()).hasSize(1024);
    assertTooLarge(() -> Bodies.readClaims(list.apply(1025)), "more than 1024 objects");
  }

  @Test
  void aBodyIsMeasuredBeforeItIsParsed() {
    assertTooLarge(() -> read(new byte[ManifestReader.MAX_APPLY_BYTES + 1]), "the limit is 32 MiB");
    assertTooLarge(
        () -> readClaim("{".repeat(ManifestReader.MAX_OBJECT_BYTES + 1)), "the limit is 1 MiB");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[", "{a: ", "{\"a\": ", "- ", "? "})
  void nestingStopsBeforeTheStackDoes(String level) {
    assertTooLarge(() -> read(level.repeat(20_000)), "nested more than 64 levels");
  }

  @Test
  void aliasesCannotHideNesting() {
    assertTooLarge(() -> read(chain("[]", "[*]", 70)), "nested more than 64 levels");
  }

  @Test
  void anAliasCostsWhatItStandsFor() {
    assertTooLarge(() -> read(chain("x", "[*, *, *, *, *, *, *, *, *]", 9)), "aliases expanded");
    assertTooLarge(() -> read(chain("{x: 1}", "{<<: [*, *, *, *]}", 12)), "aliases expanded");
    assertTooLarge(() -> read(chain("x".repeat(64_000), "[*, *, *, *]", 6)), "aliases expanded");
  }

  @Test
  void aMergeCostsWhatItCopiesAtEveryLevel() {
    String keys =
        IntStream.range(0, 1_000)
            .mapToObj(key -> "k" + key + ": v")
            .collect(Collectors.joining(", "));

    assertTooLarge(
        () -> read("a: " + "{<<: ".repeat(50) + "{" + keys + "}".repeat(51)), "keys with <<");
  }

  @Test
  void onlyJsonMayComeOnOneLongLine() {
    String note = "a".repeat(256 << 10);
    assertTooLarge(() -> read("note: " + note), "A line of YAML is longer than 256 KiB");
    String json =
        "{'apiVersion': 'v1', 'kind': 'Namespace', 'metadata': {'name': 'a', 'annotations': {'a': '#'}}}";
    assertThat(read(json.replace('\'', '"').replace("#", note)))
        .isEqualTo(new Namespace("a", Map.of()));
  }

  @Test
  void aHugeJsonNumberIsNeverConverted() {
    assertTooLarge(() -> read("{\"a\": " + "9".repeat(100_000) + "}"), "too long to read");
  }

  @Test
  void anAnswerListsAHundredErrorsAndCountsTheRest() {
    ManifestException refusal = refusal(() -> read(node(joined(250, "a#: 1"))));
    assertThat(refusal.errors()).hasSize(100);
    assertThat(refusal).hasMessageEndingWith("(250 errors in all; only the first 100 are listed)");
  }

  @Test
  void anErrorRepeatsOnlyTheStartOfALongValue() {
    assertOneError(
        () -> metadata("name: " + "A".repeat(10_000)),
        "metadata.name",
        "\"" + "A".repeat(80) + "...\" must be");
  }

  /** Anchored values, in each of which {@code *} stands for the one before. */
  private static String chain(String first, String next, int length) {
    StringBuilder yaml = new StringBuilder("- &a0 " + first + "\n");
    for (int i = 1; i <= length; i++) {
      yaml.append("- &a" + i + " " + next.replace("*", "*a" + (i - 1)) + "\n");
    }
    return yaml.toString();
  }

  private static void assertTooLarge(Runnable reading, String message) {
    ManifestException refusal = refusal(reading);
    assertThat(refusal).hasMessageContaining(message);
    assertThat(refusal.fault()).isEqualTo(Fault.TOO_LARGE);
  }
}
