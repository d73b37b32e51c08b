package dev.shareledger.domain.allocation;

import static dev.shareledger.domain.fixture.Fleet.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.allocation.BruteForce.Holding;
import dev.shareledger.domain.allocation.BruteForce.Verdict;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.claim.Ticket;
import dev.shareledger.domain.cluster.ClusterImage;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Terms;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.RequestReport;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.Constraint;
import dev.shareledger.domain.request.DeviceRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

/** Random commands on random fleets. {@code -Dseeds=100000} looks further. */
class AllocatorPropertyTest {
  private static final int SEEDS = Integer.getInteger("seeds", 300);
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
        .contains(Rule.SELECTOR, Rule.CAPACITY, Rule.CONSTRAINT, Rule.COUNT)
        .contains(Rule.TAINT, Rule.COUNTER, Rule.EARMARK)
        .contains(
            "later choice",
            "admin access",
            "network",
            "fewer",
            "smaller",
            "together",
            "apart",
            "woken");
  }

  private void play(SplittableRandom random) {
    RandomFleet fleet = new RandomFleet(random);
    TestCluster cluster = new TestCluster();
    cluster.configure(fleet.settings());
    cluster.apply(fleet.everything());
    boolean queues = fleet.chance(35);
    for (int step = 0; step < COMMANDS; step++) {
      List<Claim> claims = cluster.state().claims().all();
      List<PendingClaim> pending = cluster.state().pending().all();
      List<Stored<?>> objects = cluster.state().inventory().all();
      if (fleet.chance(15)) {
        cluster.apply(fleet.object());
      } else if (fleet.chance(4)) {
        InventoryObject object = objects.get(random.nextInt(objects.size())).object();
        if (object.kind() != Kind.NAMESPACE
            && (object.kind() != Kind.DEVICE_CLASS || object.name().equals("any"))) {
          cluster.delete(object.kind(), object.name());
        }
      } else if (!claims.isEmpty() && fleet.chance(25)) {
        cluster.release(claims.get(random.nextInt(claims.size())));
      } else if (!pending.isEmpty() && fleet.chance(3 * pending.size())) {
        cluster.release(pending.get(random.nextInt(pending.size())).claim().name());
        cluster.pass(Duration.ofMinutes(random.nextInt(8)));
      } else if (queues && fleet.chance(25)) {
        cluster.ask(
            "q" + step,
            plain(fleet.claim(3)),
            new Terms(fleet.chance(15) ? fleet.node() : null, random.nextInt(-1, 2), true, null));
      } else if (fleet.chance(10)) {
        allocateAll(cluster, List.of(fleet.claim(2), fleet.claim(2)), fleet.chance(50));
      } else {
        allocate(cluster, fleet.claim(5), fleet.chance(15) ? fleet.node() : null);
      }
      assertNobodyWaitsInVain(cluster);
    }
    cluster.state().pending().all().forEach(each -> cluster.release(each.claim().name()));
    ClusterState live = cluster.state();
    assertThat(cluster.replayed().image()).isEqualTo(live.image());
    assertThat(ClusterState.restore(live.image()).image()).isEqualTo(live.image());
    assertChargesAddUpToUsage(cluster);
    live.claims().all().forEach(cluster::release);
    assertThat(fold(cluster.events())).isEmpty();
    assertChargesAddUpToUsage(cluster);
  }

  /** Without what can make a claim fit because more is held: an error that ends a search early. */
  private static ClaimSpec plain(ClaimSpec spec) {
    return new ClaimSpec(
        spec.requests().stream()
            .map(each -> each.selectors().contains("model=a") ? where(each) : each)
            .toList(),
        spec.requests().stream().anyMatch(DeviceRequest::all) ? List.of() : spec.constraints());
  }

  private static PlainCluster forNewcomer(TestCluster cluster) {
    return new PlainCluster(cluster.state().image()).behind(0, Long.MAX_VALUE);
  }

  private void allocate(TestCluster cluster, ClaimSpec spec, String node) {
    PlainCluster before = forNewcomer(cluster);
    Verdict expected = new BruteForce(before, List.of(spec)).decide(node);
    Outcome outcome = cluster.allocate(spec, node);
    assertThat(verdictOf(outcome)).isEqualTo(expected);
    if (outcome instanceof Outcome.Refused refused) {
      assertExplains(refused.refusal(), spec, node, before);
    }
  }

  private void allocateAll(TestCluster cluster, List<ClaimSpec> specs, boolean sameNode) {
    ClusterImage image = cluster.state().image();
    Verdict together = new BruteForce(forNewcomer(cluster), specs).decide(null);
    Outcome outcome = cluster.allocateAll(specs, sameNode);
    if (sameNode) {
      assertThat(verdictOf(outcome)).isEqualTo(together);
      seen.add(together.reason() == null ? "together" : "");
    } else if (outcome instanceof Outcome.AllocatedAll all) {
      Claim first = all.claims().get(0).claim();
      Claim second = all.claims().get(1).claim();
      assertThat(
              first.shares().stream()
                  .filter(share -> !share.adminAccess() && !share.shared())
                  .map(Share::deviceId))
          .noneMatch(
              device ->
                  second.shares().stream()
                      .anyMatch(share -> !share.adminAccess() && share.deviceId().equals(device)));
      seen.add(first.node().equals(second.node()) ? "" : "apart");
    } else if (TestCluster.refusalOf(outcome).reason() == Reason.NO_FIT
        && specs.stream().allMatch(spec -> spec.equals(plain(spec)))) {
      assertThat(together.reason()).as("on one node").isNotNull();
      for (Node node : new PlainCluster(image).nodes(specs)) {
        assertThat(fitsApart(image, specs, node.name()))
            .as("with the first on " + node.name())
            .isFalse();
      }
    }
  }

  private static boolean fitsApart(ClusterImage image, List<ClaimSpec> specs, String node) {
    PlainCluster plain = new PlainCluster(image).behind(0, Long.MAX_VALUE);
    Verdict first = new BruteForce(plain, specs.subList(0, 1)).decide(node);
    // Devices that several nodes reach are left to the comparison on one node.
    return first.reason() == null
        && first.holdings().stream().noneMatch(holding -> holding.device().contains("/net-"))
        && plain.nodes(specs).stream()
            .filter(other -> !other.name().equals(node))
            .map(other -> new BruteForce(plain, specs.subList(1, 2)).decide(other.name()))
            .anyMatch(
                second ->
                    second.reason() == null
                        && second.holdings().stream()
                            .noneMatch(
                                one ->
                                    first.holdings().stream()
                                        .anyMatch(two -> poolOf(one).equals(poolOf(two)))));
  }

  private static String poolOf(Holding holding) {
    return holding.device().substring(0, holding.device().lastIndexOf('/'));
  }

  private Verdict verdictOf(Outcome outcome) {
    if (outcome instanceof Outcome.Refused refused) {
      return BruteForce.refused(refused.refusal().reason().toString());
    }
    List<Outcome.Allocated> claims =
        outcome instanceof Outcome.AllocatedAll all
            ? all.claims()
            : List.of((Outcome.Allocated) outcome);
    List<Holding> holdings = new ArrayList<>();
    for (int i = 0; i < claims.size(); i++) {
      for (Share share : claims.get(i).claim().shares()) {
        holdings.add(
            new Holding(
                i, share.request(), share.deviceId().toString(), share.shared(), share.granted()));
        seen.add(
            share.adminAccess()
                ? "admin access"
                : share.request().endsWith("/c1") ? "later choice" : "");
      }
      seen.add(claims.get(i).claim().reach() == null ? "" : "network");
    }
    seen.add(holdings.size());
    return new Verdict(null, claims.get(0).claim().node(), holdings);
  }

  private void assertNobodyWaitsInVain(TestCluster cluster) {
    ClusterImage image = cluster.state().image();
    for (PendingClaim pending : image.pending()) {
      Ticket ticket = pending.ticket();
      PlainCluster plain = new PlainCluster(image).behind(ticket.priority(), ticket.position());
      assertThat(
              new BruteForce(plain, List.of(pending.claim().spec())).decide(ticket.node()).reason())
          .as(pending.claim().name())
          .isNotNull();
    }
    seen.add(
        cluster.lastEvent() instanceof ShareAllocated grant && grant.queuedAt() != null
            ? "woken"
            : "");
  }

  private void assertExplains(Refusal refusal, ClaimSpec spec, String node, PlainCluster cluster) {
    seen.addAll(List.of(refusal.reason(), refusal.rule()));
    assertThat(spec.request(refusal.request())).isNotNull();
    if (refusal.wanted() != null) {
      assertThat(refusal.found()).isLessThan(refusal.wanted());
    }
    boolean aboutAnAmount =
        Set.of(Rule.CAPACITY, Rule.POLICY, Rule.COUNTER).contains(refusal.rule());
    assertThat(refusal.nearest() != null).isEqualTo(aboutAnAmount);
    for (RequestReport report : refusal.requests()) {
      assertThat(report.nearest())
          .allMatch(miss -> miss.shortBy() == null || miss.shortBy().signum() > 0);
      if (node == null) {
        assertThat(
                report.fitting()
                    + report.rejected().values().stream().mapToLong(Long::longValue).sum())
            .as("every device is counted once")
            .isEqualTo(cluster.deviceCount());
      }
      assertLargestFits(report.largest(), spec.request(report.request()), spec, node, cluster);
    }
  }

  private void assertLargestFits(
      RequestReport.Largest largest,
      DeviceRequest request,
      ClaimSpec spec,
      String pinned,
      PlainCluster cluster) {
    List<Constraint> binding =
        spec.constraints().stream().filter(each -> request.amongst(each.requests())).toList();
    BiFunction<DeviceRequest, String, String> reason =
        (sized, node) ->
            new BruteForce(cluster, List.of(new ClaimSpec(List.of(sized), binding)))
                .decide(node)
                .reason();
    if (largest != null && largest.count() > 0) {
      assertThat(
              reason.apply(request.sized(largest.count(), request.capacity()), largest.countNode()))
          .isNull();
      if (!request.all()) {
        assertThat(reason.apply(request.sized(largest.count() + 1, request.capacity()), pinned))
            .isNotNull();
      }
      seen.add("fewer");
    }
    if (largest != null && !largest.capacity().isEmpty()) {
      assertThat(
              reason.apply(
                  request.sized(request.count(), largest.capacity()), largest.capacityNode()))
          .isNull();
      seen.add("smaller");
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
