package dev.shareledger.manifests;

import static dev.shareledger.manifests.Bodies.READER;
import static dev.shareledger.manifests.Bodies.assertOneError;
import static dev.shareledger.manifests.Bodies.bytes;
import static dev.shareledger.manifests.Bodies.claim;
import static dev.shareledger.manifests.Bodies.claimWithDevices;
import static dev.shareledger.manifests.Bodies.claimWithRequest;
import static dev.shareledger.manifests.Bodies.deviceClass;
import static dev.shareledger.manifests.Bodies.node;
import static dev.shareledger.manifests.Bodies.read;
import static dev.shareledger.manifests.Bodies.readClaim;
import static dev.shareledger.manifests.Bodies.slice;
import static dev.shareledger.manifests.Bodies.sliceWithDevice;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** One mistake gives one error, which names the field and the value, in every API version. */
class ValidationTest {
  @ParameterizedTest
  @CsvFileSource(resources = "/invalid/node.txt", delimiterString = "=>", quoteCharacter = '`')
  void ofANode(String fields, String field, String detail) {
    assertOneError(() -> read(node(fields)), field, detail);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/invalid/class.txt", delimiterString = "=>", quoteCharacter = '`')
  void ofADeviceClass(String fields, String field, String detail) {
    assertOneError(() -> read(deviceClass(fields)), "spec" + field, detail);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/invalid/slice.txt", delimiterString = "=>", quoteCharacter = '`')
  void ofASlice(String fields, String field, String detail) {
    assertOneError(() -> read(slice("v1", fields)), "spec" + field, detail);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/invalid/device.txt", delimiterString = "=>", quoteCharacter = '`')
  void ofADevice(String fields, String field, String detail) {
    String device = "spec.devices[0]";
    assertOneError(() -> read(sliceWithDevice("v1", fields)), device + field, detail);
    assertOneError(() -> read(sliceWithDevice("v1beta2", fields)), device + field, detail);
    assertOneError(
        () -> read(sliceWithDevice("v1beta1", fields)), device + ".basic" + field, detail);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/invalid/policy.txt", delimiterString = "=>", quoteCharacter = '`')
  void ofARequestPolicy(String fields, String field, String detail) {
    String device =
        "allowMultipleAllocations: true, capacity: {m: {value: 40Gi, requestPolicy: {%s}}}";
    assertOneError(
        () -> read(sliceWithDevice("v1", device.replace("%s", fields))),
        "spec.devices[0].capacity[m].requestPolicy" + field,
        detail);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/invalid/claim.txt", delimiterString = "=>", quoteCharacter = '`')
  void ofAClaim(String fields, String field, String detail) {
    assertOneError(() -> readClaim(claim(fields)), field, detail);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/invalid/requests.txt", delimiterString = "=>", quoteCharacter = '`')
  void ofRequestsAndConstraints(String fields, String field, String detail) {
    assertOneError(() -> readClaim(claimWithDevices(fields)), "spec.devices" + field, detail);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/invalid/request.txt", delimiterString = "=>", quoteCharacter = '`')
  void ofARequest(String fields, String field, String detail) {
    String request = "spec.devices.requests[0]";
    assertOneError(
        () -> readClaim(claimWithRequest("v1", fields)), request + ".exactly" + field, detail);
    assertOneError(() -> readClaim(claimWithRequest("v1beta1", fields)), request + field, detail);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/invalid/term.txt", delimiterString = "=>", quoteCharacter = '`')
  void ofANodeSelector(String fields, String field, String detail) {
    assertOneError(
        () -> read(Bodies.sliceWithTerm(fields)),
        "spec.nodeSelector.nodeSelectorTerms[0]" + field,
        detail);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/invalid/rule.txt", delimiterString = "=>", quoteCharacter = '`')
  void ofATaintRule(String fields, String field, String detail) {
    assertOneError(() -> read(Bodies.taintRule("v1", fields)), "spec" + field, detail);
  }

  @ParameterizedTest
  @CsvFileSource(
      resources = "/invalid/annotations.txt",
      delimiterString = "=>",
      quoteCharacter = '`')
  void ofAClassSetting(String key, String value, String detail) {
    assertOneError(
        () -> read(Bodies.annotatedClass(key + ": '" + value + "'")),
        "metadata.annotations[" + key + "]",
        detail);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/invalid/template.txt", delimiterString = "=>", quoteCharacter = '`')
  void ofATemplate(String fields, String field, String detail) {
    assertOneError(() -> read(Bodies.template(fields)), field, detail);
    assertOneError(() -> readClaim(Bodies.template(fields)), field, detail);
  }

  @ParameterizedTest
  @CsvFileSource(
      resources = "/invalid/allocation.txt",
      delimiterString = "=>",
      quoteCharacter = '`')
  void ofAnAllocationToAdopt(String fields, String field, String detail) {
    assertOneError(() -> read(Bodies.allocatedClaim(fields)), "status.allocation" + field, detail);
  }

  @Test
  void aFlatRequestWithAlternativesAsksForNothingItself() {
    assertOneError(
        () ->
            readClaim(
                claimWithRequest("v1beta1", "firstAvailable: [{name: a, deviceClassName: c}]")),
        "spec.devices.requests[0].deviceClassName",
        "\"gpus\" must be left out of a request with firstAvailable");
  }

  @Test
  void aNamespaceIsNamedByALabel() {
    assertOneError(
        () -> read("{apiVersion: v1, kind: Namespace, metadata: {name: a.b}}"),
        "metadata.name",
        "\"a.b\" must be a DNS label");
  }

  @Test
  void aClusterIsAnAuthorityWithKnownSettings() {
    assertThat(List.of("", "{}", "mode: authority")).allMatch(body -> readCluster(body) == null);
    assertThat(readCluster("settings: {}")).isEmpty();
    assertThat(readCluster("settings: {nodeChoice: pack, queueOvertakes: 2}"))
        .isEqualTo(Map.of("nodeChoice", "pack", "queueOvertakes", "2"));
    assertOneError(
        () -> readCluster("settings: {queueOvertakes: -1}"),
        "settings.queueOvertakes",
        "\"queueOvertakes=-1\" must be a whole number");
    assertOneError(() -> readCluster("mode: oracle"), "mode", "\"oracle\"");
    assertOneError(() -> readCluster("settings: {a: 1}"), "settings.a", "\"a=1\" is not a setting");
    assertOneError(() -> readCluster("name: a"), "name", "unknown field \"name\"");
    assertOneError(() -> readCluster("authority"), "body", "must be an object");
    assertOneError(() -> readCluster("{} {}"), "body", "must hold at most one document, not 2");
  }

  private static Map<String, String> readCluster(String body) {
    return READER.readCluster(bytes(body));
  }
}
