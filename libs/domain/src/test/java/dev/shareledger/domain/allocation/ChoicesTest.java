package dev.shareledger.domain.allocation;

import static dev.shareledger.domain.fixture.Fleet.GPU;
import static dev.shareledger.domain.fixture.Fleet.NIC;
import static dev.shareledger.domain.fixture.Fleet.all;
import static dev.shareledger.domain.fixture.Fleet.amount;
import static dev.shareledger.domain.fixture.Fleet.amounts;
import static dev.shareledger.domain.fixture.Fleet.claim;
import static dev.shareledger.domain.fixture.Fleet.devices;
import static dev.shareledger.domain.fixture.Fleet.exclusive;
import static dev.shareledger.domain.fixture.Fleet.gpu;
import static dev.shareledger.domain.fixture.Fleet.gpus;
import static dev.shareledger.domain.fixture.Fleet.node;
import static dev.shareledger.domain.fixture.Fleet.request;
import static dev.shareledger.domain.fixture.Fleet.shareable;
import static dev.shareledger.domain.fixture.Fleet.slice;
import static dev.shareledger.domain.fixture.Fleet.where;
import static dev.shareledger.domain.fixture.Fleet.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.NodeChoice;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.RequestReport;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Requests for all devices, prioritized lists, and the choice among nodes. */
class ChoicesTest {
  private final TestCluster cluster = new TestCluster();

  private void publish(String node, Device... devices) {
    cluster.apply(node(node), gpus(node, devices));
  }

  private static DeviceRequest model(String name, String model) {
    return where(request(name, "gpu", 1), "model=" + model);
  }

  @Test
  void allFailsOnAShareableDeviceWithTooLittleLeftButLeavesOutOneThatIsTooSmall() {
    publish(
        "a",
        shareable("gpu-0", "memory=40Gi"),
        shareable("gpu-1", "memory=40Gi"),
        exclusive("tiny", "memory=1Gi"));
    ClaimSpec everything = claim(all(gpu("memory=20Gi")));
    Claim holder = cluster.granted(claim(gpu("memory=30Gi")));

    assertThat(cluster.refused(everything).message())
        .startsWith("Request \"gpu\" needs all devices of class \"gpu\" and found 1 on node a");
    cluster.release(holder);
    assertThat(cluster.devicesFor(everything)).containsExactly("a/gpu-0", "a/gpu-1");
  }

  @Test
  void allWaitsForEveryPoolThatItsNodeReaches() {
    publish("a", exclusive("gpu-0"));
    cluster.apply(slice("nics", NIC, new ResourceSlice.Pool("a", 1, 2), "a"));

    assertThat(cluster.refused(claim(all(gpu()))))
        .extracting(Refusal::rule, Refusal::node)
        .containsExactly(Rule.POOL, "a");
    publish("b", exclusive("gpu-0"));
    assertThat(cluster.devicesFor(claim(all(gpu())))).containsExactly("b/gpu-0");
  }

  @Test
  void allIsRefusedWhereItMeansMoreThanAClaimHolds() {
    publish("a", devices(33, i -> exclusive("d" + i)));

    assertThat(cluster.refused(claim(all(gpu()))))
        .extracting(Refusal::rule, Refusal::wanted)
        .containsExactly(Rule.LIMIT, 33L);
  }

  @Test
  void aLaterNodeWinsOnlyWithAHigherScore() {
    ClaimSpec spec =
        claim(
            model("x/big", "h100"),
            model("x/small", "l4"),
            model("y/big", "a100"),
            model("y/mid", "l40"),
            model("y/small", "l4"));
    publish("a", with(exclusive("d0"), "model=h100"), with(exclusive("d1"), "model=l4"));
    publish("b", with(exclusive("d0"), "model=l4"), with(exclusive("d1"), "model=a100"));
    publish("c", with(exclusive("d0"), "model=h100"), with(exclusive("d1"), "model=l40"));

    assertThat(List.of(cluster.granted(spec), cluster.granted(spec), cluster.granted(spec)))
        .extracting(claim -> claim.node() + claim.shares().stream().map(Share::request).toList())
        .containsExactly("b[x/small, y/big]", "c[x/big, y/mid]", "a[x/big, y/small]");
    Refusal refusal = cluster.refused(spec);
    assertThat(refusal.message())
        .startsWith("No choice of request \"x\" fits. Request \"x/small\" needs 1 device");
    assertThat(refusal.requests())
        .extracting(RequestReport::request)
        .containsExactly("x/big", "x/small", "y/big", "y/mid", "y/small");
  }

  @Test
  void packingAndSpreadingGoByLoadAndAClassOverridesItsCluster() {
    Stream.of("a", "b", "c").forEach(node -> publish(node, shareable("gpu-0", "memory=40Gi")));
    cluster.allocate(claim(gpu("memory=10Gi")), "a");
    cluster.allocate(claim(gpu("memory=20Gi")), "c");
    cluster.apply(
        new DeviceClass(
            "apart", Map.of(), List.of(), null, List.of(), NodeChoice.SPREAD, Map.of()));
    cluster.configure(Map.of("nodeChoice", "pack"));

    assertThat(
            Stream.of("gpu", "gpu", "gpu", "apart", "apart", "apart")
                .map(name -> cluster.granted(claim(request("r", name, 1, "memory=10Gi"))).node()))
        .containsExactly("c", "c", "a", "b", "b", "a");
  }

  @Test
  void aReserveIsNeverGrantedThroughAnyClass() {
    publish("a", shareable("gpu-0", "memory=40Gi"), exclusive("gpu-1", "memory=40Gi"));
    cluster.apply(
        new DeviceClass(
            "careful", Map.of(), List.of(), null, List.of(), null, amounts(GPU + "/memory=1Gi")));

    assertThat(cluster.refused(claim(gpu("memory=40Gi"))).nearest().available())
        .isEqualTo(amount("39Gi"));
    assertThat(cluster.granted(claim(request("gpu", "gpu", 2))).shares())
        .extracting(Share::granted)
        .containsOnly(amounts("memory=39Gi"));
    assertThat(cluster.refused(claim(gpu("memory=1Gi"))).reason()).isEqualTo(Reason.NO_FIT);

    cluster.delete(Kind.DEVICE_CLASS, "careful");
    assertThat(cluster.devicesFor(claim(gpu("memory=1Gi")))).containsExactly("a/gpu-0");
  }
}
