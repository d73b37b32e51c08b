package dev.shareledger.domain.allocation;

import static dev.shareledger.domain.fixture.Fleet.GPU;
import static dev.shareledger.domain.fixture.Fleet.claim;
import static dev.shareledger.domain.fixture.Fleet.constrained;
import static dev.shareledger.domain.fixture.Fleet.cordoned;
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
import static dev.shareledger.domain.fixture.Fleet.withList;
import static dev.shareledger.domain.fixture.TestCluster.claimOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.command.Outcome;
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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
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

  /**
   * Pairs that overlap in a ring: at most half of them are disjoint, which counting does not show.
   */
  private static Device[] ring(int count) {
    return devices(count, i -> withList(exclusive("d" + i), "links", "" + i, "" + (i + 1) % count));
  }

  @Test
  void aSearchThatRunsOutOfStepsDoesNotClaimThatThereIsNoRoom() {
    ClaimSpec hard = constrained(singles(32), distinct(GPU + "/links"));
    publish(1, name -> List.of(gpus(name, ring(63))));

    Refusal refusal = cluster.refused(hard);

    assertThat(refusal.reason()).isEqualTo(Reason.SEARCH_BUDGET_EXCEEDED);
    assertThat(refusal.message()).contains("on node n1000, so there may be room");
    cluster.apply(node("z"), gpus("z", ring(64)));
    assertThat(cluster.granted(hard).node()).isEqualTo("z");
  }

  @Test
  void theSearchEndsAfterSoManyHardNodes() {
    publish(5, name -> List.of(gpus(name, ring(63))));
    cluster.apply(node("z"), gpus("z", ring(64)));
    ClaimSpec hard = constrained(singles(32), distinct(GPU + "/links"));

    assertThat(cluster.refused(hard).reason()).isEqualTo(Reason.SEARCH_BUDGET_EXCEEDED);
    assertThat(claimOf(cluster.allocate(hard, "z")).shares()).hasSize(32);
  }

  @Test
  void aConstraintThatFailsOnItsOwnIsNotTriedBehindEveryOrderOfTheOthers() {
    publish(1, name -> List.of(gpus(name, unique(128, 5))));

    assertThat(
            cluster
                .refused(
                    constrained(
                        singles(32),
                        match(ROOT, "r30", "r31"),
                        distinct(GPU + "/numa", "r30", "r31")))
                .reason())
        .isEqualTo(Reason.NO_FIT);
    assertThat(
            cluster.refused(
                constrained(
                    singles(32),
                    match(GPU + "/numa", "r30", "r31"),
                    distinct(GPU + "/numa", "r30", "r31"),
                    distinct(ROOT))))
        .extracting(Refusal::reason, Refusal::request)
        .containsExactly(Reason.NO_FIT, "r31");
  }

  @Test
  void aClaimThatIsAskedAgainAndAgainGetsWhatAFreshStateGivesIt() {
    for (int seed = 0; seed < 4; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      TestCluster large = new TestCluster();
      large.configure(Map.of("nodeChoice", List.of("first", "pack", "spread", "first").get(seed)));
      Function<String, InventoryObject> gpus =
          name ->
              gpus(
                  name,
                  devices(
                      random.nextInt(1, 4),
                      i -> with(exclusive("d" + i), ROOT + "=" + random.nextInt(40))));
      List<InventoryObject> fleet = new ArrayList<>();
      for (int i = 0; i < 70; i++) {
        fleet.addAll(
            List.of(
                node("n" + i),
                gpus.apply("n" + i),
                nics("n" + i, with(exclusive("nic"), ROOT + "=" + random.nextInt(40)))));
      }
      large.apply(fleet.toArray(InventoryObject[]::new));
      ClaimSpec pair = constrained(claim(gpu(), request("nic", "nic", 1)), match(ROOT));
      Set<Class<?>> outcomes = new HashSet<>();
      for (int step = 0; step < 150; step++) {
        List<Claim> held = large.state().claims().all();
        String node = "n" + random.nextInt(70);
        switch (random.nextInt(6)) {
          case 0 -> large.apply(gpus.apply(node));
          case 1 -> large.apply(random.nextInt(4) == 0 ? cordoned(node) : node(node));
          case 2 -> large.allocate(claim(gpu()), node);
          case 3 ->
              held.stream()
                  .skip(random.nextInt(held.size() + 1))
                  .findFirst()
                  .ifPresent(large::release);
          default -> outcomes.add(large.allocate(pair, null).getClass());
        }
      }
      assertThat(outcomes)
          .containsExactlyInAnyOrder(Outcome.Allocated.class, Outcome.Refused.class);
    }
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
