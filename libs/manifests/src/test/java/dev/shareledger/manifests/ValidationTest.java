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

import java.util.List;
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

  @Test
  void alternativesAreRefusedInAFlatRequestToo() {
    assertOneError(
        () -> readClaim(claimWithRequest("v1beta1", "firstAvailable: [{name: a}]")),
        "spec.devices.requests[0].firstAvailable",
        "firstAvailable is not supported");
  }

  @Test
  void aNamespaceIsNamedByALabel() {
    assertOneError(
        () -> read("{apiVersion: v1, kind: Namespace, metadata: {name: a.b}}"),
        "metadata.name",
        "\"a.b\" must be a DNS label");
  }

  @Test
  void aClusterIsAnAuthorityWithoutSettings() {
    List.of("", "{}", "mode: authority\nsettings: {}").forEach(ValidationTest::readCluster);
    assertOneError(() -> readCluster("mode: mirror"), "mode", "\"mirror\" is not supported");
    assertOneError(() -> readCluster("settings: {a: 1}"), "settings.a", "unknown setting \"a\"");
    assertOneError(() -> readCluster("name: a"), "name", "unknown field \"name\"");
    assertOneError(() -> readCluster("authority"), "body", "must be an object");
    assertOneError(() -> readCluster("{} {}"), "body", "must hold at most one document, not 2");
  }

  private static void readCluster(String body) {
    READER.readCluster(bytes(body));
  }
}
