package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.fixture.PodLab.pod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.ClaimManifest;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.command.Reservation;
import dev.shareledger.domain.command.ShareCommand;
import dev.shareledger.domain.command.Terms;
import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.DriverConfig;
import dev.shareledger.domain.device.NodeResourceMapping;
import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.fixture.Fleet;
import dev.shareledger.domain.fixture.Lives;
import dev.shareledger.domain.fixture.PodLab;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.ClaimTemplate;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.DeviceTaintRule;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.PodGroup;
import dev.shareledger.domain.inventory.ResourceQuota;
import dev.shareledger.domain.pod.Phase;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.share.Report;
import dev.shareledger.domain.workload.Container;
import dev.shareledger.domain.workload.PodClaim;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PodClaimsTest {
  private static final ClaimSpec ONE_GPU = Fleet.claim(Fleet.gpu());

  private final PodLab lab = new PodLab(2, 8);

  @BeforeEach
  void twoGpusOnEachNode() {
    Stream.of("n1", "n2")
        .forEach(
            node ->
                lab.cluster.apply(
                    Fleet.gpus(node, Fleet.exclusive("gpu-0"), Fleet.exclusive("gpu-1"))));
    lab.cluster.apply(new ClaimTemplate("ml", "t", Map.of(), Map.of(), ONE_GPU));
  }

  private void applyClaim(String name) {
    lab.cluster.run(
        new Command.ApplyObjects(
            List.of(),
            List.of(new ClaimManifest(TestCluster.draft("ml", name, ONE_GPU), null, name)),
            Precondition.NONE));
  }

  private Claim claimOf(String pod) {
    return lab.cluster.find(lab.find(pod).berth().claims().get(0).claim());
  }

  private List<String> reservedFor(Claim claim) {
    return PodReadings.reservationsOf(lab.cluster.state(), claim).stream()
        .map(Reservation::name)
        .toList();
  }

  @Test
  void aPodAndItsClaimAreOneDecision() {
    assertThat(lab.eventsOf(() -> lab.place(pod("a", "cpu=4").template("t"))))
        .containsExactly("ShareAllocated", "pod placed");
    assertThat(claimOf("a").node()).as("the first node with room for both").isEqualTo("n2");
    lab.place(pod("b", "cpu=3").template("t"));

    assertThat(lab.eventsOf(() -> lab.ask(pod("c", "cpu=3").template("t"))))
        .containsExactly("PodRefused");
    lab.place(pod("d", "cpu=1").template("t"));
    lab.place(pod("e", "cpu=0").template("t"));
    assertThat(lab.refused(pod("f", "cpu=1").template("t")).message())
        .startsWith("2 nodes have room for pod f. Claim f-gpu-")
        .contains("4 held");
    assertThat(lab.eventsOf(() -> lab.delete("a", null)))
        .containsExactly("pod deleted", "ended Unreserved", "freed Unreserved");
  }

  @Test
  void onlyTheOtherHoldsAClaimOnceOneHasSucceededAndALateReportAddsNoEvent() {
    applyClaim("shared");
    Stream.of("p", "q").forEach(name -> lab.place(pod(name).claim("shared")));

    lab.phase("p", Phase.SUCCEEDED);
    assertThat(lab.eventsOf(() -> lab.phase("p", Phase.RUNNING))).isEmpty();
    assertThat(reservedFor(lab.cluster.find("shared"))).containsExactly("q");
    assertThat(TestCluster.refusalOf(lab.cluster.release("shared")).reason())
        .isEqualTo(Reason.IN_USE);

    lab.delete("q", null);
    assertThat(lab.cluster.find("shared")).isNull();
    assertThat(lab.cluster.state().pending().find("ml", "shared"))
        .as("kept, to be allocated afresh")
        .isNotNull();
  }

  @Test
  void aPostedClaimPinsItsPodsAndOutlivesThem() {
    lab.cluster.ask("posted", ONE_GPU, Terms.now("n1"));

    assertThat(lab.refused(pod("big", "cpu=4").claim("posted")).rejected())
        .isEqualTo(Map.of("insufficient cpu", 1L, "out of a claim's reach", 1L));
    lab.place(pod("a").claim("posted"));
    lab.delete("a", null);
    assertThat(lab.cluster.find("posted")).isNotNull();
  }

  @Test
  void aPodWaitsForItsClaimOrTemplateToBeApplied() {
    assertThat(lab.refused(pod("a").claim("later")).reason()).isEqualTo(Reason.MISSING);
    lab.apply(pod("a").claim("later"), pod("b").claim("later"), pod("c").template("u"));

    applyClaim("later");
    lab.cluster.apply(new ClaimTemplate("ml", "u", Map.of(), Map.of(), ONE_GPU));

    assertThat(lab.cluster.state().pods().queue().size()).isZero();
    assertThat(lab.cluster.state().claims().size()).isEqualTo(2);
  }

  @Test
  void aPodIsNotReadyBeforeItsShareAndAForcedOnesShareWaitsForTheDriver() {
    lab.watch("n1");
    lab.run(pod("a", "cpu=1").template("t"));
    String id = claimOf("a").shares().get(0).id();

    assertThat(PodReadings.viewOf(lab.cluster.state(), lab.find("a")).ready()).isFalse();
    lab.cluster.run(
        new ShareCommand.ReportShare(id, Lives.report(Report.State.ENFORCED, 1L), null, null));
    assertThat(PodReadings.viewOf(lab.cluster.state(), lab.find("a")).ready()).isTrue();
    assertThat(lab.eventsOf(() -> lab.delete("a", 0L)))
        .containsExactly("pod deleted", "ended Unreserved", "share releasing");
    assertThat(lab.cpu("n1")).isEqualTo("0+0");
  }

  @Test
  void aClaimThatLosesItsDeviceStopsItsPods() {
    lab.watch("n1");
    applyClaim("shared");
    Stream.of("p", "q").forEach(name -> lab.place(pod(name).claim("shared")));

    List<String> events =
        lab.eventsOf(
            () ->
                lab.cluster.apply(
                    new DeviceTaintRule(
                        "hot",
                        Map.of(),
                        new DeviceTaintRule.Selector(null, "n1", null, null, List.of()),
                        new Taint("hot", null, "NoExecute", null))));

    assertThat(events)
        .containsExactly(
            "ObjectApplied",
            "ended Evicted",
            "share releasing",
            "ClaimApplied",
            "pod terminating",
            "pod terminating");
    assertThat(lab.place(pod("r").claim("shared"))).isEqualTo("n2");
    Stream.of("p", "q").forEach(name -> lab.phase(name, Phase.FAILED));
    assertThat(reservedFor(lab.cluster.find("shared"))).containsExactly("r");
  }

  @Test
  void anExtendedResourceIsCountedWhereAPluginHasItAndServedByAClaimElsewhere() {
    lab.cluster.apply(
        new DeviceClass("gpu", Map.of(), List.of("driver=" + Fleet.GPU), "a.io/gpu"),
        PodLab.node("n1", "a.io/gpu=2"),
        new ResourceQuota("ml", "q", Map.of(), Fleet.amounts("requests.a.io/gpu=4")));

    assertThat(lab.place(pod("a", "a.io/gpu=/2"))).isEqualTo("n1");
    assertThat(lab.find("a").berth().claims()).isEmpty();
    lab.apply(pod("b", "a.io/gpu=/1").container("init", Container.Role.INIT, "a.io/gpu=/2"));

    assertThat(claimOf("b").shares())
        .extracting(share -> share.request() + " " + share.pool())
        .containsExactly("container-0-request-0 n2", "container-1-request-0 n2");
    assertThat(lab.cluster.state().pods().useOf("n2").held()).containsOnlyKeys("pods");
    assertThat(lab.refused(pod("c", "a.io/gpu=/1")).quota().used())
        .as("the pod and its claim count once")
        .isEqualTo(Quantity.of(4));
  }

  @Test
  void cpuThroughADeviceIsAddedOnceToOnePodThatCannotBeResized() {
    for (String node : List.of("n1", "n2")) {
      lab.cluster.apply(
          Fleet.nics(
              node,
              new Device(
                  "numa-0",
                  Map.of(),
                  Map.of("cores", new Capacity(Quantity.of(8), null)),
                  true,
                  List.of(),
                  List.of(),
                  null,
                  false,
                  null,
                  Map.of("cpu", new NodeResourceMapping("cores", null)))));
    }
    lab.cluster.apply(
        new ClaimTemplate(
            "ml",
            "cores",
            Map.of(),
            Map.of(),
            Fleet.claim(Fleet.request("cpu", "nic", 1, "cores=3"))));

    assertThat(lab.place(pod("a", "cpu=1").template("cores"))).isEqualTo("n2");
    assertThat(lab.cpu("n2")).isEqualTo("4+0");
    assertThat(lab.refused(pod("b").claim(claimOf("a").name())).reason()).isEqualTo(Reason.IN_USE);
    assertThat(PodLab.errorsOf(lab.resize("a", "cpu=2")))
        .singleElement()
        .asString()
        .contains("through its devices");
    assertThat(
            lab.refused(
                    pod("c", "cpu=1")
                        .template("cores")
                        .with(pod -> pod.own = PodLab.resources("cpu=2")))
                .message())
        .contains("pod-level request");
    lab.place(pod("c", "cpu=1").template("cores").with(pod -> pod.own = PodLab.resources("cpu=4")));
    assertThat(lab.cpu("n2")).isEqualTo("8+0");
  }

  @Test
  void aGroupHoldsOneClaimForAllOfItsPodsUntilItIsDeleted() {
    lab.cluster.apply(
        new PodGroup("ml", "g", Map.of(), List.of(new PodClaim("gpu", null, "t")), 2));
    lab.apply(
        Stream.of("a", "b")
            .map(name -> pod(name).template("t").with(pod -> pod.group = "g"))
            .toArray(PodLab.Draft[]::new));
    Claim claim = claimOf("a");

    assertThat(claimOf("b")).isEqualTo(claim);
    assertThat(TestCluster.refusalOf(lab.cluster.delete(Kind.POD_GROUP, "ml/g")).reason())
        .isEqualTo(Reason.IN_USE);
    Stream.of("a", "b").forEach(name -> lab.delete(name, null));
    lab.cluster.restart();
    assertThat(reservedFor(claim)).containsExactly("g");
    lab.cluster.delete(Kind.POD_GROUP, "ml/g");
    assertThat(lab.cluster.state().claims().size() + lab.cluster.state().pods().holds().size())
        .isZero();
  }

  @Test
  void whatMightNotFitAnEventIsRefusedBeforeAChoreCanMeetIt() {
    ClaimSpec.Config config =
        new ClaimSpec.Config(List.of(), new DriverConfig(Fleet.GPU, "x".repeat(10_000)));
    lab.cluster.apply(
        new ClaimTemplate(
            "ml",
            "large",
            Map.of(),
            Map.of(),
            new ClaimSpec(ONE_GPU.requests(), List.of(), Collections.nCopies(9, config))));
    PodLab.Draft crowded = pod("b");
    IntStream.range(0, 200).forEach(i -> crowded.container("c" + i, Container.Role.SIDECAR));

    assertThat(
            Stream.of(pod("a").template("large"), crowded)
                .map(draft -> lab.refused(draft).reason()))
        .containsOnly(Reason.LIMIT_EXCEEDED);
  }

  @Test
  void coresAreAlignedWithTheGpuByTheirNumaNode() {
    String numa = "resource.kubernetes.io/numaNode";
    lab.cluster.apply(
        Fleet.gpus("n2", Fleet.with(Fleet.exclusive("gpu-0"), numa + "=1")),
        Fleet.nics(
            "n2",
            Fleet.devices(
                2,
                i ->
                    new Device(
                        "cores-" + i,
                        Map.of(numa, new Attribute(Attribute.Type.STRING, "" + i)),
                        Map.of(),
                        false,
                        List.of(),
                        List.of(),
                        null,
                        false,
                        null,
                        Map.of("cpu", new NodeResourceMapping(null, Quantity.of(4)))))),
        new ClaimTemplate(
            "ml",
            "aligned",
            Map.of(),
            Map.of(),
            Fleet.constrained(
                Fleet.claim(Fleet.request("cpu", "nic", 1), Fleet.gpu()), Fleet.match(numa))));

    lab.place(pod("a").template("aligned"));

    assertThat(claimOf("a").shares()).extracting(Share::device).containsExactly("cores-1", "gpu-0");
    assertThat(lab.cpu("n2")).isEqualTo("4+0");
  }
}
