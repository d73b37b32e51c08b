package dev.shareledger.domain.allocation;

import static dev.shareledger.domain.fixture.Fleet.GPU;
import static dev.shareledger.domain.fixture.Fleet.claim;
import static dev.shareledger.domain.fixture.Fleet.constrained;
import static dev.shareledger.domain.fixture.Fleet.devices;
import static dev.shareledger.domain.fixture.Fleet.distinct;
import static dev.shareledger.domain.fixture.Fleet.exclusive;
import static dev.shareledger.domain.fixture.Fleet.gpu;
import static dev.shareledger.domain.fixture.Fleet.gpus;
import static dev.shareledger.domain.fixture.Fleet.match;
import static dev.shareledger.domain.fixture.Fleet.nics;
import static dev.shareledger.domain.fixture.Fleet.node;
import static dev.shareledger.domain.fixture.Fleet.request;
import static dev.shareledger.domain.fixture.Fleet.shareable;
import static dev.shareledger.domain.fixture.Fleet.where;
import static dev.shareledger.domain.fixture.Fleet.with;
import static dev.shareledger.domain.fixture.TestCluster.claimOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.Constraint;
import dev.shareledger.domain.request.DeviceRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Work is counted in steps and selector runs, so none of this depends on a clock. */
class BudgetTest {
  private static final String ROOT = "resource.kubernetes.io/pcieRoot";

  private final TestCluster cluster = new TestCluster();

  private static ClaimSpec singles(int count, String... capacity) {
    return claim(
        IntStream.range(0, count)
            .mapToObj(i -> request("r" + i, "gpu", 1, capacity))
            .toArray(DeviceRequest[]::new));
  }

  private void publish(int nodes, Function<String, List<InventoryObject>> slices) {
    List<InventoryObject> objects = new ArrayList<>();
    for (int i = 0; i < nodes; i++) {
      String name = "n" + (1000 + i);
      objects.add(node(name));
      objects.addAll(slices.apply(name));
    }
    cluster.apply(objects.toArray(InventoryObject[]::new));
  }

  private static Device[] unique(int count, int numaNodes) {
    return devices(
        count, i -> with(exclusive("d" + i), "uuid=" + i, "numa=" + i % numaNodes, ROOT + "=" + i));
  }

  @Test
  void aSearchThatRunsOutOfStepsDoesNotClaimThatThereIsNoRoom() {
    ClaimSpec hard = constrained(singles(32), distinct(GPU + "/uuid"), match(GPU + "/numa"));
    publish(1, name -> List.of(gpus(name, unique(128, 5))));

    Refusal refusal = cluster.refused(hard);

    assertThat(refusal.reason()).isEqualTo(Reason.SEARCH_BUDGET_EXCEEDED);
    assertThat(refusal.message()).contains("on node n1000, so there may be room");
    cluster.apply(node("z"), gpus("z", unique(32, 1)));
    assertThat(cluster.granted(hard).node()).isEqualTo("z");
  }

  @Test
  void theSearchEndsAfterSoManyHardNodes() {
    publish(11, name -> List.of(gpus(name, unique(128, 5))));
    cluster.apply(node("z"), gpus("z", unique(32, 1)));
    ClaimSpec hard = constrained(singles(32), distinct(GPU + "/uuid"), match(GPU + "/numa"));

    assertThat(cluster.refused(hard).reason()).isEqualTo(Reason.SEARCH_BUDGET_EXCEEDED);
    assertThat(claimOf(cluster.allocate(hard, "z")).shares()).hasSize(32);
  }

  @Test
  void alikeDevicesAreNotTriedInEveryOrder() {
    publish(1, name -> List.of(gpus(name, unique(128, 5))));

    assertThat(cluster.refused(constrained(singles(32), match(GPU + "/numa"))))
        .extracting(Refusal::reason, Refusal::rule, Refusal::request)
        .containsExactly(Reason.NO_FIT, Rule.CONSTRAINT, "r26");
  }

  @Test
  void oneRequestTooManyIsSeenByCounting() {
    publish(
        1, name -> List.of(gpus(name, devices(31, i -> shareable("d" + i, "memory=" + (40 + i))))));

    assertThat(cluster.refused(singles(32, "memory=40")))
        .extracting(Refusal::reason, Refusal::rule, Refusal::request)
        .containsExactly(Reason.NO_FIT, Rule.CAPACITY, "r31");
  }

  @Test
  void eightAlignedPairsAreFoundBehindManyNodesThatHaveSeven() {
    publish(50, name -> List.of(gpus(name, unique(7, 1)), nics(name, unique(9, 1))));
    cluster.apply(node("z"), gpus("z", unique(8, 1)), nics("z", unique(8, 1)));
    List<DeviceRequest> requests = new ArrayList<>();
    List<Constraint> pairs = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      requests.addAll(List.of(request("gpu" + i, "gpu", 1), request("nic" + i, "nic", 1)));
      pairs.add(match(ROOT, "gpu" + i, "nic" + i));
    }

    assertThat(cluster.granted(new ClaimSpec(requests, pairs)).node()).isEqualTo("z");
    assertThat(cluster.refused(new ClaimSpec(requests, pairs)).reason()).isEqualTo(Reason.NO_FIT);
  }

  @Test
  void anEasyClaimIsNotRefusedForTheSizeOfTheCluster() {
    Device[] gpus = devices(8, i -> with(exclusive("d" + i), ROOT + "=" + i));
    Device[] nics = devices(16, i -> with(exclusive("d" + i), ROOT + "=other"));
    publish(4_000, name -> List.of(gpus(name, gpus), nics(name, nics)));
    cluster.apply(node("z"), gpus("z", gpus), nics("z", gpus));

    assertThat(
            cluster
                .granted(constrained(claim(gpu(), request("nic", "nic", 1)), match(ROOT)))
                .node())
        .isEqualTo("z");
  }

  @Test
  void costlySelectorsAreRefusedWhetherOrNotTheirResultsAreCached() {
    publish(2, name -> List.of(gpus(name, unique(2, 1))));
    DeviceRequest costly = where(gpu(), "cost=" + Budget.SELECTOR_STEPS / 5);
    cluster.release(cluster.granted(claim(costly)));

    assertThat(
            cluster.refused(
                claim(
                    costly,
                    where(request("more", "gpu", 1), "cost=" + Budget.SELECTOR_STEPS / 10))))
        .extracting(Refusal::reason, Refusal::request)
        .containsExactly(Reason.SEARCH_BUDGET_EXCEEDED, "more");
    cluster.apply(node("z"), gpus("z", unique(2, 1)));
    assertThat(cluster.refused(claim(costly)).reason()).isEqualTo(Reason.SEARCH_BUDGET_EXCEEDED);
    assertThat(claimOf(cluster.allocate(claim(costly), "z")).node()).isEqualTo("z");
    cluster.delete(Kind.RESOURCE_SLICE, "n1000");
    assertThat(cluster.granted(claim(costly)).node()).isEqualTo("n1001");
  }

  @Test
  void selectorsRunAgainOnlyOnNodesThatChanged() {
    publish(10, name -> List.of(gpus(name, unique(8, 1))));
    cluster.release(cluster.granted(claim(gpu())));
    cluster.refused(claim(request("gpu", "gpu", 9)));
    assertThat(cluster.evaluations()).isEqualTo(80);

    cluster.apply(gpus("n1003", unique(4, 1)));
    cluster.granted(claim(gpu()));
    assertThat(cluster.evaluations()).isEqualTo(84);
  }

  @Test
  void idleSelectionsAreDroppedWhenTheFleetOutgrowsThem() {
    publish(1, name -> List.of(gpus(name, unique(1, 1))));
    for (int i = 1; i <= 256; i++) {
      cluster.release(cluster.granted(claim(where(gpu(), "cost=" + i))));
    }
    cluster.apply(
        IntStream.range(0, 2_100).mapToObj(i -> node("z" + i)).toArray(InventoryObject[]::new));
    long before = cluster.evaluations();

    cluster.release(cluster.granted(claim(where(gpu(), "cost=256"))));
    assertThat(cluster.evaluations()).isEqualTo(before);
    cluster.granted(claim(where(gpu(), "cost=1")));
    assertThat(cluster.evaluations()).isEqualTo(before + 2);
  }
}
