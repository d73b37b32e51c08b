package dev.shareledger.domain.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.NodeCommand;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.command.ShareCommand;
import dev.shareledger.domain.command.Terms;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.fixture.Fleet;
import dev.shareledger.domain.fixture.Lives;
import dev.shareledger.domain.fixture.Policies;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.DeviceTaintRule;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.ResourceQuota;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.domain.share.EndCause;
import dev.shareledger.domain.share.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Random commands, reports, clock steps, node losses and restarts, held against what the drivers
 * really enforce. {@code -Dseeds=10000} looks further.
 */
class LifecyclePropertyTest {
  private static final int SEEDS = Integer.getInteger("seeds", 120);
  private static final int STEPS = 150;
  private static final Quantity CAPACITY = Quantity.of(8);
  private static final String MEMORY = "gpu.deviceclass.shareledger.dev/memory";

  private final Set<String> seen = new TreeSet<>();
  private final Set<String> forced = new HashSet<>();
  private SplittableRandom random;
  private TestCluster cluster;
  private List<ModelDriver> drivers;

  @Test
  void whatDriversMayBeEnforcingIsAlwaysChargedAndNeverExceedsADevice() {
    for (int seed = 0; seed < SEEDS; seed++) {
      try {
        play(seed);
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
      }
    }
    assertThat(seen)
        .as("what the random runs met")
        .containsAll(Stream.of(Step.values()).map(step -> "share " + step).toList())
        .containsAll(
            Stream.of(EndCause.values())
                .filter(cause -> cause != EndCause.BINDING_FAILED && cause != EndCause.UNRESERVED)
                .map(cause -> "ended " + cause)
                .toList())
        .contains(
            "node lost",
            "node returned",
            "node cleared",
            "ReclaimingSet",
            "OrphanReported",
            "ClaimQueued");
  }

  private void play(int seed) {
    random = new SplittableRandom(seed);
    cluster = new TestCluster();
    forced.clear();
    cluster.apply(
        Policies.gpuClass(
            "gpu",
            "resize=60",
            any("requeue", "enforce=90"),
            any("use=200", "attempts=2"),
            any("releaseIdle", "isolated")),
        Policies.gpuClass(
            "stops", "selfStop=" + ModelDriver.MARGIN, any("requeue", "sharing=off", "enforced")),
        new ResourceQuota("ml", "q", Map.of(), Fleet.amounts(MEMORY + "=30")),
        new ResourceSlice(
            "fabric",
            Map.of(),
            Fleet.GPU,
            new ResourceSlice.Pool("fabric", 1, 1),
            null,
            List.of(Fleet.shareable("gpu-0", "memory=8")),
            null,
            true,
            List.of()));
    drivers =
        Stream.of("n1", "n2", "n3").map(node -> new ModelDriver(node, cluster, random)).toList();
    drivers.forEach(driver -> cluster.apply(Fleet.node(driver.node), slice(driver.node, 8)));
    for (int step = 0; step < STEPS; step++) {
      switch (random.nextInt(10)) {
        case 0, 1, 2 -> tenantActs();
        case 3 -> worldActs(any(drivers));
        default -> driverActs(any(drivers));
      }
      assertDriversAreCovered();
    }
    assertThat(cluster.replayed().image()).isEqualTo(cluster.state().image());
    assertLogNeverOvergrants();
    assertAllComesFreeInTheEnd();
    cluster.events().forEach(event -> seen.add(Lives.nameOf(event)));
  }

  private static ResourceSlice slice(String node, int memory) {
    return Fleet.gpus(
        node, Fleet.shareable("gpu-0", "memory=" + memory), Fleet.exclusive("gpu-1", "memory=8"));
  }

  private void tenantActs() {
    String namespace = any("ml", "ml", "other");
    String name = "c" + random.nextInt(5);
    Map<String, Map<String, Quantity>> size =
        Map.of("a", Fleet.amounts("memory=" + random.nextInt(1, 8)));
    List<DeviceRequest> requests =
        Stream.of("a", "b")
            .limit(any(1, 1, 2))
            .map(
                request ->
                    Fleet.request(
                        request, any("gpu", "stops"), 1, "memory=" + random.nextInt(1, 6)))
            .toList();
    ClaimDraft draft =
        TestCluster.draft(namespace, name, new ClaimSpec(requests, List.of()))
            .living(any(null, null, 200L));
    cluster.run(
        switch (random.nextInt(12)) {
          case 0, 1 -> new Command.ReleaseClaim(namespace, name, Precondition.NONE);
          case 2, 3, 4, 5 -> new ShareCommand.ResizeClaim(namespace, name, Precondition.NONE, size);
          case 6 ->
              new ShareCommand.MigrateClaim(
                  namespace, name, Precondition.NONE, size, any(null, any(drivers).node));
          case 7 ->
              any(
                  new ShareCommand.AbortMigration(namespace, name, Precondition.NONE),
                  new ShareCommand.RenewClaim(namespace, name, Precondition.NONE, 300L));
          default ->
              new Command.AllocateClaim(
                  draft,
                  Precondition.NONE,
                  new Terms(any(null, any(drivers).node), 0, random.nextBoolean(), null));
        });
  }

  private void driverActs(ModelDriver driver) {
    switch (random.nextInt(20)) {
      case 0 -> driver.restart();
      case 1 -> driver.dropOne();
      case 2, 3, 4, 5, 6, 7, 8 -> driver.read();
      case 9, 10, 11, 12, 13, 14 -> driver.act(20);
      default -> driver.deliverSome();
    }
  }

  private void worldActs(ModelDriver driver) {
    switch (random.nextInt(16)) {
      case 0, 1 -> driver.connected = !driver.connected;
      case 2 -> {
        driver.powerOff();
        cluster.run(new NodeCommand.SetFence(driver.node, true));
      }
      case 3 -> cluster.restart();
      case 4 ->
          cluster.run(
              any(
                  new NodeCommand.SetHalt(false),
                  new NodeCommand.SetDrain(driver.node, random.nextInt(3) == 0)));
      case 5 ->
          driver.enforcing.keySet().stream()
              .limit(1)
              .forEach(
                  id -> {
                    forced.add(id);
                    cluster.run(new ShareCommand.ForceRelease(id, "test"));
                  });
      case 6 -> cluster.apply(Fleet.node(driver.node), slice(driver.node, any(4, 8, 8)));
      case 7 -> cluster.delete(any(Kind.NODE, Kind.RESOURCE_SLICE), driver.node);
      case 8 ->
          cluster.apply(
              new DeviceTaintRule(
                  "rule",
                  Map.of(),
                  new DeviceTaintRule.Selector(Fleet.GPU, driver.node, "gpu-0", null, List.of()),
                  new Taint("hot", null, any("NoExecute", "None"), null)));
      default -> cluster.pass(Duration.ofSeconds(random.nextInt(1, 100)));
    }
  }

  /** A device is only ever shrunk from 8, so 8 bounds what was rightly granted on it. */
  private void assertDriversAreCovered() {
    Map<DeviceId, List<ModelDriver.Setting>> byDevice = new HashMap<>();
    for (ModelDriver driver : drivers) {
      driver.watchdog();
      driver.enforcing.forEach(
          (id, setting) -> {
            if (!forced.contains(id)) {
              Claim claim = cluster.state().claims().findShare(id);
              assertThat(claim).as("the claim of " + id).isNotNull();
              Share charged =
                  claim.charged().stream()
                      .filter(share -> share.id().equals(id))
                      .findAny()
                      .orElseThrow();
              assertThat(setting.limits().get("memory"))
                  .as(id)
                  .isLessThanOrEqualTo(charged.granted().get("memory"));
              byDevice
                  .computeIfAbsent(setting.share().deviceId(), unused -> new ArrayList<>())
                  .add(setting);
            }
          });
    }
    byDevice.forEach(
        (device, settings) -> {
          assertThat(
                  settings.stream()
                      .map(setting -> setting.limits().get("memory"))
                      .reduce(Quantity.ZERO, Quantity::plus))
              .as(device.toString())
              .isLessThanOrEqualTo(CAPACITY);
          assertThat(
                  settings.size() == 1
                      || settings.stream().allMatch(setting -> setting.share().shared()))
              .as(device + " is held whole once")
              .isTrue();
        });
  }

  /** By the events' charges alone, against the size that each device had at that moment. */
  private void assertLogNeverOvergrants() {
    Map<String, Quantity> totals = new HashMap<>();
    Map<String, Map<String, Quantity>> held = new HashMap<>();
    for (Event event : cluster.events()) {
      if (event instanceof ObjectApplied<?> applied
          && applied.object() instanceof ResourceSlice slice) {
        slice
            .devices()
            .forEach(
                device ->
                    totals.put(
                        Charge.capacity(
                            new DeviceId(slice.driver(), slice.pool().name(), device.name()),
                            "memory"),
                        device.capacity().get("memory").value()));
      }
      for (Charge charge :
          event instanceof Charging charging ? charging.charges() : List.<Charge>of()) {
        Map<String, Quantity> holders =
            held.computeIfAbsent(charge.resource(), unused -> new HashMap<>());
        if (charge
            .amount()
            .exceeds(
                Objects.requireNonNullElse(
                    holders.put(charge.holder(), charge.amount()), Quantity.ZERO))) {
          assertThat(holders.values().stream().reduce(Quantity.ZERO, Quantity::plus))
              .as(charge.resource())
              .isLessThanOrEqualTo(totals.getOrDefault(charge.resource(), Quantity.ONE));
        }
      }
    }
    totals
        .keySet()
        .forEach(
            resource -> {
              String[] parts = resource.split(":");
              assertThat(
                      cluster
                          .state()
                          .claims()
                          .usageOf(new DeviceId(parts[1], parts[2], parts[3]))
                          .of(parts[1], "memory"))
                  .isEqualTo(
                      held.getOrDefault(resource, Map.of()).values().stream()
                          .reduce(Quantity.ZERO, Quantity::plus));
            });
    assertThat(usedQuota()).isLessThanOrEqualTo(Quantity.of(30));
  }

  private Quantity usedQuota() {
    return QuotaCheck.used(
            cluster.state(), new ResourceQuota("ml", "q", Map.of(), Fleet.amounts(MEMORY + "=30")))
        .get(MEMORY);
  }

  private void assertAllComesFreeInTheEnd() {
    cluster.run(new Command.SetFreeze(null, true, Precondition.NONE));
    for (String namespace : List.of("ml", "other")) {
      IntStream.range(0, 5)
          .forEach(
              i -> cluster.run(new Command.ReleaseClaim(namespace, "c" + i, Precondition.NONE)));
    }
    for (ModelDriver driver : drivers) {
      driver.connected = true;
      driver.restart();
      driver.read();
      driver.act(0);
      driver.deliverAll();
    }
    assertThat(cluster.state().claims().all()).isEmpty();
    assertThat(cluster.state().watches().orphans()).isEmpty();
    assertThat(cluster.state().accounts().of("ml").isEmpty()).isTrue();
    assertThat(cluster.state().claims().footprint().bytes()).isZero();
  }

  @SafeVarargs
  private <T> T any(T... choices) {
    return any(Arrays.asList(choices));
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
