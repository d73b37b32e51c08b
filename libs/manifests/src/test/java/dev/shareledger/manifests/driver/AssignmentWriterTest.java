package dev.shareledger.manifests.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.allocation.DeviceIndex;
import dev.shareledger.domain.claim.AllocatedConfig;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Course;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.cluster.Assignments;
import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.DriverConfig;
import dev.shareledger.domain.node.Watch;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.domain.share.DeviceStatus;
import dev.shareledger.domain.share.Life;
import dev.shareledger.domain.share.Resize;
import dev.shareledger.domain.share.ShareState;
import dev.shareledger.domain.share.ShareTerms;
import dev.shareledger.domain.share.Size;
import dev.shareledger.manifests.ManifestWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class AssignmentWriterTest {
  private static final JsonMapper JSON = JsonMapper.shared();
  private static final Instant TIME = Instant.parse("2026-03-01T12:00:00Z");

  private static final List<AllocatedConfig> CONFIG =
      List.of(
          new AllocatedConfig(false, List.of("accel"), new DriverConfig("d.io", "{\"mode\":1}")),
          new AllocatedConfig(false, List.of(), new DriverConfig("other.io", "{}")));

  private static JsonNode written(Consumer<JsonGenerator> writer) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      writer.accept(out);
    }
    return JSON.readTree(text.toString());
  }

  private static Map<String, Quantity> amounts(String memory) {
    return Map.of("memory", Quantity.parse(memory), "secret", Quantity.ONE);
  }

  /** A share of the second choice, which is growing and has a hidden capacity. */
  private static Claim claim() {
    Share share =
        new Share(
            "s-1",
            "accel/large",
            "gpus",
            "d.io",
            "p",
            "gpu-0",
            null,
            true,
            Map.of(),
            amounts("10Gi"),
            3,
            2,
            false,
            List.of(),
            null,
            new ShareTerms(true, null, null, false, null, List.of("secret")));
    ClaimSpec spec =
        new ClaimSpec(
            Stream.of("accel/small", "accel/large")
                .map(name -> new DeviceRequest(name, "gpus", List.of(), 1, Map.of()))
                .toList(),
            List.of());

    Life life =
        Life.FRESH.edit(
            next -> {
              next.phase = ShareState.ENFORCED;
              next.generation = 2;
              next.limits = amounts("10Gi");
              next.resize =
                  new Resize(
                      new Size(Map.of("memory", Quantity.parse("19Gi")), amounts("20Gi"), 3), TIME);
            });
    DeviceStatus status =
        new DeviceStatus(
            DeviceStatus.Health.HEALTHY,
            null,
            null,
            "{\"a\":1}",
            new DeviceStatus.Network("net1", List.of(), null));
    return new Claim(
        "ml",
        "train",
        "u-1",
        Map.of(),
        spec,
        "node-a",
        List.of(share),
        TIME,
        9,
        null,
        CONFIG,
        false,
        Course.of(7).withShares(Map.of("s-1", life), Map.of("s-1", status)));
  }

  @Test
  void aDriverIsToldTheNewLimitsItsOwnConfigAndTheMetadataFile() {
    Device device =
        new Device(
            "gpu-0", Map.of("model", new Attribute(Attribute.Type.STRING, "X")), Map.of(), true);
    Assignments assignments =
        new Assignments(
            "node-a",
            new Watch("node-a", 40L, Watch.State.LIVE, TIME, 5, false, false),
            List.of(claim()),
            Map.of("s-1", new DeviceIndex.Published(device, 3)),
            List.of("old"),
            List.of(),
            List.of());

    JsonNode written =
        written(
            out -> {
              out.writeStartObject();
              AssignmentWriter.write(out, assignments, "d.io");
              out.writeEndObject();
            });

    assertThat(written)
        .isEqualTo(
            JSON.readTree(
                """
        {"node": "node-a", "state": "Live", "since": "2026-03-01T12:00:00Z", "leaseSeconds": 40, "shares": [
          {"id": "s-1", "state": "Enforced", "action": "Enforce", "generation": 2, "namespace": "ml", "claim": "train", "claimUid": "u-1",
           "request": "accel/large", "driver": "d.io", "pool": "p", "device": "gpu-0", "shared": true, "enforcement": "enforced",
           "limits": {"memory": "20Gi", "secret": "1"}, "previousLimits": {"memory": "10Gi", "secret": "1"},
           "config": [{"source": "FromClaim", "requests": ["accel"], "opaque": {"driver": "d.io", "parameters": {"mode": 1}}}],
           "metadataPath": "/var/run/kubernetes.io/dra-device-attributes/resourceclaims/train/accel/d.io-metadata.json",
           "metadata": {"apiVersion": "metadata.resource.k8s.io/v1alpha1", "kind": "DeviceMetadata",
             "metadata": {"name": "train", "namespace": "ml", "uid": "u-1", "generation": 9},
             "requests": [{"name": "accel/large", "devices": [{"driver": "d.io", "pool": "p", "name": "gpu-0",
               "attributes": {"model": {"string": "X"}}, "networkData": {"interfaceName": "net1"}}]}]}},
          {"id": "old", "state": "Released", "action": "Remove"}],
         "pods": []}
        """));
  }

  @Test
  void theTenantSeesTheResizeAndDeviceStatusWithoutWhatIsHidden() {
    JsonNode status = written(out -> ManifestWriter.write(out, claim(), false)).get("status");

    assertThat(status.toString()).doesNotContain("secret");
    assertThat(status.at("/ledger/shares/0"))
        .isEqualTo(
            JSON.readTree(
                """
        {"id": "s-1", "state": "Enforced", "request": "accel/large", "driver": "d.io", "pool": "p", "device": "gpu-0",
         "requested": {}, "granted": {"memory": "10Gi"}, "policyVersion": 3, "enforcement": "enforced", "generation": 2,
         "limits": {"memory": "10Gi"}, "charged": {"memory": "20Gi"}, "health": "Healthy",
         "resize": {"requested": {"memory": "19Gi"}, "granted": {"memory": "20Gi"}, "until": "2026-03-01T12:00:00Z"}}
        """));
    assertThat(status.get("devices"))
        .isEqualTo(
            JSON.readTree(
                """
        [{"driver": "d.io", "pool": "p", "device": "gpu-0", "shareID": "s-1", "data": {"a": 1}, "networkData": {"interfaceName": "net1"}}]
        """));
  }
}
