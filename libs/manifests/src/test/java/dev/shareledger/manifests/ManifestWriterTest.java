package dev.shareledger.manifests;

import static dev.shareledger.manifests.Bodies.claim;
import static dev.shareledger.manifests.Bodies.claimWithRequest;
import static dev.shareledger.manifests.Bodies.read;
import static dev.shareledger.manifests.Bodies.readClaim;
import static dev.shareledger.manifests.Bodies.sliceWithDevice;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Earmark;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.claim.Ticket;
import dev.shareledger.domain.command.ClaimManifest;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.quantity.Quantity;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ManifestWriterTest {
  private static JsonNode tree(String json) {
    return Written.JSON.readTree(json);
  }

  @Test
  void anObjectReadsBackAsItWasWritten() {
    for (long seed = 0; seed < 500; seed++) {
      InventoryObject object = new RandomObjects(seed).inventoryObject();
      String json = Written.of(object);
      assertThat(read(json)).as("seed %d", seed).isEqualTo(object);
      assertThat(read("---\n" + json)).as("seed %d, as YAML", seed).isEqualTo(object);
    }
  }

  @Test
  void aClaimReadsBackAsItWasWritten() {
    for (long seed = 0; seed < 300; seed++) {
      ClaimDraft draft = new RandomObjects(seed).claimDraft();
      assertThat(readClaim(Written.withoutStatus(draft))).as("seed %d", seed).isEqualTo(draft);
    }
  }

  @Test
  void anAllocationReadsBackAsItWasWritten() {
    for (long seed = 0; seed < 300; seed++) {
      RandomObjects objects = new RandomObjects(seed);
      ClaimDraft draft = objects.claimDraft();
      ClaimManifest.Allocation allocation = objects.allocation(draft.spec());
      assertThat(Bodies.applyClaim(Written.of(draft, allocation)))
          .as("seed %d", seed)
          .isEqualTo(new ClaimManifest(draft, allocation, "document 1 (ResourceClaim/job)"));
    }
  }

  @Test
  void aResultRepeatsTheTolerationsOfItsRequest() {
    ClaimManifest claim =
        Bodies.applyClaim(
            Bodies.allocatedClaim("devices: {results: [{$R}, {$R, request: nic/fast}]}")
                .replace("name: fast,", "name: fast, tolerations: [{key: hot}],"));
    JsonNode status = tree(Written.of(claim.claim(), claim.allocation())).get("status");
    assertThat(status.at("/allocation/devices/results").values())
        .extracting(result -> result.path("tolerations").toString())
        .containsExactly("", "[{\"key\":\"hot\",\"operator\":\"Equal\"}]");
    assertThat(status.at("/ledger/basis").asString()).isEqualTo("adopted");
  }

  @Test
  void aWaitingClaimShowsItsTicketAndReadsBackWithoutIt() {
    ClaimDraft draft = new RandomObjects(1).claimDraft();
    Earmark.Part part = new Earmark.Part("d.io", "p", "gpu-0", true, Map.of("m", Quantity.ONE));
    Instant later = Written.NOON.plusSeconds(60);
    Ticket ticket =
        new Ticket(5, 7, Written.NOON, later, "n1", 4, new Earmark("n1", List.of(part), later, 0));
    String expected =
        """
        {"ledger": {"state": "Waiting", "shares": [], "priority": 5, "pinnedNode": "n1", "ahead": 2,
           "since": "2026-03-01T12:00:00.750Z", "expiresAt": "2026-03-01T12:01:00.750Z",
           "earmark": {"node": "n1", "until": "2026-03-01T12:01:00.750Z", "devices": [
             {"driver": "d.io", "pool": "p", "device": "gpu-0", "shared": true,
              "amounts": {"m": "1"}}]}}}
        """;
    assertThat(tree(pending(draft, ticket)).get("status")).isEqualTo(tree(expected));
    assertThat(tree(pending(draft, null)).at("/status/ledger/state").asString())
        .isEqualTo("Pending");
    assertThat(readClaim(pending(draft, ticket))).isEqualTo(draft);
  }

  private static String pending(ClaimDraft draft, Ticket ticket) {
    PendingClaim claim = new PendingClaim(draft, ticket, Written.NOON, 7);
    return Written.by(
        out ->
            ManifestWriter.write(out, claim, false, more -> more.writeNumberProperty("ahead", 2)));
  }

  @Test
  void anOldVersionIsWrittenAsV1WithCanonicalAmounts() {
    String body =
        sliceWithDevice("v1beta1", "attributes: {i: {int: 0x10}}, capacity: {m: {value: 1.5Gi}}");
    String expected =
        """
        {"apiVersion": "resource.k8s.io/v1", "kind": "ResourceSlice",
         "metadata": {"name": "a", "uid": "u-1", "resourceVersion": "7",
                      "creationTimestamp": "2026-03-01T12:00:00Z"},
         "spec": {"driver": "gpu.example.com", "nodeName": "node-a",
                  "pool": {"name": "p", "generation": 0, "resourceSliceCount": 1},
                  "devices": [{"name": "gpu-0", "attributes": {"i": {"int": 16}},
                               "capacity": {"m": {"value": "1536Mi"}}}]}}
        """;
    assertThat(tree(Written.of(read(body)))).isEqualTo(tree(expected));
  }

  @Test
  void everyShareHasAnIdButOnlyASharedResultShowsIt() {
    Map<String, Quantity> asked = Map.of("m", Quantity.parse("7Gi"));
    Map<String, Quantity> granted = Map.of("m", Quantity.parse("10Gi"));
    List<Share> shares =
        List.of(
            new Share("s-1", "gpu", "gpus", "d.io", "p", "gpu-0", null, true, asked, granted, 3, 2),
            new Share(
                "s-2", "gpu", "gpus", "d.io", "p", "gpu-1", null, false, asked, granted, 4, 2));
    String expected =
        """
        {"allocation": {
           "devices": {"results": [
             {"request": "gpu", "driver": "d.io", "pool": "p", "device": "gpu-0",
              "shareID": "s-1", "consumedCapacity": {"m": "10Gi"}},
             {"request": "gpu", "driver": "d.io", "pool": "p", "device": "gpu-1"}]},
           "nodeSelector": {"nodeSelectorTerms": [{"matchFields": [
             {"key": "metadata.name", "operator": "In", "values": ["node-a"]}]}]},
           "allocationTimestamp": "2026-03-01T12:00:00Z"},
         "ledger": {"state": "Allocated", "ready": false, "node": "node-a", "shares": [
           {"id": "s-1", "state": "Allocated", "request": "gpu", "driver": "d.io", "pool": "p",
            "device": "gpu-0", "requested": {"m": "7Gi"}, "granted": {"m": "10Gi"},
            "policyVersion": 3, "enforcement": "advisory", "generation": 1},
           {"id": "s-2", "state": "Allocated", "request": "gpu", "driver": "d.io", "pool": "p",
            "device": "gpu-1", "requested": {"m": "7Gi"}, "granted": {"m": "10Gi"},
            "policyVersion": 4, "enforcement": "advisory", "generation": 1}]}}
        """;
    JsonNode written =
        tree(Written.of(readClaim(claimWithRequest("v1", "count: 2")), "node-a", shares, false));
    assertThat(written.get("status")).isEqualTo(tree(expected));
    assertThat(written.at("/metadata/resourceVersion").asString()).isEqualTo("7");
  }

  @Test
  void aDryRunSaysSoAndHasNoVersion() {
    String expected =
        """
        {"apiVersion": "resource.k8s.io/v1", "kind": "ResourceClaim",
         "metadata": {"name": "a", "namespace": "ml", "uid": "u-1",
                      "creationTimestamp": "2026-03-01T12:00:00Z"},
         "spec": {"devices": {"requests": []}},
         "status": {"allocation": {"devices": {"results": []},
                                   "allocationTimestamp": "2026-03-01T12:00:00Z"},
                    "ledger": {"state": "Allocated", "ready": true, "shares": [], "dryRun": true}}}
        """;
    assertThat(tree(Written.of(readClaim(claim("")), null, List.of(), true)))
        .isEqualTo(tree(expected));
  }
}
