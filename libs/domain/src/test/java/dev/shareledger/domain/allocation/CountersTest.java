package dev.shareledger.domain.allocation;

import static dev.shareledger.domain.fixture.Fleet.GPU;
import static dev.shareledger.domain.fixture.Fleet.amount;
import static dev.shareledger.domain.fixture.Fleet.amounts;
import static dev.shareledger.domain.fixture.Fleet.card;
import static dev.shareledger.domain.fixture.Fleet.claim;
import static dev.shareledger.domain.fixture.Fleet.devices;
import static dev.shareledger.domain.fixture.Fleet.drawing;
import static dev.shareledger.domain.fixture.Fleet.exclusive;
import static dev.shareledger.domain.fixture.Fleet.gpu;
import static dev.shareledger.domain.fixture.Fleet.node;
import static dev.shareledger.domain.fixture.Fleet.request;
import static dev.shareledger.domain.fixture.Fleet.shareable;
import static dev.shareledger.domain.fixture.Fleet.slice;
import static dev.shareledger.domain.fixture.Fleet.where;
import static dev.shareledger.domain.fixture.Fleet.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.device.CounterSet;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.RequestReport;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.request.ClaimSpec;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CountersTest {
  private static final ClaimSpec WHOLE = claim(where(gpu(), "size=whole"));

  private final TestCluster cluster = new TestCluster();
  private final Device whole = drawing(with(exclusive("whole"), "size=whole"), "memory=40Gi");

  private static Device half(Device device) {
    return drawing(with(device, "size=half"), "memory=20Gi");
  }

  private static ClaimSpec halves(int count, String... capacity) {
    return claim(where(request("gpu", "gpu", count, capacity), "size=half"));
  }

  @Test
  void aShareablePartitionPaysOnceFromItsFirstShareToItsLast() {
    cluster.apply(
        node("a"),
        card(
            "a",
            "memory=40Gi",
            whole,
            half(shareable("left", "memory=20Gi")),
            half(exclusive("right"))));
    Claim first = cluster.granted(halves(1, "memory=5Gi"));
    Claim second = cluster.granted(halves(1, "memory=5Gi"));
    cluster.release(cluster.granted(halves(1)));
    cluster.release(first);

    Refusal refusal = cluster.refused(WHOLE);

    assertThat(refusal.message())
        .endsWith(
            "The nearest is whole on a, with 20Gi of counter card/memory left where 40Gi is needed: 20Gi short.");
    assertThat(refusal.requests().get(0).nearest().get(0).heldBy())
        .containsExactly(second.version());
    cluster.release(second);
    assertThat(cluster.devicesFor(WHOLE)).containsExactly("a/whole");
  }

  @Test
  void aHeldPartitionKeepsItsCountersWhenItsSliceDropsOrShrinksIt() {
    cluster.apply(node("a"), card("a", "memory=40Gi", whole, half(exclusive("left"))));
    Claim holder = cluster.granted(halves(1));

    cluster.apply(card("a", "memory=40Gi", whole));
    assertThat(cluster.refused(WHOLE).rule()).isEqualTo(Rule.COUNTER);
    cluster.apply(card("a", "memory=40Gi", whole, with(exclusive("left"), "size=half")));
    assertThat(cluster.refused(WHOLE).rule()).isEqualTo(Rule.COUNTER);

    cluster.release(holder);
    assertThat(cluster.devicesFor(WHOLE)).containsExactly("a/whole");
  }

  @Test
  void nothingMoreIsGrantedOnAnOvercommittedCounter() {
    Device left = half(shareable("left", "memory=20Gi"));
    cluster.apply(node("a"), card("a", "memory=40Gi", left));
    cluster.granted(halves(1, "memory=5Gi"));
    cluster.apply(card("a", "memory=10Gi", left));

    assertThat(cluster.refused(halves(1, "memory=5Gi")).nearest().shortBy())
        .isEqualTo(amount("10Gi"));
  }

  @Test
  void countersInASliceOfTheirOwnServeTheWholePoolOnEveryNode() {
    ResourceSlice.Pool pool = new ResourceSlice.Pool("p", 1, 3);
    ResourceSlice counters =
        new ResourceSlice(
            "counters",
            Map.of(),
            GPU,
            pool,
            null,
            List.of(),
            null,
            true,
            List.of(new CounterSet("card", amounts("memory=40Gi"))));
    cluster.apply(
        node("a"),
        node("b"),
        slice("one", GPU, pool, "a", half(exclusive("left"))),
        slice("two", GPU, pool, "b", whole));
    assertThat(cluster.refused(WHOLE).rule()).isEqualTo(Rule.POOL);

    cluster.apply(counters);
    assertThat(cluster.granted(WHOLE).node()).isEqualTo("b");
    assertThat(cluster.refused(halves(1)).rule()).isEqualTo(Rule.COUNTER);
  }

  @Test
  void theLargestCountIsWhatTheCountersAllowTogether() {
    cluster.apply(node("a"), card("a", "memory=40Gi", devices(4, i -> half(exclusive("d" + i)))));

    Refusal refusal = cluster.refused(halves(3));

    assertThat(refusal.rejected()).isEqualTo(Map.of("counter", 2L));
    assertThat(refusal.requests().get(0).largest())
        .isEqualTo(new RequestReport.Largest(2, "a", Map.of(), null));
  }
}
