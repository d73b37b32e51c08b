package dev.shareledger.domain.allocation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.allocation.BruteForce.Holding;
import dev.shareledger.domain.allocation.BruteForce.Verdict;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.request.ClaimSpec;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Random commands on random fleets. {@code -Dseeds=100000} looks further. */
class AllocatorPropertyTest {
  private static final int SEEDS = Integer.getInteger("seeds", 400);
  private static final int COMMANDS = 60;

  private final Set<Object> seen = new HashSet<>();

  @Test
  void decidesAsBruteForceDoesAndKeepsItsBooks() {
    for (int seed = 0; seed < SEEDS; seed++) {
      try {
        play(new SplittableRandom(seed));
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
      }
    }
    assertThat(seen)
        .as("what the random claims met")
        .contains(1, 2, 3, 4, 5, Reason.SELECTOR_ERROR, Reason.DEVICE_CLASS_NOT_FOUND)
        .contains(Rule.NODE, Rule.POOL, Rule.HELD, Rule.UNKNOWN_CAPACITY, Rule.POLICY)
        .contains(Rule.SELECTOR, Rule.CAPACITY, Rule.CONSTRAINT, Rule.COUNT);
  }

  private void play(SplittableRandom random) {
    RandomFleet fleet = new RandomFleet(random);
    TestCluster cluster = new TestCluster();
    cluster.apply(fleet.everything());
    for (int step = 0; step < COMMANDS; step++) {
      List<Claim> claims = cluster.state().claims().all();
      List<Stored<?>> objects = cluster.state().inventory().all();
      if (fleet.chance(15)) {
        cluster.apply(fleet.object());
      } else if (fleet.chance(4)) {
        InventoryObject object = objects.get(random.nextInt(objects.size())).object();
        if (object.kind() != Kind.DEVICE_CLASS || object.name().equals("any")) {
          cluster.delete(object.kind(), object.name());
        }
      } else if (!claims.isEmpty() && fleet.chance(25)) {
        cluster.release(claims.get(random.nextInt(claims.size())));
      } else {
        allocate(cluster, fleet.claim(), fleet.chance(15) ? fleet.node() : null);
      }
    }
    ClusterState live = cluster.state();
    assertThat(cluster.replayed().image()).isEqualTo(live.image());
    assertThat(ClusterState.restore(live.image()).image()).isEqualTo(live.image());
    assertChargesAddUpToUsage(cluster);
    live.claims().all().forEach(cluster::release);
    assertThat(fold(cluster.events())).isEmpty();
    assertChargesAddUpToUsage(cluster);
  }

  private void allocate(TestCluster cluster, ClaimSpec spec, String node) {
    Verdict expected = new BruteForce(cluster.state().image(), spec).decide(node);
    Outcome outcome = cluster.allocate(spec, node);
    if (outcome instanceof Outcome.Allocated allocated) {
      List<Holding> holdings =
          allocated.claim().shares().stream()
              .map(s -> new Holding(s.request(), s.deviceId().toString(), s.shared(), s.granted()))
              .toList();
      assertThat(new Verdict(null, allocated.claim().node(), holdings)).isEqualTo(expected);
      seen.add(holdings.size());
    } else {
      Refusal refusal = TestCluster.refusalOf(outcome);
      assertThat(BruteForce.refused(refusal.reason().toString())).isEqualTo(expected);
      assertExplains(refusal, spec);
      seen.addAll(List.of(refusal.reason(), refusal.rule()));
    }
  }

  private static void assertExplains(Refusal refusal, ClaimSpec spec) {
    assertThat(spec.requests()).anyMatch(request -> request.name().equals(refusal.request()));
    if (refusal.wanted() != null) {
      assertThat(refusal.found()).isLessThan(refusal.wanted());
    }
    boolean aboutAnAmount = refusal.rule() == Rule.CAPACITY || refusal.rule() == Rule.POLICY;
    assertThat(refusal.nearest() != null).isEqualTo(aboutAnAmount);
    if (aboutAnAmount) {
      assertThat(refusal.nearest().shortBy()).isGreaterThan(Quantity.ZERO);
    }
  }

  /** The newest amount of each holder and resource, without zeros. */
  private static Map<List<String>, Quantity> fold(List<Event> events) {
    Map<List<String>, Quantity> holdings = new HashMap<>();
    for (Event event : events) {
      if (event instanceof Charging charging) {
        for (Charge charge : charging.charges()) {
          holdings.put(List.of(charge.holder(), charge.resource()), charge.amount());
        }
      }
    }
    holdings.values().removeIf(Quantity::isZero);
    return holdings;
  }

  private static void assertChargesAddUpToUsage(TestCluster cluster) {
    Map<List<String>, Quantity> holdings = fold(cluster.events());
    Set<DeviceId> everGranted = new HashSet<>();
    for (Event event : cluster.events()) {
      if (event instanceof ShareAllocated allocated) {
        allocated.shares().stream().map(Share::deviceId).forEach(everGranted::add);
      }
    }
    for (DeviceId device : everGranted) {
      Map<String, Quantity> amounts = new HashMap<>();
      Set<String> holders = new HashSet<>();
      Set<String> wholeHolders = new HashSet<>();
      holdings.forEach(
          (key, amount) -> {
            String[] parts = key.get(1).split(":");
            if (new DeviceId(parts[1], parts[2], parts[3]).equals(device)) {
              holders.add(key.get(0));
              if (parts[0].equals("device")) {
                wholeHolders.add(key.get(0));
              } else if (parts[0].equals("capacity")) {
                amounts.merge(parts[4], amount, Quantity::plus);
              }
            }
          });
      assertThat(cluster.state().claims().usageOf(device))
          .extracting(DeviceUsage::wholeHolders, DeviceUsage::shareHolders, DeviceUsage::amounts)
          .containsExactly(wholeHolders.size(), holders.size() - wholeHolders.size(), amounts);
      assertThat(wholeHolders.isEmpty() || holders.size() == 1).as("held once").isTrue();
    }
  }
}
