package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.fixture.PodLab.pod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.command.ClaimManifest;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.fixture.Disks;
import dev.shareledger.domain.fixture.Fleet;
import dev.shareledger.domain.fixture.PodLab;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.ClaimTemplate;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.PodGroup;
import dev.shareledger.domain.inventory.ResourceQuota;
import dev.shareledger.domain.inventory.VolumeClaim;
import dev.shareledger.domain.pod.Phase;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.workload.PodClaim;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Nobody is evicted for a pod that could not then be placed, or that has its room already. */
class NeedlessEvictionTest {
  private final PodLab lab = new PodLab(4, 4).priorities(1, 3, 9).watch("n1", "n2");

  @BeforeEach
  void templates() {
    Stream.of("ml", "other")
        .forEach(
            namespace ->
                lab.cluster.apply(
                    new ClaimTemplate(
                        namespace, "t", Map.of(), Map.of(), Fleet.claim(Fleet.gpu()))));
  }

  private void gpus(int count) {
    lab.cluster.apply(Fleet.gpus("n1", Fleet.devices(count, i -> Fleet.exclusive("gpu-" + i))));
  }

  private void applyClaim(String name, ClaimSpec spec) {
    lab.cluster.run(
        new Command.ApplyObjects(
            List.of(),
            List.of(new ClaimManifest(TestCluster.draft("ml", name, spec), null, name)),
            Precondition.NONE));
  }

  private void allowGpus(int count) {
    lab.cluster.apply(
        new ResourceQuota(
            "ml",
            "q",
            Map.of(),
            Fleet.amounts("gpu.deviceclass.resource.k8s.io/devices=" + count)));
  }

  private void othersHoldGpus(String... names) {
    Stream.of(names)
        .forEach(
            name ->
                lab.place(
                    pod(name).priority(1).template("t").with(pod -> pod.namespace = "other")));
  }

  private void exit(String name) {
    lab.phase(name, Phase.SUCCEEDED);
  }

  @Test
  void aQuotaCountsThePodsThatHavePreemptedAlready() {
    gpus(4);
    othersHoldGpus("a", "b", "c", "d");
    allowGpus(2);
    lab.queue(pod("p").priority(9).template("t"));
    lab.apply(pod("q").priority(9).template("t"), pod("r").priority(9).template("t"));
    lab.queue(pod("s", "cpu=1").priority(9).template("t"));
    assertThat(lab.terminating()).containsExactly("c", "d");
  }

  @Test
  void aQuotaCountsThePodsThatTheSameRoundHasPlaced() {
    gpus(2);
    othersHoldGpus("a");
    allowGpus(1);
    lab.apply(pod("p").priority(9).template("t"), pod("q").priority(9).template("t"));
    assertThat(lab.terminating()).isEmpty();
  }

  @Test
  void aPodThatItsQuotaKeptFromPreemptingDoesSoOnceThatHasRoom() {
    gpus(1);
    othersHoldGpus("a");
    allowGpus(1);
    applyClaim("idle", Fleet.claim(Fleet.gpu()));
    lab.queue(pod("p").priority(9).template("t"));
    assertThat(lab.terminating()).isEmpty();
    lab.cluster.release("idle");
    assertThat(lab.terminating()).containsExactly("a");
  }

  @Test
  void podsThatShareAClaimFreeItsDeviceOnce() {
    gpus(2);
    Stream.of("a", "b").forEach(name -> lab.place(pod(name).priority(1).template("t")));
    applyClaim("shared", Fleet.claim(Fleet.gpu()));
    Stream.of("p", "q").forEach(name -> lab.queue(pod(name).priority(9).claim("shared")));
    assertThat(lab.terminating()).containsExactly("b");
    exit("b");
    lab.removeShares();
    assertThat(Stream.of("p", "q").map(name -> lab.find(name).node())).containsOnly("n1");
  }

  @Test
  void ofTwoPodsWithAVolumeForOneTheSecondPreemptsOnlyInTheFirstsPlace() {
    lab.place(pod("a", "cpu=4").priority(1).on("n1"));
    lab.place(pod("b", "cpu=4").priority(1).on("n2"));
    lab.cluster.apply(Disks.volume("v"), new VolumeClaim("ml", "v", Map.of(), "", "v", true));
    lab.queue(pod("p", "cpu=4").priority(9).volumes("v").on("n1"));
    lab.queue(pod("q", "cpu=4").priority(9).volumes("v").on("n2"));
    assertThat(lab.terminating()).containsExactly("a");
    lab.delete("p", null);
    assertThat(lab.terminating()).containsExactly("a", "b");
  }

  @Test
  void nobodyIsEvictedForASlotThatARecoveringLimitIsAboutToGive() {
    Disks disks = new Disks(lab.cluster);
    lab.cluster.configure(Map.of("volumeLimitSeconds", "400"));
    disks.bound("v1", "v2", "v3");
    disks.declare("n2", 0L);
    disks.report("n1", 8, 1, "1");
    lab.place(pod("a").priority(1).volumes("v1"));
    disks.attach("n1", "v1");
    lab.pass(500);
    lab.queue(pod("p").priority(9).volumes("v2"));
    lab.queue(pod("q").priority(9).volumes("v3"));
    disks.report("n1", 8, 2, "1");
    assertThat(lab.terminating()).isEmpty();
    disks.attach("n1", "v2");
    disks.attached("n1", "v2", null);
    assertThat(lab.find("q").node()).isEqualTo("n1");
  }

  @Test
  void aPodSparesThoseWithoutWhichItsGangIsTooSmall() {
    lab.cluster.apply(new PodGroup("ml", "g", Map.of(), List.of(), 2));
    lab.place(pod("high", "cpu=4").priority(9).on("n2"));
    lab.apply(
        pod("a", "cpu=2").priority(1).with(pod -> pod.group = "g"),
        pod("b", "cpu=2").priority(1).with(pod -> pod.group = "g"));
    lab.queue(pod("p", "cpu=4").priority(9).with(pod -> pod.group = "g"));
    assertThat(lab.terminating()).isEmpty();
    lab.queue(pod("q", "cpu=2").priority(9).with(pod -> pod.group = "g"));
    assertThat(lab.terminating()).containsExactly("b");
  }

  @Test
  void aNetworkDeviceStaysKeptWhileTheDriverOfAnotherNodeLetsGo() {
    lab.cluster.apply(Fleet.network("net", new Reach(null, null, true), Fleet.exclusive("x")));
    ClaimSpec nic = Fleet.claim(Fleet.request("nic", "nic", 1));
    lab.cluster.apply(new ClaimTemplate("ml", "nic", Map.of(), Map.of(), nic));
    applyClaim("shared", nic);
    lab.place(pod("first").priority(1).claim("shared").on("n2"));
    lab.place(pod("a").priority(1).claim("shared").on("n1"));
    exit("first");
    lab.queue(pod("p").priority(9).template("nic"));
    exit("a");
    lab.cluster.restart();
    assertThat(lab.nomination("p")).isEqualTo("n1");
  }

  @Test
  void aNominationGoesStaleWhenItsGroupsClaimIsAllocatedOutOfReach() {
    gpus(1);
    lab.cluster.apply(
        Fleet.gpus("n2", Fleet.exclusive("gpu-0")),
        new PodGroup("ml", "g", Map.of(), List.of(new PodClaim("gpu", null, "t")), null));
    Stream.of("a", "b").forEach(name -> lab.place(pod(name, "cpu=4").priority(9)));
    lab.queue(pod("p", "cpu=4").priority(1).template("t").with(pod -> pod.group = "g"));
    lab.nominate("p", "n1", "d");
    lab.place(pod("q").priority(1).template("t").on("n2").with(pod -> pod.group = "g"));
    assertThat(lab.nomination("p")).isEqualTo("n1 Stale: out of a claim's reach");
  }

  @Test
  void aQuotaCountsAPreemptorsExtendedResourcesOnce() {
    gpus(2);
    othersHoldGpus("a", "b");
    lab.cluster.apply(
        new DeviceClass("gpu", Map.of(), List.of("driver=" + Fleet.GPU), "a.io/gpu"),
        new ResourceQuota("ml", "q", Map.of(), Fleet.amounts("requests.a.io/gpu=2")));
    lab.queue(pod("p", "a.io/gpu=/1").priority(9));
    lab.queue(pod("q").priority(9).template("t"));
    assertThat(lab.terminating()).containsExactly("a", "b");
  }

  @Test
  void aClaimThatEndsWithTheVictimHasItsDeviceKeptForTheNomineeThatSharesIt() {
    gpus(1);
    applyClaim("shared", Fleet.claim(Fleet.gpu()));
    lab.place(pod("a", "cpu=4").priority(1).claim("shared"));
    lab.queue(pod("p", "cpu=4").priority(9).claim("shared"));
    exit("a");
    lab.cluster.queue("plain", Fleet.claim(Fleet.gpu()), 0);
    lab.removeShares();
    assertThat(lab.nomination("p")).isEqualTo("n1 BoundThere");
  }

  @Test
  void anEarlierNomineeThatPreemptsKeepsWhatItHasFreed() {
    lab.place(pod("high", "cpu=4").priority(9).on("n2"));
    lab.place(pod("leaving", "cpu=2").priority(9).on("n1"));
    lab.place(pod("a", "cpu=2").priority(1).on("n1"));
    lab.queue(pod("first", "cpu=4").priority(3));
    lab.queue(pod("second", "cpu=4").priority(3).with(pod -> pod.preemptionPolicy = "Never"));
    lab.nominate("first", "n1", "d1");
    lab.nominate("second", "n1", "d2");
    exit("leaving");
    exit("a");
    assertThat(lab.nomination("first")).isEqualTo("n1 BoundThere");
  }
}
