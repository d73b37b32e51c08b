package dev.shareledger.domain.allocation;

import static dev.shareledger.domain.fixture.Fleet.GPU;
import static dev.shareledger.domain.fixture.Fleet.claim;
import static dev.shareledger.domain.fixture.Fleet.constrained;
import static dev.shareledger.domain.fixture.Fleet.deviceClass;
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
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.request.ClaimSpec;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SearchTest {
  private static final String ROOT = "resource.kubernetes.io/pcieRoot";

  private final TestCluster cluster = new TestCluster();

  private void publish(Device... devices) {
    cluster.apply(node("a"), gpus("a", devices));
  }

  @Test
  void aCountNeedsDifferentDevicesButTwoRequestsMayShareOne() {
    publish(
        with(shareable("gpu-0", "memory=40Gi"), "uuid=0"),
        with(shareable("gpu-1", "memory=40Gi"), "uuid=1"));
    ClaimSpec two =
        claim(request("x", "gpu", 1, "memory=1Gi"), request("y", "gpu", 1, "memory=1Gi"));

    assertThat(cluster.devicesFor(claim(request("x", "gpu", 2, "memory=1Gi"))))
        .containsExactly("a/gpu-0", "a/gpu-1");
    assertThat(cluster.devicesFor(two)).containsExactly("a/gpu-0", "a/gpu-0");
    assertThat(cluster.devicesFor(constrained(two, distinct(GPU + "/uuid"))))
        .containsExactly("a/gpu-0", "a/gpu-1");
  }

  @Test
  void aClaimGetsAllOfItsDevicesOnOneNodeOrNone() {
    cluster.apply(
        node("a"), node("b"), gpus("a", exclusive("gpu-0")), nics("b", exclusive("nic-0")));

    assertThat(cluster.refused(claim(gpu(), request("nic", "nic", 1))).request()).isEqualTo("nic");
    assertThat(cluster.state().claims().all()).isEmpty();
    assertThat(cluster.devicesFor(claim(gpu()))).containsExactly("a/gpu-0");
  }

  @Test
  void anEarlierRequestGivesWayToALaterOne() {
    publish(shareable("gpu-0", "memory=40Gi"), shareable("gpu-1", "memory=20Gi"));

    assertThat(
            cluster.devicesFor(
                claim(
                    request("small", "gpu", 1, "memory=10Gi"),
                    request("large", "gpu", 1, "memory=40Gi"))))
        .containsExactly("a/gpu-1", "a/gpu-0");
  }

  @Test
  void aMatchStepsBackToTheGpuThatHasANic() {
    publish(
        exclusive("bare"),
        with(exclusive("gpu-0"), ROOT + "=0"),
        with(exclusive("gpu-1"), ROOT + "=1"));
    cluster.apply(
        nics("a", with(exclusive("nic-2"), ROOT + "=2"), with(exclusive("nic-1"), ROOT + "=1")));

    assertThat(cluster.devicesFor(constrained(claim(gpu(), request("nic", "nic", 1)), match(ROOT))))
        .containsExactly("a/gpu-1", "a/nic-1");
  }

  @Test
  void aConstraintBindsOnlyTheRequestsThatItLists() {
    publish(
        exclusive("bare"), with(exclusive("gpu-0"), "numa=0"), with(exclusive("gpu-1"), "numa=0"));

    assertThat(
            cluster.devicesFor(
                constrained(claim(request("pair", "gpu", 2), gpu()), match(GPU + "/numa", "pair"))))
        .containsExactly("a/gpu-0", "a/gpu-1", "a/bare");
  }

  @Test
  void attributesOfDifferentTypesDoNotMatch() {
    Map<String, Attribute> number = Map.of("numa", new Attribute(Attribute.Type.INT, "0"));
    publish(with(exclusive("text"), "numa=0"), new Device("number", number, Map.of(), false));
    ClaimSpec both = claim(request("gpu", "gpu", 2));

    assertThat(cluster.refused(constrained(both, match(GPU + "/numa"))).rule())
        .isEqualTo(Rule.CONSTRAINT);
    assertThat(cluster.devicesFor(constrained(both, distinct(GPU + "/numa")))).hasSize(2);
  }

  @Test
  void aSelectorFailsAClaimOnlyIfTheSearchReachesItsDevice() {
    publish(
        exclusive("held"),
        with(exclusive("gpu-0"), "model=a"),
        exclusive("bare"),
        with(exclusive("gpu-1"), "model=a"));
    cluster.apply(nics("a", exclusive("nic-0")));
    cluster.granted(claim(gpu()));

    assertThat(cluster.devicesFor(claim(where(gpu(), "model=a")))).containsExactly("a/gpu-0");
    assertThat(cluster.refused(claim(where(gpu(), "model=a"))))
        .isEqualTo(
            Refusal.of(
                Reason.SELECTOR_ERROR,
                "A selector of request \"gpu\" failed on device gpu.example.com/a/bare: no such key: model",
                "gpu",
                Rule.SELECTOR));
    assertThat(cluster.devicesFor(claim(where(gpu(), "model?=a")))).containsExactly("a/gpu-1");
  }

  @Test
  void anEditedClassLeavesItsSharesAloneAndSelectsAnew() {
    publish(
        with(exclusive("gpu-0"), "model=a"),
        with(exclusive("gpu-1"), "model=a"),
        with(exclusive("gpu-2"), "model=b"));
    Claim before = cluster.granted(claim(gpu()));
    cluster.apply(deviceClass("gpu", "model=b"));

    assertThat(cluster.devicesFor(claim(gpu()))).containsExactly("a/gpu-2");
    assertThat(cluster.state().claims().all()).contains(before);
  }
}
