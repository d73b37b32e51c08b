package dev.shareledger.manifests.claim;

import static dev.shareledger.manifests.Bodies.assertOneError;
import static dev.shareledger.manifests.Bodies.claim;
import static dev.shareledger.manifests.Bodies.claimWithDevices;
import static dev.shareledger.manifests.Bodies.claimWithRequest;
import static dev.shareledger.manifests.Bodies.readClaim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.Constraint;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.manifests.Names;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClaimReaderTest {
  private static final String SUFFIX = "0123456789abcdef";

  private static ClaimDraft asking(DeviceRequest request, Constraint... constraints) {
    return new ClaimDraft(
        "ml", "a", null, Map.of(), new ClaimSpec(List.of(request), List.of(constraints)));
  }

  private static String nameFrom(String prefix) {
    return readClaim(claim("metadata: {generateName: '" + prefix + "'}")).name();
  }

  @ParameterizedTest
  @ValueSource(strings = {"v1", "v1beta2", "v1beta1"})
  void everyVersionGivesTheSameRequest(String version) {
    String fields =
        "count: 2, selectors: [{cel: {expression: 'true'}}], capacity: {requests: {memory: 1.5Gi}}";
    assertThat(readClaim(claimWithRequest(version, fields)))
        .isEqualTo(
            asking(
                new DeviceRequest(
                    "gpu",
                    "gpus",
                    List.of("true"),
                    2,
                    Map.of("memory", Quantity.parse("1536Mi")))));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "count: 0",
        "allocationMode: ExactCount",
        "adminAccess: false, tolerations: [], capacity: {}"
      })
  void aRequestIsForOneDeviceUnlessItSaysOtherwise(String fields) {
    assertThat(readClaim(claimWithRequest("v1", fields)))
        .isEqualTo(asking(new DeviceRequest("gpu", "gpus", List.of(), 1, Map.of())));
  }

  @Test
  void constraintsKeepTheirOrderAndRequests() {
    String fields =
        "constraints: [{distinctAttribute: a.io/card, requests: [gpu]}, {matchAttribute: a.io/numa}]";
    assertThat(readClaim(claimWithDevices(fields)).spec().constraints())
        .containsExactly(
            new Constraint(Constraint.Type.DISTINCT, "a.io/card", List.of("gpu")),
            new Constraint(Constraint.Type.MATCH, "a.io/numa", List.of()));
  }

  @Test
  void aBodyHoldsExactlyOneClaim() {
    assertOneError(() -> readClaim(""), "kind", "the body must hold one ResourceClaim, not 0");
    assertOneError(
        () -> readClaim(claim("") + "\n---\n" + claim("")),
        "kind",
        "the body must hold one ResourceClaim, not 2");
    assertOneError(() -> readClaim("[" + claim("") + "]"), "body", "must be an object, not a list");
  }

  @Test
  void aNameWinsOverAPrefix() {
    assertThat(readClaim(claim("metadata: {name: no, generateName: job-}")).name()).isEqualTo("no");
    assertThat(readClaim(claim("metadata: {name: '', generateName: n}")).name())
        .isEqualTo("n" + SUFFIX);
  }

  @Test
  void aLongPrefixIsCheckedWholeAndThenCutShort() {
    assertThat(nameFrom("a".repeat(60))).isEqualTo("a".repeat(47) + SUFFIX);
    assertOneError(() -> nameFrom("a".repeat(60) + "_"), "metadata.generateName", "\"aaaa");
  }

  @Test
  void anyValidPrefixGivesAValidNameThatFitsInALabel() {
    long seed = 20;
    Random random = new Random(seed);
    List<String> pieces = List.of("a", "7", "-a", "--0", ".b");
    for (int length = 1; length <= 253; length++) {
      StringBuilder name = new StringBuilder("x");
      while (name.length() < length) {
        name.append(pieces.get(random.nextInt(pieces.size())));
      }
      String prefix = name.substring(0, length);
      assertThat(nameFrom(prefix))
          .as("seed %d, prefix %s", seed, prefix)
          .matches(Names::isDnsSubdomain)
          .isEqualTo(prefix.substring(0, Math.min(length, 63 - SUFFIX.length())) + SUFFIX);
    }
  }
}
