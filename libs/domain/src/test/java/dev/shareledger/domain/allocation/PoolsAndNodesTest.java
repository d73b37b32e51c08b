package dev.shareledger.domain.allocation;

import static dev.shareledger.domain.fixture.Fleet.GPU;
import static dev.shareledger.domain.fixture.Fleet.claim;
import static dev.shareledger.domain.fixture.Fleet.cordoned;
import static dev.shareledger.domain.fixture.Fleet.exclusive;
import static dev.shareledger.domain.fixture.Fleet.gpu;
import static dev.shareledger.domain.fixture.Fleet.gpus;
import static dev.shareledger.domain.fixture.Fleet.node;
import static dev.shareledger.domain.fixture.Fleet.request;
import static dev.shareledger.domain.fixture.Fleet.slice;
import static dev.shareledger.domain.fixture.TestCluster.claimOf;
import static dev.shareledger.domain.fixture.TestCluster.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.refusal.Rule;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolsAndNodesTest {
  private final TestCluster cluster = new TestCluster();

  @BeforeEach
  void registerNodes() {
    cluster.apply(node("a"), node("b"));
  }

  private static ResourceSlice part(String name, long generation, long slices, String device) {
    return slice(
        name, GPU, new ResourceSlice.Pool("p", generation, slices), "a", exclusive(device));
  }

  @Test
  void devicesAreTriedByPoolThenSliceBytewiseThenAsListed() {
    cluster.apply(
        part("s2", 1, 2, "in-s2"),
        part("s10", 1, 2, "in-s10"),
        slice("z", GPU, new ResourceSlice.Pool("o", 1, 1), "a", exclusive("y"), exclusive("x")));

    assertThat(cluster.devicesFor(claim(request("gpu", "gpu", 4))))
        .containsExactly("o/y", "o/x", "p/in-s10", "p/in-s2");
  }

  @Test
  void anIncompleteGenerationHidesTheOlderOneUntilItIsWhole() {
    cluster.apply(part("old", 1, 1, "gpu-old"), part("new-0", 2, 2, "gpu-0"));
    assertThat(cluster.refused(claim(gpu())).rejected()).isEqualTo(Map.of("pool", 1L));

    cluster.apply(part("new-1", 2, 2, "gpu-1"));
    assertThat(cluster.devicesFor(claim(request("gpu", "gpu", 2))))
        .containsExactly("p/gpu-0", "p/gpu-1");
    assertThat(cluster.refused(claim(gpu())).rejected()).isEqualTo(Map.of("held", 2L));
  }

  @Test
  void aDriverMayResetItsGeneration() {
    cluster.apply(part("s", 7, 1, "gpu-0"));
    cluster.granted(claim(gpu()));
    cluster.apply(part("s", 0, 1, "gpu-1"));

    assertThat(cluster.devicesFor(claim(gpu()))).containsExactly("p/gpu-1");
  }

  @ParameterizedTest
  @CsvSource({"1, 1, gpu-1", "2, 3, gpu-1", "2, 2, gpu-0"})
  void aPoolWithTheWrongCountOrARepeatedDeviceIsPassedOver(long one, long other, String device) {
    cluster.apply(
        part("s0", 1, one, "gpu-0"), part("s1", 1, other, device), gpus("b", exclusive("gpu-0")));

    assertThat(cluster.devicesFor(claim(gpu()))).containsExactly("b/gpu-0");
    assertThat(refusalOf(cluster.allocate(claim(gpu()), "a")).rule()).isEqualTo(Rule.POOL);
  }

  @Test
  void aPoolIsCompleteOnlyWithItsSlicesOnOtherNodes() {
    cluster.apply(
        part("s0", 1, 2, "gpu-0"),
        slice("s1", GPU, new ResourceSlice.Pool("p", 1, 2), "b", exclusive("gpu-1")));
    cluster.release(cluster.granted(claim(gpu())));
    cluster.delete(Kind.RESOURCE_SLICE, "s1");

    assertThat(cluster.refused(claim(gpu())).rule()).isEqualTo(Rule.POOL);
  }

  @Test
  void cordonedAndUnregisteredNodesGetNothingUntilTheyAreApplied() {
    cluster.apply(cordoned("a"), gpus("a", exclusive("gpu-0")), gpus("c", exclusive("gpu-0")));

    assertThat(cluster.refused(claim(gpu())).rejected()).isEqualTo(Map.of("node", 2L));
    assertThat(refusalOf(cluster.allocate(claim(gpu()), "a")).message())
        .isEqualTo("Node a is cordoned.");
    assertThat(refusalOf(cluster.allocate(claim(gpu()), "c")).message())
        .isEqualTo("Node c is not registered.");
    cluster.apply(node("c"));
    assertThat(cluster.granted(claim(gpu())).node()).isEqualTo("c");
    cluster.apply(node("a"));
    assertThat(cluster.granted(claim(gpu())).node()).isEqualTo("a");
  }

  @Test
  void aNodesTaintsDoNotBindAClaim() {
    List<Node.Taint> taints = List.of(new Node.Taint("gpu", null, "NoSchedule"));
    cluster.apply(
        new Node("a", Map.of(), false, taints, Map.of(), Map.of()), gpus("a", exclusive("gpu-0")));

    assertThat(cluster.granted(claim(gpu())).node()).isEqualTo("a");
  }

  @Test
  void aPinnedClaimGoesToItsNodeOrNowhere() {
    cluster.apply(gpus("a", exclusive("gpu-0")), gpus("b", exclusive("gpu-0")));

    assertThat(claimOf(cluster.allocate(claim(gpu()), "b")).node()).isEqualTo("b");
    assertThat(refusalOf(cluster.allocate(claim(gpu()), "b")).node()).isEqualTo("b");
  }

  @Test
  void aClaimForNothingIsGrantedOnNoNode() {
    Claim empty = cluster.granted(claim());

    assertThat(empty.node()).isNull();
    assertThat(empty.shares()).isEmpty();
  }
}
