package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.fixture.PodLab.pod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.command.ClaimManifest;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.command.Terms;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.fixture.Fleet;
import dev.shareledger.domain.fixture.PodLab;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.ClaimTemplate;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.ResourceQuota;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.rollout.RolloutSpec;
import dev.shareledger.domain.workload.PodClaim;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What waits is served when its cause ends, wherever that happens, and only then. */
class PodWakingTest {
  private static final ClaimSpec ONE_GPU = Fleet.claim(Fleet.gpu());
  private final PodLab lab = new PodLab(8, 8);

  @BeforeEach
  void aGpuOnEachNode() {
    Stream.of("n1", "n2")
        .forEach(node -> lab.cluster.apply(Fleet.gpus(node, Fleet.exclusive("gpu-0"))));
    lab.cluster.apply(new ClaimTemplate("ml", "t", Map.of(), Map.of(), ONE_GPU));
  }

  private void allowOneClaim() {
    lab.cluster.apply(
        new ResourceQuota(
            "ml", "q", Map.of(), Fleet.amounts("count/resourceclaims.resource.k8s.io=1")));
  }

  private void applyClaim(String name) {
    lab.cluster.run(
        new Command.ApplyObjects(
            List.of(),
            List.of(new ClaimManifest(TestCluster.draft("ml", name, ONE_GPU), null, name)),
            Precondition.NONE));
  }

  @Test
  void quotaThatAnUnallocatedClaimGivesBackServesAPod() {
    allowOneClaim();
    applyClaim("idle");
    lab.queue(pod("a").template("t"));
    assertThat(lab.find("a").node()).isNull();
    lab.cluster.release("idle");
    assertThat(lab.find("a").node()).isEqualTo("n1");
  }

  @Test
  void anExitUnderAQuotaRetriesOnlyThePodsThatTheQuotaBarred() {
    allowOneClaim();
    lab.place(pod("first").template("t"));
    lab.apply(pod("barred").template("t"), pod("huge", "cpu=9"));
    ClusterState state = lab.cluster.state();
    Context context =
        new Context(
            Instant.EPOCH,
            () -> "id",
            (expression, driver, device) -> new SelectorEngine.Verdict(true, null, 1));
    Decider.decide(state, new PodCommand.DeletePod("ml", "first", Precondition.NONE, null), context)
        .events()
        .forEach(event -> state.apply(event, state.next(Instant.EPOCH)));
    assertThat(state.takeChore(Instant.EPOCH))
        .isEqualTo(new PodCommand.ServePods(Set.of("n1"), Set.of("ml/barred")));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPodWaitsWhileAnotherClaimHasTheNameOfItsExtendedClaim(boolean allocated) {
    lab.queue(pod("a", "a.io/gpu=/1"));
    String name = ClaimPlan.nameFor("a", lab.find("a").uid(), "extended-resources");
    if (allocated) {
      lab.cluster.ask(name, ONE_GPU, Terms.now("n2"));
    } else {
      applyClaim(name);
    }
    lab.cluster.apply(new DeviceClass("gpu", Map.of(), List.of("driver=" + Fleet.GPU), "a.io/gpu"));
    assertThat(lab.find("a").node()).isNull();
    lab.cluster.release(name);
    assertThat(lab.find("a").node()).isEqualTo("n1");
  }

  @Test
  void twoClaimsOfOnePodNeverGetOneName() {
    lab.cluster.apply(
        new DeviceClass("gpu", Map.of(), List.of("driver=" + Fleet.GPU), "a.io/gpu"),
        Fleet.gpus("n1", Fleet.exclusive("gpu-0"), Fleet.exclusive("gpu-1")));
    assertThat(
            lab.refused(
                    pod("a", "a.io/gpu=/1")
                        .with(pod -> pod.claims.add(new PodClaim("extended-resources", null, "t"))))
                .reason())
        .isEqualTo(Reason.ALREADY_EXISTS);
  }

  @Test
  void aWindowThatIsSetLaterServesWhatAwaitsApproval() {
    lab.cluster.configure(Map.of("approveAbove", "cpu=1"));
    Stream.of("a", "b")
        .forEach(
            name ->
                lab.place(
                    pod(name, "cpu=1").with(pod -> pod.node = name.equals("a") ? "n1" : "n2")));
    lab.resize("a", "cpu=2");
    lab.cluster.run(
        new PodCommand.StartRollout(
            "ml",
            "r",
            new RolloutSpec(Map.of(), Map.of("name", "n2"), PodLab.sizes("cpu=3"), 1, 1, 1, 300, 0),
            "dev"));
    assertThat(
            lab.eventsOf(
                () ->
                    lab.cluster.configure(Map.of("approveAbove", "cpu=1", "resizeSeconds", "60"))))
        .hasSize(1);
    lab.cluster.configure(Map.of("approveAbove", "cpu=1", "maintenanceWindow", "00:00-00:00"));
    assertThat(Stream.of("n1", "n2").map(lab::cpu)).containsExactly("2+0", "3+0");
  }
}
