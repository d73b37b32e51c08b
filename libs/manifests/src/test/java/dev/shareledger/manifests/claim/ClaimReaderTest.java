package dev.shareledger.manifests.claim;

import static dev.shareledger.manifests.Bodies.allocatedClaim;
import static dev.shareledger.manifests.Bodies.applyClaim;
import static dev.shareledger.manifests.Bodies.assertOneError;
import static dev.shareledger.manifests.Bodies.claim;
import static dev.shareledger.manifests.Bodies.claimWithDevices;
import static dev.shareledger.manifests.Bodies.claimWithRequest;
import static dev.shareledger.manifests.Bodies.readClaim;
import static dev.shareledger.manifests.Bodies.readClaims;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.device.Toleration;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.Constraint;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.manifests.Bodies;
import dev.shareledger.manifests.ClaimBody;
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
  void aListOfOneCountsAsSeveral() {
    ClaimDraft a = readClaim(claim(""));
    ClaimDraft b = readClaim(claim("metadata: {name: b}"));
    assertThat(readClaims(claim(""))).isEqualTo(new ClaimBody(List.of(a), false));
    assertThat(readClaims("{kind: List, items: [" + claim("") + "]}"))
        .isEqualTo(new ClaimBody(List.of(a), true));
    assertThat(readClaims(claim("") + "\n---\n" + claim("metadata: {name: b}")))
        .isEqualTo(new ClaimBody(List.of(a, b), true));
  }

  @Test
  void aBodyHoldsClaimsOfDifferentNames() {
    assertOneError(() -> readClaims(""), "body", "holds no object");
    assertOneError(
        () -> readClaims(claim("") + "\n---\n" + claim("")),
        "metadata.name",
        "\"a\" is the name of an earlier claim");
    assertOneError(() -> readClaim("[" + claim("") + "]"), "body", "must be an object, not a list");
  }

  @Test
  void aTemplateStandsForAClaimWithItsInnerLabels() {
    String fields =
        "metadata: {name: t, uid: u, labels: {a: outer}},"
            + " spec: {metadata: {labels: {a: inner}, creationTimestamp: null}, spec: {}}";
    assertThat(readClaim(Bodies.template(fields)))
        .isEqualTo(
            new ClaimDraft(
                "ml",
                "t-" + SUFFIX,
                null,
                Map.of("a", "inner"),
                new ClaimSpec(List.of(), List.of())));
  }

  @Test
  void aPrioritizedListIsTheSameInTheFlatVersion() {
    String choices =
        "firstAvailable: [{name: big, deviceClassName: c, allocationMode: All},"
            + " {name: small, deviceClassName: d, count: 2, tolerations: [{key: k}]}]";
    List<Toleration> tolerations = List.of(new Toleration("k", false, null, null, null));
    assertThat(
            List.of(
                claimWithDevices("requests: [{name: gpu, " + choices + "}]"),
                claimWithRequest("v1beta1", "deviceClassName: '', count: 0, " + choices)))
        .allSatisfy(
            body ->
                assertThat(readClaim(body).spec().requests())
                    .containsExactly(
                        new DeviceRequest(
                            "gpu/big", "c", List.of(), 1, Map.of(), true, false, List.of()),
                        new DeviceRequest(
                            "gpu/small", "d", List.of(), 2, Map.of(), false, false, tolerations)));
  }

  @Test
  void parametersAreKeptAsJsonWithTheirKeysInOrder() {
    String parameters = "{z: [yes, 'no', ~, 0x10, +1, .5, 5., 1e3, 10e399], a: {y: é, b: 0.10}}";
    ClaimDraft claim =
        readClaim(
            claimWithDevices("config: [{opaque: {driver: d.io, parameters: " + parameters + "}}]"));
    assertThat(claim.spec().config().get(0).opaque().parameters())
        .isEqualTo(
            "{'a':{'b':0.1,'y':'é'},'z':[true,'no',null,16,1,0.5,5,1000,1E+400]}"
                .replace('\'', '"'));
  }

  @Test
  void anAllocationReachesOneNodeOnlyIfItsSelectorNamesJustThat() {
    String name = "matchFields: [{key: metadata.name, operator: In, values: [n1]}]";
    assertThat(reachOf(name)).isEqualTo(Reach.of("n1"));
    assertThat(reachOf(name.replace("In", "NotIn")).nodeName()).isNull();
    assertThat(reachOf(name + ", matchExpressions: [{key: a, operator: Exists}]").nodeName())
        .isNull();
    assertThat(applyClaim(allocatedClaim("devices: {results: [{$R}]}")).allocation().reach())
        .isEqualTo(Reach.ALL);
    assertThat(applyClaim(claim("status: {}")).allocation()).isNull();
  }

  private static Reach reachOf(String term) {
    String allocation = "nodeSelector: {nodeSelectorTerms: [{" + term + "}]}";
    return applyClaim(allocatedClaim(allocation)).allocation().reach();
  }

  @Test
  void aNameWinsOverAPrefix() {
    assertThat(readClaim(claim("metadata: {name: no, generateName: job-}")).name()).isEqualTo("no");
    assertThat(readClaim(claim("metadata: {name: '', generateName: n}")).name())
        .isEqualTo("n" + SUFFIX);
  }

  @Test
  void aPrefixAloneCannotBeApplied() {
    assertOneError(
        () -> applyClaim(claim("metadata: {generateName: job-}")),
        "metadata.name",
        "is required to apply a claim; generateName works only");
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
