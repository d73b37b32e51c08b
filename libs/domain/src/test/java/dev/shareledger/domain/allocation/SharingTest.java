package dev.shareledger.domain.allocation;

import static dev.shareledger.domain.fixture.Fleet.GPU;
import static dev.shareledger.domain.fixture.Fleet.amount;
import static dev.shareledger.domain.fixture.Fleet.amounts;
import static dev.shareledger.domain.fixture.Fleet.claim;
import static dev.shareledger.domain.fixture.Fleet.exclusive;
import static dev.shareledger.domain.fixture.Fleet.gpu;
import static dev.shareledger.domain.fixture.Fleet.gpus;
import static dev.shareledger.domain.fixture.Fleet.node;
import static dev.shareledger.domain.fixture.Fleet.range;
import static dev.shareledger.domain.fixture.Fleet.request;
import static dev.shareledger.domain.fixture.Fleet.shareable;
import static dev.shareledger.domain.fixture.Fleet.slice;
import static dev.shareledger.domain.fixture.Fleet.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.refusal.Shortfall;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharingTest {
  private final TestCluster cluster = new TestCluster();

  private void publish(Device... devices) {
    cluster.apply(node("a"), gpus("a", devices));
  }

  @Test
  void aShareRecordsWhatWasAskedWhatWasGrantedAndUnderWhichVersions() {
    publish(with(shareable("gpu-0", "4", range("0.5", "0.5", "0.5", null)), "uuid=GPU-1f"));

    Claim claim = cluster.granted(claim(gpu("memory=1.2")));

    Share share =
        new Share(
            "id-5-0",
            "gpu",
            "gpu",
            GPU,
            "a",
            "gpu-0",
            "GPU-1f",
            true,
            amounts("memory=1.2"),
            amounts("memory=1.5"),
            4,
            1);
    assertThat(claim.shares()).containsExactly(share);
    assertThat(((Charging) cluster.lastEvent()).charges())
        .containsExactly(
            new Charge("share:id-5-0", "capacity:gpu.example.com:a:gpu-0:memory", amount("1.5")));
  }

  @Test
  void sharesFillADeviceToItsLastByteAndThenGoToTheNext() {
    publish(shareable("gpu-0", "memory=40Gi"), shareable("gpu-1", "memory=40Gi"));
    Claim first = cluster.granted(claim(gpu("memory=30Gi")));

    assertThat(cluster.devicesFor(claim(gpu("memory=10Gi")))).containsExactly("a/gpu-0");
    assertThat(cluster.devicesFor(claim(gpu("memory=1")))).containsExactly("a/gpu-1");
    cluster.release(first);
    assertThat(cluster.devicesFor(claim(gpu("memory=30Gi")))).containsExactly("a/gpu-0");
  }

  @Test
  void aCapacityThatIsLeftOutIsTakenWhole() {
    publish(shareable("gpu-0", "memory=40Gi", "cores=100"));

    assertThat(cluster.granted(claim(gpu("memory=1Gi"))).shares().get(0).granted())
        .isEqualTo(amounts("memory=1Gi", "cores=100"));
    assertThat(cluster.refused(claim(gpu("memory=1Gi", "cores=1"))).nearest().capacity())
        .isEqualTo("cores");
  }

  @Test
  void onAnExclusiveDeviceAnAmountOnlyFilters() {
    publish(exclusive("small", "memory=16Gi"), exclusive("large", "memory=80Gi"));

    Share share = cluster.granted(claim(gpu("memory=20Gi"))).shares().get(0);

    assertThat(((Charging) cluster.lastEvent()).charges())
        .containsExactly(
            new Charge(
                "share:" + share.id(), "capacity:gpu.example.com:a:large:memory", amount("80Gi")),
            new Charge("share:" + share.id(), "device:gpu.example.com:a:large", Quantity.ONE));
    assertThat(cluster.refused(claim(gpu("memory=20Gi"))).rejected())
        .isEqualTo(Map.of("held", 1L, "capacity", 1L));
  }

  @Test
  void aShareableDeviceWithoutCapacitiesIsSharedWithoutLimit() {
    publish(shareable("gpu-0"));

    for (int i = 0; i < 40; i++) {
      String id = cluster.granted(claim(gpu())).shares().get(0).id();
      assertThat(((Charging) cluster.lastEvent()).charges())
          .containsExactly(
              new Charge("share:" + id, "shares:gpu.example.com:a:gpu-0", Quantity.ONE));
    }
  }

  @Test
  void aBareNameAndOneInTheDriversDomainAreTheSameCapacity() {
    publish(shareable("gpu-0", "memory=40Gi"));
    cluster.granted(claim(gpu(GPU + "/memory=20Gi", "memory=30Gi")));
    publish(shareable("gpu-0", GPU + "/memory=40Gi"));

    assertThat(cluster.refused(claim(gpu("memory=11Gi"))).nearest().shortBy())
        .isEqualTo(amount("1Gi"));
    assertThat(cluster.refused(claim(gpu("other.example.com/memory=1"))).rule())
        .isEqualTo(Rule.UNKNOWN_CAPACITY);
  }

  @Test
  void amountsPrintAsTheirOwnDeviceWritesThem() {
    publish(exclusive("gpu-0", "memory=1073741824"), exclusive("gpu-1", "memory=1Gi"));

    assertThat(cluster.granted(claim(request("gpu", "gpu", 2))).shares())
        .extracting(share -> share.granted().get("memory").toString())
        .containsExactly("1073741824", "1Gi");
  }

  @Test
  void aChangedPolicyAffectsNewClaimsOnly() {
    publish(shareable("gpu-0", "20Gi", range("5Gi", "5Gi", "5Gi", null)));
    Claim old = cluster.granted(claim(gpu("memory=1Gi")));
    publish(shareable("gpu-0", "20Gi", range("15Gi", "15Gi", null, null)));

    Share newer = cluster.granted(claim(gpu("memory=1Gi"))).shares().get(0);

    assertThat(newer.granted()).isEqualTo(amounts("memory=15Gi"));
    assertThat(newer.policyVersion()).isGreaterThan(old.shares().get(0).policyVersion());
    assertThat(cluster.state().claims().find("ml", old.name())).isEqualTo(old);
    cluster.release(old);
    assertThat(cluster.state().claims().usageOf(newer.deviceId()).amounts())
        .isEqualTo(amounts("memory=15Gi"));
  }

  @Test
  void afterCapacityShrinksNobodyIsEvictedAndNothingMoreIsGranted() {
    publish(shareable("gpu-0", "memory=40Gi"));
    Claim large = cluster.granted(claim(gpu("memory=30Gi")));
    publish(shareable("gpu-0", "memory=20Gi"));

    assertThat(cluster.refused(claim(gpu("memory=1Gi"))).nearest())
        .isEqualTo(
            new Shortfall(
                "a",
                GPU,
                "a",
                "gpu-0",
                "memory",
                amount("1Gi"),
                amount("1Gi"),
                amount("0"),
                amount("11Gi")));
    assertThat(cluster.refused(claim(gpu("memory=0"))).rule()).isEqualTo(Rule.CAPACITY);
    assertThat(cluster.state().claims().all()).containsExactly(large);
    cluster.release(large);
    assertThat(cluster.devicesFor(claim(gpu("memory=20Gi")))).containsExactly("a/gpu-0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"memory=10Gi", "memory=0"})
  void aDeviceThatStopsBeingShareableIsNotGivenWholeOverALiveShare(String size) {
    publish(shareable("gpu-0", "memory=40Gi"));
    Claim share = cluster.granted(claim(gpu(size)));

    publish(exclusive("gpu-0", "memory=40Gi"));
    assertThat(cluster.refused(claim(gpu())).rule()).isEqualTo(Rule.HELD);
    publish(shareable("gpu-0", "memory=40Gi"));
    cluster.release(cluster.granted(claim(gpu("memory=30Gi"))));
    publish(exclusive("gpu-0", "memory=40Gi"));
    cluster.release(share);
    assertThat(cluster.devicesFor(claim(gpu()))).containsExactly("a/gpu-0");
  }

  @Test
  void aDeviceHeldWholeStaysHeldWhenItBecomesShareableAndGrows() {
    publish(exclusive("gpu-0", "memory=40Gi"));
    cluster.granted(claim(gpu()));
    publish(shareable("gpu-0", "memory=80Gi"));

    assertThat(cluster.refused(claim(gpu("memory=1Gi"))).rule()).isEqualTo(Rule.HELD);
  }

  @Test
  void aDeviceThatLeavesAndReturnsElsewhereStillCarriesItsShares() {
    publish(shareable("gpu-0", "memory=40Gi"));
    Claim held = cluster.granted(claim(gpu("memory=30Gi")));
    cluster.delete(Kind.RESOURCE_SLICE, "a");
    cluster.delete(Kind.NODE, "a");
    assertThat(cluster.refused(claim(gpu())).message()).endsWith("no devices are published.");

    cluster.apply(
        node("b"),
        slice(
            "other",
            GPU,
            new ResourceSlice.Pool("a", 0, 1),
            "b",
            shareable("gpu-0", "memory=40Gi")));

    assertThat(cluster.refused(claim(gpu("memory=20Gi"))).nearest().available())
        .isEqualTo(amount("10Gi"));
    cluster.release(held);
    assertThat(cluster.granted(claim(gpu("memory=40Gi"))).node()).isEqualTo("b");
  }
}
