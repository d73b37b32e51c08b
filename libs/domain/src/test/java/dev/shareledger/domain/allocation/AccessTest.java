package dev.shareledger.domain.allocation;

import static dev.shareledger.domain.fixture.Fleet.GPU;
import static dev.shareledger.domain.fixture.Fleet.admin;
import static dev.shareledger.domain.fixture.Fleet.claim;
import static dev.shareledger.domain.fixture.Fleet.constrained;
import static dev.shareledger.domain.fixture.Fleet.distinct;
import static dev.shareledger.domain.fixture.Fleet.exclusive;
import static dev.shareledger.domain.fixture.Fleet.gpu;
import static dev.shareledger.domain.fixture.Fleet.gpus;
import static dev.shareledger.domain.fixture.Fleet.match;
import static dev.shareledger.domain.fixture.Fleet.network;
import static dev.shareledger.domain.fixture.Fleet.node;
import static dev.shareledger.domain.fixture.Fleet.request;
import static dev.shareledger.domain.fixture.Fleet.shareable;
import static dev.shareledger.domain.fixture.Fleet.tainted;
import static dev.shareledger.domain.fixture.Fleet.tolerating;
import static dev.shareledger.domain.fixture.Fleet.withList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.AllocatedConfig;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.device.BindingConditions;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.DriverConfig;
import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.device.Toleration;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.DeviceTaintRule;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Namespace;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.domain.value.FieldError;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Taints, admin access, lists, config, and devices that several nodes reach. */
class AccessTest {
  private static final String NUMA = "example.com/numa";

  private final TestCluster cluster = new TestCluster();

  AccessTest() {
    cluster.apply(node("a"));
  }

  private static Reach labelled(String key, NodeSelector.Operator operator, String... values) {
    return Reach.of(
        new NodeSelector(
            List.of(new NodeSelector.Requirement(key, operator, List.of(values))), List.of()));
  }

  @Test
  void everyTaintThatRepelsNeedsAToleration() {
    cluster.apply(gpus("a", tainted(shareable("gpu-0"), "hot", "NoExecute")));
    cluster.apply(
        new DeviceTaintRule(
            "old",
            Map.of(),
            new DeviceTaintRule.Selector(GPU, "a", null, null, List.of()),
            new Taint("old", "yes", "NoSchedule", null)),
        new DeviceTaintRule(
            "note",
            Map.of(),
            new DeviceTaintRule.Selector(null, null, null, null, List.of()),
            new Taint("note", null, "None", null)),
        new DeviceTaintRule("nothing", Map.of(), null, new Taint("any", null, "NoSchedule", null)));
    Toleration hot = new Toleration("hot", false, null, null, null);

    assertThat(
            cluster
                .refused(
                    claim(tolerating(gpu(), hot, new Toleration("old", false, "no", null, null))))
                .message())
        .endsWith("1 tainted (old=yes:NoSchedule).");
    assertThat(
            cluster
                .refused(
                    claim(tolerating(gpu(), new Toleration(null, true, null, "NoSchedule", null))))
                .message())
        .endsWith("(hot:NoExecute).");
    assertThat(
            cluster.devicesFor(
                claim(
                    tolerating(
                        gpu(), hot, new Toleration("old", false, "yes", "NoSchedule", null)))))
        .hasSize(1);
    cluster.delete(Kind.DEVICE_TAINT_RULE, "old");
    assertThat(cluster.devicesFor(claim(tolerating(gpu(), hot)))).hasSize(1);
  }

  @Test
  void adminAccessNeedsItsLabelTakesHeldDevicesAndHoldsNothing() {
    cluster.apply(gpus("a", exclusive("gpu-0", "memory=40Gi")));
    ClaimSpec watcher = claim(admin(gpu("memory=40Gi")));
    assertThat(((Outcome.Invalid) cluster.allocate(watcher, null)).errors())
        .extracting(FieldError::field)
        .containsExactly("spec.devices.requests[0].exactly.adminAccess");
    cluster.apply(new Namespace("ml", Map.of(Namespace.ADMIN_ACCESS, "true")));

    Claim before = cluster.granted(watcher);
    assertThat(((ShareAllocated) cluster.lastEvent()).charges()).isEmpty();
    cluster.granted(claim(gpu()));
    cluster.granted(watcher);
    cluster.release(before);

    assertThat(cluster.refused(claim(gpu())).requests().get(0).nearest().get(0).holders())
        .isEqualTo(1);
  }

  @Test
  void listsMatchOnOneCommonItemAndBacktrackingRestoresIt() {
    ClaimSpec three = constrained(claim(request("gpu", "gpu", 3)), match(NUMA));
    Device[] ring = {
      withList(exclusive("d0"), NUMA, "1", "2"),
      withList(exclusive("d1"), NUMA, "2", "3"),
      withList(exclusive("d2"), NUMA, "1", "3")
    };
    cluster.apply(gpus("a", ring));
    assertThat(cluster.refused(three).rule()).isEqualTo(Rule.CONSTRAINT);

    cluster.apply(gpus("a", ring[0], ring[1], ring[2], withList(exclusive("d3"), NUMA, "1")));
    assertThat(cluster.devicesFor(three)).containsExactly("a/d0", "a/d2", "a/d3");
  }

  @Test
  void distinctListsAreDisjointInEveryPair() {
    cluster.apply(
        gpus(
            "a",
            withList(exclusive("d0"), NUMA, "1", "2"),
            withList(exclusive("d1"), NUMA, "3"),
            withList(exclusive("d2"), NUMA, "2", "4"),
            withList(exclusive("d3"), NUMA, "5")));

    assertThat(cluster.devicesFor(constrained(claim(request("gpu", "gpu", 3)), distinct(NUMA))))
        .containsExactly("a/d0", "a/d1", "a/d3");
  }

  @Test
  void configComesOnceFromEachClassAndThenFromTheClaim() {
    DriverConfig one = new DriverConfig(GPU, "{\"n\":1}");
    DriverConfig two = new DriverConfig(GPU, "{\"n\":2}");
    cluster.apply(
        gpus("a", shareable("gpu-0")),
        new DeviceClass("gpu", Map.of(), List.of(), null, List.of(one), null, Map.of()));
    List<ClaimSpec.Config> own =
        List.of(
            new ClaimSpec.Config(List.of("x", "y"), two),
            new ClaimSpec.Config(List.of("y/second"), one),
            new ClaimSpec.Config(List.of(), one));

    Claim claim =
        cluster.granted(
            new ClaimSpec(
                List.of(
                    request("x", "gpu", 1),
                    request("y/first", "gpu", 1),
                    request("y/second", "gpu", 1)),
                List.of(),
                own));

    assertThat(claim.config())
        .containsExactly(
            new AllocatedConfig(true, List.of("x", "y/first"), one),
            new AllocatedConfig(false, List.of("x", "y"), two),
            new AllocatedConfig(false, List.of(), one));
  }

  @Test
  void anAllocationHoldsAtMost64ConfigEntries() {
    List<DriverConfig> many = Collections.nCopies(32, new DriverConfig(GPU, "{}"));
    cluster.apply(gpus("a", shareable("gpu-0")));
    Stream.of("x", "y")
        .forEach(
            name ->
                cluster.apply(
                    new DeviceClass(name, Map.of(), List.of(), null, many, null, Map.of())));
    List<DeviceRequest> requests = List.of(request("x", "x", 1), request("y", "y", 1));

    assertThat(cluster.granted(new ClaimSpec(requests, List.of())).config()).hasSize(64);
    assertThat(
            cluster
                .refused(
                    new ClaimSpec(
                        requests, List.of(), List.of(new ClaimSpec.Config(List.of(), many.get(0)))))
                .reason())
        .isEqualTo(Reason.LIMIT_EXCEEDED);
  }

  @Test
  void anAllocationReachesAsFarAsAllOfItsDevicesDo() {
    Reach rack = labelled("rack", NodeSelector.Operator.GT, "3");
    Reach zone = labelled("zone", NodeSelector.Operator.EXISTS);
    cluster.apply(
        network("p0", Reach.ALL, shareable("any")),
        network("p1", rack, shareable("rack")),
        network("p2", zone, shareable("zone")),
        gpus("a", exclusive("gpu-0")));
    assertThat(cluster.granted(claim(request("nic", "nic", 1))).reach()).isEqualTo(Reach.ALL);
    assertThat(cluster.granted(claim(gpu(), request("nic", "nic", 1))).reach()).isNull();
    assertThat(cluster.refused(claim(request("nic", "nic", 3))).found()).isEqualTo(1);

    cluster.apply(
        new Node("b", Map.of("rack", "10", "zone", ""), false, List.of(), Map.of(), Map.of()));

    assertThat(cluster.granted(claim(request("nic", "nic", 3))))
        .extracting(Claim::node, Claim::reach)
        .containsExactly("b", Reach.of(rack.nodeSelector().and(zone.nodeSelector())));
  }

  @Test
  void poolsWithBindingConditionsComeLastAndMayBindToTheNode() {
    BindingConditions conditions = new BindingConditions(List.of("attached"), List.of("failed"));
    Device late =
        new Device(
            "late",
            Map.of(),
            Map.of(),
            false,
            List.of(),
            List.of(),
            null,
            true,
            conditions,
            Map.of());
    cluster.apply(network("p0", Reach.ALL, late), network("p1", Reach.ALL, exclusive("ready")));

    assertThat(cluster.devicesFor(claim(request("nic", "nic", 1)))).containsExactly("p1/ready");
    Claim claim = cluster.granted(claim(request("nic", "nic", 1)));
    assertThat(claim.reach()).isNull();
    assertThat(claim.shares().get(0).bindingConditions()).isEqualTo(conditions);
  }

  @Test
  void devicesThatNoNodeReachesAreSaidToBeSo() {
    cluster.apply(network("p", labelled("rack", NodeSelector.Operator.EXISTS), exclusive("far")));

    Refusal refusal = cluster.refused(claim(request("nic", "nic", 1)));

    assertThat(refusal.rule()).isEqualTo(Rule.NODE);
    assertThat(refusal.message()).contains("no node");
  }
}
