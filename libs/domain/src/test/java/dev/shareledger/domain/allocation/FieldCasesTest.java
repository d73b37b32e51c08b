package dev.shareledger.domain.allocation;

import static dev.shareledger.domain.fixture.Fleet.GPU;
import static dev.shareledger.domain.fixture.Fleet.amounts;
import static dev.shareledger.domain.fixture.Fleet.card;
import static dev.shareledger.domain.fixture.Fleet.claim;
import static dev.shareledger.domain.fixture.Fleet.drawing;
import static dev.shareledger.domain.fixture.Fleet.exclusive;
import static dev.shareledger.domain.fixture.Fleet.gpu;
import static dev.shareledger.domain.fixture.Fleet.gpus;
import static dev.shareledger.domain.fixture.Fleet.node;
import static dev.shareledger.domain.fixture.Fleet.range;
import static dev.shareledger.domain.fixture.Fleet.shareable;
import static dev.shareledger.domain.fixture.Fleet.tainted;
import static dev.shareledger.domain.fixture.Fleet.where;
import static dev.shareledger.domain.fixture.Fleet.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.refusal.NearMiss;
import dev.shareledger.domain.refusal.RequestReport;
import dev.shareledger.domain.refusal.Rule;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Failures that users of Kubernetes have reported, each with the right result. */
class FieldCasesTest {
  private final TestCluster cluster = new TestCluster();

  FieldCasesTest() {
    cluster.apply(node("a"));
  }

  @Test
  void anAbandonedBranchTakesNoCounter() {
    cluster.apply(
        card(
            "a",
            "slots=1",
            tainted(drawing(exclusive("x"), "slots=1"), "broken", "NoSchedule"),
            drawing(exclusive("y"), "slots=1")));

    assertThat(cluster.devicesFor(claim(gpu()))).containsExactly("a/y");
  }

  @Test
  void aFractionIsRoundedToItsStepAndBothAmountsAreRecorded() {
    cluster.apply(gpus("a", shareable("gpu-0", "4", range("0.5", "0.5", "0.5", null))));

    cluster.granted(claim(gpu("memory=1.2")));

    Share share = ((ShareAllocated) cluster.lastEvent()).shares().get(0);
    assertThat(List.of(share.requested(), share.granted()))
        .containsExactly(amounts("memory=1.2"), amounts("memory=1.5"));
  }

  @Test
  void aRefusalGivesAllThreeCauses() {
    cluster.apply(
        gpus(
            "a",
            with(exclusive("held"), "model=a"),
            tainted(with(exclusive("hot"), "model=a"), "hot", "NoSchedule"),
            with(exclusive("other"), "model=b")));
    Claim holder = cluster.granted(claim(gpu()));

    Outcome.Refused refused =
        (Outcome.Refused) cluster.allocate(claim(where(gpu(), "model=a")), null);

    assertThat(refused.refusal().message())
        .endsWith("found 0: 1 not selected, 1 tainted (hot:NoSchedule), 1 held.");
    assertThat(refused.refusal().requests())
        .containsExactly(
            new RequestReport(
                "gpu",
                "gpu",
                1L,
                0,
                Map.of("selector", 1L, "taint", 1L, "held", 1L),
                List.of(
                    new NearMiss(
                        "a",
                        GPU,
                        "a",
                        "held",
                        Rule.HELD,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        1,
                        List.of(holder.version())),
                    new NearMiss(
                        "a",
                        GPU,
                        "a",
                        "hot",
                        Rule.TAINT,
                        "hot:NoSchedule",
                        null,
                        null,
                        null,
                        null,
                        null,
                        0,
                        List.of())),
                null));
    assertThat(refused.holders()).isEqualTo(Map.of(holder.version(), holder));
  }

  @Test
  void theNextShareGoesPastAFullDevice() {
    cluster.apply(gpus("a", shareable("gpu-0", "memory=40Gi"), shareable("gpu-1", "memory=40Gi")));
    cluster.granted(claim(gpu("memory=40Gi")));

    assertThat(cluster.devicesFor(claim(gpu("memory=10Gi")))).containsExactly("a/gpu-1");
  }

  @Test
  void aDeviceWithALiveShareIsNotGivenWhole() {
    cluster.apply(gpus("a", shareable("gpu-0", "memory=40Gi")));
    cluster.granted(claim(gpu("memory=10Gi")));
    cluster.apply(gpus("a", exclusive("gpu-0", "memory=40Gi")));

    assertThat(cluster.refused(claim(gpu())).rule()).isEqualTo(Rule.HELD);
  }
}
