package dev.shareledger.domain.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.command.ClaimManifest;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.command.Terms;
import dev.shareledger.domain.fixture.Fleet;
import dev.shareledger.domain.fixture.Lives;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.ResourceQuota;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.quota.QuotaKey;
import dev.shareledger.domain.refusal.QuotaExcess;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.share.Report;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class QuotaTest {
  private static final String MEMORY = "gpu.deviceclass.shareledger.dev/memory";
  private static final String DEVICES = "gpu.deviceclass.resource.k8s.io/devices";

  private final Lives lives = new Lives();

  private ResourceQuota quota(String... hard) {
    ResourceQuota quota = new ResourceQuota("ml", "q", Map.of(), Fleet.amounts(hard));
    lives.cluster.apply(quota);
    return quota;
  }

  private static QuotaExcess excessOf(Outcome outcome) {
    assertThat(TestCluster.refusalOf(outcome).reason()).isEqualTo(Reason.QUOTA_EXCEEDED);
    return TestCluster.refusalOf(outcome).quota();
  }

  @Test
  void capacityIsCheckedOnTheRoundedAmount() {
    lives.cluster.apply(
        Fleet.gpus("n1", Fleet.shareable("gpu-0", "40", Fleet.range("10", "10", "10", null))));
    lives.grant("before-the-quota", 1);
    quota(MEMORY + "=25");

    assertThat(excessOf(lives.ask("a", 11, null)))
        .isEqualTo(new QuotaExcess("q", MEMORY, Quantity.of(25), Quantity.of(10), Quantity.of(20)));
    assertThat(lives.ask("a", 10, null)).isInstanceOf(Outcome.Allocated.class);
    assertThat(excessOf(lives.resize("a", "memory=11")).needed()).isEqualTo(Quantity.of(10));
  }

  @Test
  void countsAreChargedFromTheSpecAtCreation() {
    lives.cluster.apply(
        new DeviceClass("gpu", Map.of(), List.of("driver=" + Fleet.GPU), "example.com/gpu"));
    ResourceQuota quota =
        quota(
            QuotaKey.CLAIMS + "=2",
            DEVICES + "=99",
            "nic.deviceclass.resource.k8s.io/devices=99",
            "requests.example.com/gpu=99",
            "requests.deviceclass.resource.kubernetes.io/gpu=99",
            "services=0");

    lives.cluster.queue("all", Fleet.claim(Fleet.all(Fleet.gpu("memory=99"))), 0);
    lives.cluster.queue(
        "choices",
        Fleet.claim(
            Fleet.request("r/a", "gpu", 3),
            Fleet.request("r/b", "gpu", 2),
            Fleet.request("r/c", "nic", 4)),
        0);

    assertThat(QuotaCheck.used(lives.cluster.state(), quota))
        .isEqualTo(
            Fleet.amounts(
                QuotaKey.CLAIMS + "=2",
                DEVICES + "=35",
                "nic.deviceclass.resource.k8s.io/devices=4",
                "requests.example.com/gpu=35",
                "requests.deviceclass.resource.kubernetes.io/gpu=35"));
    assertThat(excessOf(lives.cluster.queue("third", Fleet.claim(), 0)).key())
        .isEqualTo(QuotaKey.CLAIMS);
    lives.cluster.release("all");
    assertThat(lives.ask("third", 1, null)).isInstanceOf(Outcome.Allocated.class);
  }

  @Test
  void claimsOfOneCommandCountTogether() {
    quota(MEMORY + "=25", DEVICES + "=2");
    ClaimSpec spec = Fleet.claim(Fleet.gpu("memory=15"));

    assertThat(excessOf(lives.cluster.allocateAll(List.of(spec, spec), false)).key())
        .isEqualTo(MEMORY);
    List<ClaimManifest> three =
        Stream.of("a", "b", "c")
            .map(name -> new ClaimManifest(TestCluster.draft("ml", name, spec), null, name))
            .toList();
    assertThat(
            excessOf(
                    lives.cluster.run(
                        new Command.ApplyObjects(List.of(), three, Precondition.NONE)))
                .key())
        .isEqualTo(DEVICES);
    assertThat(lives.cluster.state().claims().size() + lives.cluster.state().pending().size())
        .isZero();
  }

  @Test
  void waitingClaimsGetQuotaAsItComesFreeOnAnyNode() {
    lives.watch("n1");
    quota(MEMORY + "=20");
    String id = lives.grant("a", 20);
    Stream.of("b", "c")
        .forEach(
            name ->
                lives.cluster.ask(
                    name, Fleet.claim(Fleet.gpu("memory=15")), new Terms("n2", 0, true, null)));
    assertThat(
            excessOf(lives.cluster.queue("hopeless", Fleet.claim(Fleet.gpu("memory=21")), 0)).key())
        .isEqualTo(MEMORY);

    lives.cluster.release("a");
    assertThat(lives.charged("n2")).as("while it is releasing").isZero();
    lives.send(id, Report.State.REMOVED, 1L);
    assertThat(lives.charged("n2")).isEqualTo(15);
    quota(MEMORY + "=30");
    assertThat(lives.charged("n2")).isEqualTo(30);
  }

  @Test
  void aNamespaceOverItsLimitCanStillShrinkAndOthersAreUnbound() {
    lives.grant("a", 30);
    quota(MEMORY + "=10");

    lives.resize("a", "memory=20");
    lives.cluster.run(
        new Command.AllocateClaim(
            TestCluster.draft("other", "a", Fleet.claim(Fleet.gpu("memory=15"))),
            null,
            Precondition.NONE));

    assertThat(lives.charged("n1")).isEqualTo(35);
  }
}
