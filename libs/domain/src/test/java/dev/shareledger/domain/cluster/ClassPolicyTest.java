package dev.shareledger.domain.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.allocation.PoolStatus;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.command.Terms;
import dev.shareledger.domain.device.DriverConfig;
import dev.shareledger.domain.device.Toleration;
import dev.shareledger.domain.fixture.FakeSelectors;
import dev.shareledger.domain.fixture.Fleet;
import dev.shareledger.domain.fixture.Lives;
import dev.shareledger.domain.fixture.Policies;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Namespace;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.inventory.Sharing;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.share.Report;
import dev.shareledger.domain.value.Page;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClassPolicyTest {
  private static Outcome ask(Lives lives, String namespace, String name, ClaimSpec spec) {
    return lives.cluster.run(
        new Command.AllocateClaim(
            TestCluster.draft(namespace, name, spec), null, Precondition.NONE));
  }

  private static Outcome ask(Lives lives, String namespace, String name) {
    return ask(lives, namespace, name, Fleet.claim(Fleet.gpu("memory=5")));
  }

  @Test
  void aClassIsForItsNamespacesOnly() {
    Lives lives = new Lives("namespaces=ml,team-*", "config=ml");
    ClaimSpec configured =
        new ClaimSpec(
            List.of(Fleet.gpu("memory=5")),
            List.of(),
            List.of(new ClaimSpec.Config(List.of(), new DriverConfig(Fleet.GPU, "{}"))));

    assertThat(List.of(ask(lives, "team-a", "a"), ask(lives, "ml", "a", configured)))
        .allMatch(Outcome.Allocated.class::isInstance);
    assertThat(
            Stream.of(ask(lives, "mlops", "a"), ask(lives, "team-a", "b", configured))
                .map(outcome -> TestCluster.refusalOf(outcome).message()))
        .containsExactly(
            "Namespace mlops may not use class \"gpu\", which request \"gpu\" names.",
            "Namespace team-a may not pass driver config to class \"gpu\", which request \"gpu\" names.");
  }

  @Test
  void aWaitingClaimIsHeldToTheClassAsItIsAtTheGrant() {
    Lives lives = new Lives();
    lives.grant("a", 40);
    lives.cluster.ask("b", Fleet.claim(Fleet.gpu("memory=5")), new Terms("n1", 0, true, null));
    lives.cluster.apply(Policies.gpuClass("gpu", "namespaces=other"));

    lives.cluster.release("a");
    assertThat(lives.cluster.find("b")).isNull();
    lives.cluster.apply(Policies.gpuClass("gpu"));
    assertThat(lives.cluster.find("b")).isNotNull();
  }

  @Test
  void whatIsHiddenCannotBeProbed() {
    Lives lives = new Lives("attributes=model", "capacities=memory").watch("n1");
    lives.cluster.delete(Kind.RESOURCE_SLICE, "n2");
    lives.cluster.apply(
        Fleet.gpus(
            "n1",
            Fleet.with(Fleet.shareable("gpu-0", "memory=40", "secret=7"), "model=a", "serial=s1")));

    assertThat(lives.cluster.refused(Fleet.claim(Fleet.where(Fleet.gpu(), "serial?=s1"))).rule())
        .isEqualTo(Rule.SELECTOR);
    assertThat(
            Stream.of(
                    Fleet.claim(Fleet.gpu("secret=1")),
                    Fleet.constrained(Fleet.claim(Fleet.gpu()), Fleet.match(Fleet.GPU + "/serial")))
                .map(spec -> lives.cluster.refused(spec).reason()))
        .containsOnly(Reason.NOT_ALLOWED);
    Claim claim = lives.cluster.granted(Fleet.claim(Fleet.where(Fleet.gpu("memory=5"), "model=a")));
    Share share = claim.shares().get(0);
    assertThat(share.terms().hidden()).containsExactly("secret");
    assertThat(
            Assignments.of(lives.cluster.state(), "n1")
                .devices()
                .get(share.id())
                .device()
                .attributes())
        .containsOnlyKeys("model");
    assertThat(lives.cluster.refused(Fleet.claim(Fleet.gpu("memory=5"))).toString())
        .contains("too little left")
        .doesNotContain("secret");
    assertThat(TestCluster.refusalOf(lives.resize(claim.name(), "secret=1")).reason())
        .isEqualTo(Reason.NOT_ALLOWED);
  }

  @Test
  void anIsolatedDeviceServesOneTenantAtATimeThroughAnyClass() {
    Lives lives = new Lives("isolated").watch("n1");
    lives.cluster.apply(Policies.gpuClass("lax"));
    String id = lives.grant("a", 5);

    assertThat(
            Stream.of(ask(lives, "red", "a"), ask(lives, "ml", "b"), ask(lives, "red", "b"))
                .map(outcome -> TestCluster.claimOf(outcome).node()))
        .containsExactly("n2", "n1", "n2");
    ClaimSpec anything =
        Fleet.claim(
            Fleet.tolerating(
                Fleet.request("gpu", "lax", 1, "memory=5"),
                new Toleration(null, true, null, null, null)));
    Refusal refusal = TestCluster.refusalOf(ask(lives, "blue", "a", anything));
    assertThat(refusal.rejected()).isEqualTo(Map.of("tenant", 2L));
    assertThat(refusal.toString()).doesNotContain("red");

    String other = lives.cluster.find("b").shares().get(0).id();
    Stream.of("a", "b").forEach(lives.cluster::release);
    lives.send(id, Report.State.REMOVED, 1L);
    assertThat(ask(lives, "blue", "a")).isInstanceOf(Outcome.Refused.class);
    lives.send(other, Report.State.REMOVED, 1L);
    assertThat(TestCluster.claimOf(ask(lives, "blue", "a")).node()).isEqualTo("n1");
  }

  @Test
  void onePassThroughTheQueueGivesAnIsolatedDeviceToOneTenant() {
    Lives lives = new Lives("isolated");
    lives.grant("a", 40);
    for (String namespace : List.of("red", "blue")) {
      lives.cluster.run(
          new Command.AllocateClaim(
              TestCluster.draft(namespace, "a", Fleet.claim(Fleet.gpu("memory=5"))),
              Precondition.NONE,
              new Terms("n1", 0, true, null)));
    }

    lives.cluster.release("a");

    assertThat(lives.cluster.state().claims().all())
        .extracting(Claim::namespace)
        .containsExactly("red");
  }

  @ParameterizedTest
  @CsvSource({
    "on,,,true",
    "on,,off,false",
    "off,,on,false",
    "off,on,,true",
    "on,off,on,false",
    "off,canary,on,true",
    "canary,,,false"
  })
  void sharingGoesByClassThenClusterAndByTheNamespacesLabel(
      String cluster, String ofClass, String label, boolean shared) {
    Lives lives = ofClass == null ? new Lives() : new Lives("sharing=" + ofClass);
    lives.cluster.configure(Map.of("sharing", cluster));
    lives.cluster.apply(
        new Namespace("ml", label == null ? Map.of() : Map.of(Sharing.LABEL, label)));

    assertThat(TestCluster.claimOf(lives.ask("a", 5, null)).shares().get(0).shared())
        .isEqualTo(shared);
    assertThat(lives.charged("n1")).isEqualTo(shared ? 5 : 40);
  }

  @Test
  void switchingSharingOffLeavesSharesAloneAndOnAgainWakesTheQueue() {
    Lives lives = new Lives();
    lives.grant("a", 5);
    lives.cluster.configure(Map.of("sharing", "off"));

    assertThat(TestCluster.claimOf(lives.ask("b", 5, null)).node()).isEqualTo("n2");
    assertThat(TestCluster.refusalOf(lives.resize("a", "memory=6")).reason())
        .isEqualTo(Reason.NOT_ALLOWED);
    lives.cluster.queue("c", Fleet.claim(Fleet.gpu("memory=5")), 0);
    assertThat(lives.charged("n1")).isEqualTo(5);
    lives.cluster.configure(Map.of());
    assertThat(lives.charged("n1")).isEqualTo(10);
  }

  @Test
  void aShareKeepsTheEnforcementThatItWasGrantedUnder() {
    Lives lives = new Lives("enforced");
    lives.grant("a", 5);
    lives.cluster.apply(Policies.gpuClass("gpu"));
    lives.grant("b", 5);

    assertThat(lives.cluster.state().claims().all())
        .extracting(claim -> claim.shares().get(0).termsOrNone().enforcement())
        .containsExactly("enforced", "advisory");
  }

  @Test
  void poolsAreCountedAndPaged() {
    Lives lives = new Lives();
    lives.cluster.apply(
        Fleet.gpus(
            "n1",
            Fleet.shareable("gpu-0", "memory=40"),
            Fleet.exclusive("gpu-1"),
            Fleet.tainted(Fleet.exclusive("gpu-2"), "hot", "NoSchedule")),
        Fleet.slice(
            "half",
            Fleet.NIC,
            new ResourceSlice.Pool("half", 4, 2),
            "n1",
            Fleet.exclusive("nic-0")));
    lives.grant("a", 5);

    Page<PoolStatus> first =
        Decider.pools(lives.cluster.state(), new FakeSelectors(), null, null, "", 1);

    assertThat(first.items())
        .containsExactly(new PoolStatus(Fleet.GPU, "n1", "n1", 1, 1, 3, 1, 1, 1, null));
    assertThat(
            Decider.pools(
                    lives.cluster.state(), new FakeSelectors(), Fleet.GPU, null, first.last(), 5)
                .items())
        .extracting(PoolStatus::poolName)
        .containsExactly("n2");
    assertThat(
            Decider.pools(lives.cluster.state(), new FakeSelectors(), Fleet.NIC, null, "", 5)
                .items())
        .containsExactly(
            new PoolStatus(
                Fleet.NIC,
                "half",
                "n1",
                4,
                1,
                null,
                null,
                null,
                null,
                "It has 1 of its 2 slices."));
  }

  @Test
  void deletingAClassLetsItsSharesNeitherGrowNorProbeWhatWasHidden() {
    Lives lives = new Lives("capacities=memory");
    lives.cluster.apply(Fleet.gpus("n1", Fleet.shareable("gpu-0", "memory=40", "secret=7")));
    lives.grant("a", 10);
    lives.cluster.delete(Kind.DEVICE_CLASS, "gpu");

    assertThat(
            Stream.of("secret=8", "memory=20")
                .map(amount -> TestCluster.refusalOf(lives.resize("a", amount)).reason()))
        .containsOnly(Reason.NOT_ALLOWED);
    lives.resize("a", "memory=5");
    assertThat(lives.charged("n1")).isEqualTo(5);
  }

  @Test
  void nobodyGrowsOnAnIsolatedDeviceUntilOneTenantIsLeft() {
    Lives lives = new Lives();
    lives.grant("a", 10);
    ask(lives, "red", "b");
    lives.cluster.apply(Policies.gpuClass("gpu", "isolated"));

    assertThat(TestCluster.refusalOf(lives.resize("a", "memory=20")).rule()).isEqualTo(Rule.TENANT);

    lives.cluster.run(new Command.ReleaseClaim("red", "b", Precondition.NONE));
    lives.resize("a", "memory=20");
    assertThat(lives.charged("n1")).isEqualTo(20);
  }
}
