package dev.shareledger.e2e.reports;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.expect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * One card that is offered whole and as two halves, and a NIC for all nodes, at the command line.
 */
class PartitionsIT {
  private static final String PARTS =
      """
      ---
      {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: parts}, spec: {driver: gpu.example.com,
        nodeName: node-a, pool: {name: card, generation: 1, resourceSliceCount: 2}, devices: [
          {name: left, capacity: &half {memory: {value: 20Gi}}, consumesCounters: [{counterSet: card, counters: *half}]},
          {name: right, capacity: *half, consumesCounters: [{counterSet: card, counters: *half}]},
          {name: whole, capacity: &all {memory: {value: 40Gi}}, consumesCounters: [{counterSet: card, counters: *all}]}]}}
      ---
      {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: nics}, spec: {driver: nic.example.com,
        allNodes: true, pool: {name: fabric, generation: 1, resourceSliceCount: 1}, devices: [{name: nic-0}]}}
      """;
  private static final String COUNTERS =
      """
      ---
      {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: counters}, spec: {driver: gpu.example.com,
        nodeName: node-a, pool: {name: card, generation: 1, resourceSliceCount: 2},
        sharedCounters: [{name: card, counters: {memory: {value: %s}}}]}}
      """;
  private static final String RULE =
      """
      {apiVersion: resource.k8s.io/v1alpha3, kind: DeviceTaintRule, metadata: {name: hot},
        spec: {deviceSelector: {pool: card, device: right}, taint: {key: hot, value: "90", effect: NoSchedule}}}
      """;

  private final Cli cli;
  private final Cluster cluster;
  private final long start;

  PartitionsIT(@TempDir Path home) {
    cli = new Cli(home);
    cluster = cli.cluster();
    start =
        expect(
                200,
                cluster.apply(
                    Manifests.GPU_CLASS
                        + Manifests.node("node-a")
                        + COUNTERS.formatted("40Gi")
                        + PARTS))
            .position();
    expect(201, cluster.allocate("ml", Manifests.claim("a", "1Gi")));
  }

  @Test
  void partitionsThatOverlapAreCountedAsTheCardThatTheyAre() {
    assertThat(cli.rows("capacity --group-by node"))
        .containsExactly(
            "NODE DEVICES SHARES CAPACITY TOTAL OVERLAP ALLOCATED FREE LARGEST STRANDED",
            "node-a 3 1 memory 40Gi 40Gi 20Gi 20Gi 20Gi 0",
            "- 1 0 - - - - - - -");
    assertThat(cluster.audit("/capacity?device=whole").get(0).toString())
        .contains(
            "\"obstacle\":\"counter\",\"counters\":{\"card/memory\":{\"takes\":\"40Gi\",\"total\":\"40Gi\",\"free\":\"20Gi\"}}");
  }

  @Test
  void aReserveAndATaintAreShownFromWhenTheyAreApplied() {
    expect(
        200,
        cluster.apply(
            RULE
                + Manifests.GPU_CLASS.replace(
                    "{name: gpu}",
                    "{name: gpu, annotations: {shareledger.dev/reserve: memory=1Gi}}")));

    assertThat(cli.rows("capacity"))
        .containsExactly(
            "NODE DEVICE SHAREABLE SHARES TAINTS CAPACITY TOTAL RESERVED ALLOCATED FREE LARGEST STRANDED",
            "node-a left false 1 - memory 20Gi 1Gi 20Gi 0 0 0",
            "node-a right false 0 hot=90:NoSchedule memory 20Gi 1Gi 0 19Gi 0 19Gi",
            "node-a whole false 0 - memory 40Gi 1Gi 0 0 0 0",
            "<all> nic-0 false 0 - - - - - - - -");
    assertThat(cli.rows("capacity --no-headers --device right --at-position " + start))
        .containsExactly("node-a right false 0 memory 20Gi 0 20Gi 20Gi 0");
  }

  @Test
  void aCounterThatShrinksIsAFindingAndAChange() {
    expect(200, cluster.apply(RULE + COUNTERS.formatted("15Gi")));

    assertThat(cli.rows("findings --no-headers --node node-a"))
        .singleElement()
        .asString()
        .startsWith("CounterOvercommit")
        .endsWith(
            "resourceslice.applied admin Pool card has 15Gi of counter card/memory, but 20Gi is granted: 5Gi too much.");
    assertThat(cli.rows("diff --no-headers --from-position " + (start + 1)))
        .containsExactly(
            "Changed node-a - - counterset/gpu.example.com/card/card memory=40Gi -> memory=15Gi",
            "Added - - - devicetaintrule/hot hot=90:NoSchedule on pool=card,device=right");
    expect(200, cluster.release("ml", "a"));
    assertThat(cluster.audit("/findings")).isEmpty();
  }

  @Test
  void aWaitIsToldFromItsStartToItsGrantAndItsEarmarkIsNotOnOffer() {
    expect(200, cluster.send("PUT", "", "{\"settings\": {\"queueOvertakes\": \"0\"}}"));
    long queued = cluster.position() + 1;
    expect(
        202,
        cluster.send(
            "POST",
            "/namespaces/web/claims?queue=true&priority=3",
            Manifests.claim("big", "30Gi")));
    assertThat(column(cluster.audit("/capacity?device=right"), "/obstacle"))
        .containsExactly("earmark");
    expect(200, cluster.release("ml", "a"));

    assertThat(cli.rows("history --no-headers --claim big --device whole"))
        .map(line -> line.split(" ", 3)[2])
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .startsWith("claim.queued admin web/big at priority 3: ")
                    .endsWith("(NoFit)"),
            line ->
                assertThat(line)
                    .isEqualTo("claim.earmarked system:shareledger web/big on node-a: whole whole"),
            line ->
                assertThat(line)
                    .startsWith("share.allocated system:shareledger web/big on node-a: whole whole")
                    .endsWith("(queued at " + queued + ")"));
    expect(200, cluster.release("web", "big"));
    assertThat(cluster.audit("/capacity")).noneMatch(device -> device.has("obstacle"));
  }
}
