package dev.shareledger.manifests.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.ResourceQuota;
import dev.shareledger.domain.inventory.Sharing;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.quota.QuotaKey;
import dev.shareledger.manifests.Bodies;
import dev.shareledger.manifests.Entry;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuotasTest {
  private static String quota(String spec) {
    return "{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {"
        + spec
        + "}, status: {used: {pods: '1'}}}";
  }

  @Test
  void takesTheRequestsNamespaceAndKeepsKeysOfOtherThings() {
    Entry entry =
        Bodies.READER
            .readObjects(
                Bodies.bytes(
                    quota(
                        "hard: {pods: 10, persistentvolumeclaims: 1, a.deviceclass.shareledger.dev/memory: 1.5Gi}")),
                "ml")
            .get(0);

    assertThat(entry.manifest().object())
        .isEqualTo(
            new ResourceQuota(
                "ml",
                "q",
                Map.of(),
                Map.of(
                    "pods",
                    Quantity.of(10),
                    "persistentvolumeclaims",
                    Quantity.ONE,
                    "a.deviceclass.shareledger.dev/memory",
                    Quantity.parse("1536Mi"))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      count/resourceclaims => 1 => "count/resourceclaims" must be count/resourceclaims.resource.k8s.io,
      a.deviceclass.resource.k8s.io/device => 1 => "a.deviceclass.resource.k8s.io/device" must be count/
      requests.a.deviceclass.shareledger.io/memory => 1 => "requests.a.deviceclass.shareledger.io/memory" must be count/
      A.deviceclass.resource.k8s.io/devices => 1 => "A" must be a DNS subdomain
      a.deviceclass.shareledger.dev/a-b => 1 => "a-b" must be
      a.deviceclass.resource.k8s.io/devices => 1.5 => 1.5 must be a whole number
      a.deviceclass.shareledger.dev/memory => -1 => -1 must not be negative
      """)
  void refusesAKeyThatWouldLimitNothingByMistake(String key, String amount, String detail) {
    Bodies.assertOneError(
        () -> Bodies.read(quota("hard: {" + key + ": " + amount + "}")),
        "spec.hard[" + key + "]",
        detail);
  }

  @Test
  void refusesScopesOnAKeyForClaims() {
    Bodies.assertOneError(
        () -> Bodies.read(quota("scopes: [BestEffort], hard: {" + QuotaKey.CLAIMS + ": 1}")),
        "spec.hard[" + QuotaKey.CLAIMS + "]",
        "counts claims, which no scope matches");
  }

  @Test
  void refusesASharingLabelThatIsNeitherOnNorOff() {
    Bodies.assertOneError(
        () ->
            Bodies.read(
                "{apiVersion: v1, kind: Namespace, metadata: {name: ml, labels: {shareledger.dev/sharing: 'true'}}}"),
        "metadata.labels[shareledger.dev/sharing]",
        "\"true\" must be on or off");
  }

  @Test
  void readsABareOnOrOffAsText() {
    assertThat(
            ((DeviceClass) Bodies.read(Bodies.annotatedClass("shareledger.dev/sharing: off")))
                .policy()
                .sharing())
        .isEqualTo(Sharing.OFF);
    assertThat(Bodies.READER.readCluster(Bodies.bytes("settings: {sharing: on, massLoss: 5%}")))
        .isEqualTo(Map.of("sharing", "on", "massLoss", "5%"));
  }
}
