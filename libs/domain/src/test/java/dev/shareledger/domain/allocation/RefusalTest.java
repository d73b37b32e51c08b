package dev.shareledger.domain.allocation;

import static dev.shareledger.domain.fixture.Fleet.GPU;
import static dev.shareledger.domain.fixture.Fleet.amount;
import static dev.shareledger.domain.fixture.Fleet.amounts;
import static dev.shareledger.domain.fixture.Fleet.claim;
import static dev.shareledger.domain.fixture.Fleet.constrained;
import static dev.shareledger.domain.fixture.Fleet.cordoned;
import static dev.shareledger.domain.fixture.Fleet.devices;
import static dev.shareledger.domain.fixture.Fleet.exclusive;
import static dev.shareledger.domain.fixture.Fleet.gpu;
import static dev.shareledger.domain.fixture.Fleet.gpus;
import static dev.shareledger.domain.fixture.Fleet.match;
import static dev.shareledger.domain.fixture.Fleet.node;
import static dev.shareledger.domain.fixture.Fleet.range;
import static dev.shareledger.domain.fixture.Fleet.request;
import static dev.shareledger.domain.fixture.Fleet.shareable;
import static dev.shareledger.domain.fixture.Fleet.where;
import static dev.shareledger.domain.fixture.Fleet.with;
import static dev.shareledger.domain.fixture.TestCluster.draft;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.event.ClaimRefused;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.refusal.NearMiss;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.RequestReport;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.refusal.Shortfall;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RefusalTest {
  private final TestCluster cluster = new TestCluster();

  private void publish(Device... devices) {
    cluster.apply(node("a"), gpus("a", devices));
  }

  @Test
  void namesTheRequestTheRuleAndTheNearestShortfallAndIsRecorded() {
    publish(
        shareable("gpu-0", "memory=5Gi"),
        shareable("gpu-1", "40Gi", range("5Gi", "5Gi", "5Gi", null)));
    cluster.granted(claim(gpu("memory=30Gi")));
    ClaimSpec spec = claim(gpu("memory=12Gi"));

    Refusal refusal = cluster.refused(spec);

    assertThat(refusal)
        .isEqualTo(
            new Refusal(
                    Reason.NO_FIT,
                    "Request \"gpu\" needs 1 device of class \"gpu\" and found 0: 2 with too little left. The nearest is gpu-1 on a, with 10Gi of memory left where 15Gi is needed: 5Gi short.",
                    "gpu",
                    Rule.CAPACITY,
                    null,
                    1L,
                    0L,
                    Map.of("capacity", 2L),
                    new Shortfall(
                        "a",
                        GPU,
                        "a",
                        "gpu-1",
                        "memory",
                        amount("12Gi"),
                        amount("15Gi"),
                        amount("10Gi"),
                        amount("5Gi")))
                .reworded(Reason.NO_FIT, "", refusal.requests()));
    assertThat(cluster.lastEvent())
        .isEqualTo(new ClaimRefused(draft("ml", "claim-1", spec), null, refusal));
  }

  @Test
  void listsTheNearestMissesWithTheirHoldersAndTheLargestValidSize() {
    publish(devices(5, i -> shareable("gpu-" + i, "40Gi", range("4Gi", "4Gi", "4Gi", null))));
    cluster.apply(
        new DeviceClass("gpu", Map.of(), List.of(), null, List.of(), null, amounts("memory=1Gi")));
    List<Long> holders =
        Stream.of(36, 28, 24, 32, 28)
            .map(gib -> cluster.granted(claim(gpu("memory=" + gib + "Gi"))).version())
            .toList();

    RequestReport report = cluster.refused(claim(gpu("memory=18Gi"))).requests().get(0);

    assertThat(report.nearest())
        .extracting(miss -> miss.device() + " " + miss.shortBy() + " " + miss.heldBy())
        .containsExactly(
            "gpu-2 5Gi [" + holders.get(2) + "]",
            "gpu-1 9Gi [" + holders.get(1) + "]",
            "gpu-4 9Gi [" + holders.get(4) + "]");
    assertThat(report.largest())
        .isEqualTo(new RequestReport.Largest(0, null, amounts("memory=12Gi"), "a"));
  }

  @Test
  void offersBothFewerDevicesAndLessOfEach() {
    publish(
        shareable("gpu-0", "memory=40Gi"),
        shareable("gpu-1", "memory=10Gi"),
        shareable("gpu-2", "memory=30Gi"));

    assertThat(
            cluster
                .refused(claim(request("gpu", "gpu", 3, "memory=20Gi")))
                .requests()
                .get(0)
                .largest())
        .isEqualTo(new RequestReport.Largest(2, "a", amounts("memory=10Gi"), "a"));
  }

  @Test
  void staysSmallHoweverManyDevicesAndHoldersThereAre() {
    List<InventoryObject> fleet = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      fleet.addAll(
          List.of(
              node("n" + i),
              gpus(
                  "n" + i,
                  devices(
                      8,
                      gpu -> shareable("gpu-" + gpu, "memory=" + (gpu == 0 ? 80 : 40) + "Gi")))));
    }
    cluster.apply(fleet.subList(0, 2).toArray(InventoryObject[]::new));
    IntStream.range(0, 10).forEach(i -> cluster.granted(claim(gpu("memory=1"))));
    assertThat(cluster.refused(claim(gpu("memory=90Gi"))).requests().get(0).nearest().get(0))
        .extracting(NearMiss::holders, miss -> miss.heldBy().size())
        .containsExactly(10, 3);
    cluster.apply(fleet.toArray(InventoryObject[]::new));

    RequestReport report = cluster.refused(claim(gpu("memory=90Gi"))).requests().get(0);

    assertThat(report.rejected()).isEqualTo(Map.of("capacity", 2_400L));
    assertThat(report.nearest()).hasSize(3);
  }

  @Test
  void givesEveryCause() {
    publish(with(exclusive("held"), "model=a"), with(exclusive("other"), "model=b"));
    cluster.apply(cordoned("b"), gpus("b", with(exclusive("cordoned"), "model=a")));
    cluster.granted(claim(gpu()));

    assertThat(cluster.refused(claim(where(gpu(), "model=a"))).message())
        .endsWith("found 0: 1 not selected, 1 on a cordoned or unregistered node, 1 held.");
  }

  @Test
  void saysHowFarARequestIsAboveThePolicy() {
    publish(shareable("gpu-0", "40Gi", range("5Gi", "5Gi", "5Gi", "20Gi")));

    Refusal refusal = cluster.refused(claim(gpu("memory=21Gi")));

    assertThat(refusal.rule()).isEqualTo(Rule.POLICY);
    assertThat(refusal.message()).endsWith("allows at most 20Gi of memory: 21Gi is 1Gi too much.");
  }

  @Test
  void countsWhatTheClaimsOwnEarlierRequestsTake() {
    publish(shareable("gpu-0", "memory=40Gi"));

    Refusal refusal =
        cluster.refused(claim(gpu("memory=30Gi"), request("second", "gpu", 1, "memory=30Gi")));

    assertThat(refusal.request()).isEqualTo("second");
    assertThat(refusal.nearest().shortBy()).isEqualTo(amount("20Gi"));
  }

  @Test
  void tellsTheClaimsOwnEarlierRequestsFromOtherHolders() {
    publish(exclusive("gpu-0"), exclusive("gpu-1"));
    DeviceRequest second = request("second", "gpu", 1);
    assertThat(cluster.refused(claim(request("gpu", "gpu", 2), second)).message())
        .endsWith("on node a: 2 held (by an earlier request).");

    cluster.granted(claim(gpu()));
    Refusal refusal = cluster.refused(claim(gpu(), second));

    assertThat(refusal.message()).endsWith("on node a: 2 held (1 by an earlier request).");
    assertThat(refusal.requests().get(1).nearest())
        .extracting(NearMiss::detail)
        .containsExactly(null, "by an earlier request");
  }

  @Test
  void tooFewDevicesAreCountedOnTheNodeThatComesNearest() {
    publish(exclusive("gpu-0"));
    cluster.apply(node("b"), gpus("b", exclusive("gpu-0"), exclusive("gpu-1")));

    RequestReport report =
        new RequestReport(
            "gpu",
            "gpu",
            3L,
            3,
            Map.of(),
            List.of(),
            new RequestReport.Largest(2, "b", Map.of(), null));
    assertThat(cluster.refused(claim(request("gpu", "gpu", 3))))
        .isEqualTo(
            new Refusal(
                Reason.NO_FIT,
                "Request \"gpu\" needs 3 devices of class \"gpu\" and found 2 on node b: there are no others.",
                "gpu",
                Rule.COUNT,
                "b",
                3L,
                2L,
                Map.of(),
                null,
                List.of(report),
                null));
  }

  @Test
  void namesTheConstraint() {
    publish(with(exclusive("gpu-0"), "numa=0"), with(exclusive("gpu-1"), "numa=1"));

    assertThat(
            cluster
                .refused(constrained(claim(request("gpu", "gpu", 2)), match(GPU + "/numa")))
                .message())
        .endsWith("1 ruled out by a constraint (matchAttribute gpu.example.com/numa).");
  }

  @Test
  void namesAMissingClass() {
    assertThat(cluster.refused(claim(gpu(), request("fast", "fpga", 1))))
        .isEqualTo(
            Refusal.of(
                Reason.DEVICE_CLASS_NOT_FOUND,
                "Request \"fast\" names device class \"fpga\", which has not been applied.",
                "fast",
                Rule.CLASS));
  }

  @ParameterizedTest
  @ValueSource(longs = {32, Long.MAX_VALUE})
  void aClaimHoldsAtMost32Devices(long count) {
    publish(devices(40, i -> exclusive("gpu-" + i)));

    assertThat(cluster.refused(claim(gpu(), request("rest", "gpu", count))))
        .extracting(Refusal::request, Refusal::rule, Refusal::wanted, Refusal::found)
        .containsExactly("rest", Rule.LIMIT, count, 31L);
    assertThat(cluster.devicesFor(claim(gpu(), request("rest", "gpu", 31)))).hasSize(32);
  }
}
