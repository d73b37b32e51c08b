package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.fixture.PodLab.pod;
import static dev.shareledger.domain.fixture.TestCluster.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.fixture.Disks;
import dev.shareledger.domain.fixture.Fleet;
import dev.shareledger.domain.fixture.PodLab;
import dev.shareledger.domain.inventory.ClaimTemplate;
import dev.shareledger.domain.inventory.DisruptionBudget;
import dev.shareledger.domain.inventory.PriorityClass;
import dev.shareledger.domain.pod.Phase;
import dev.shareledger.domain.refusal.Reason;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PreemptionTest {
  private final PodLab lab = new PodLab(4, 4).priorities(-5, 1, 2, 3, 9).watch("n1", "n2");

  /** Each is {@code name:priority:cpus}. */
  private void fill(String node, String pods) {
    for (String each : pods.split(" ")) {
      String[] parts = each.split(":");
      lab.place(
          pod(parts[0], "cpu=" + parts[2])
              .priority(Integer.parseInt(parts[1]))
              .on(node)
              .with(pod -> pod.labels = Map.of("name", parts[0])));
    }
  }

  private void protect(String... names) {
    lab.cluster.apply(
        new DisruptionBudget(
            "ml",
            "b",
            Map.of(),
            List.of(new NodeSelector.Requirement("name", NodeSelector.Operator.IN, List.of(names))),
            "100%",
            null));
  }

  private void gpu(Device... devices) {
    lab.cluster.apply(
        Fleet.gpus("n1", devices),
        new ClaimTemplate("ml", "t", Map.of(), Map.of(), Fleet.claim(Fleet.gpu())),
        new ClaimTemplate("ml", "part", Map.of(), Map.of(), Fleet.claim(Fleet.gpu("memory=4"))));
  }

  private void exit(String name) {
    lab.phase(name, Phase.SUCCEEDED);
  }

  @ParameterizedTest
  @CsvSource({
    "the lowest top priority,      a:2:4,             b:1:2 c:1:2,       4, b c",
    "the lowest sum,               a:2:2 b:2:2,       c:2:2 d:1:2,       4, c d",
    "fewer below zero too,         a:1:2 b:-5:2,      c:1:4,             4, c",
    "the latest start,             a:1:4,             b:1:4,             4, b",
    "the higher is put back first, a:1:2 b:2:2,       c:9:4,             2, a",
    "the earlier is put back,      a:1:2 b:1:2,       c:9:4,             2, b",
    "a small one is spared,        a:2:3 b:1:1,       c:9:4,             3, a",
    "an equal is never a victim,   a:3:2 b:1:2,       c:3:4,             4, ''"
  })
  void victimsAreChosenAsInKubernetes(
      String rule, String first, String second, int cpus, String victims) {
    fill("n1", first);
    fill("n2", second);
    lab.queue(pod("p", "cpu=" + cpus).priority(3));
    assertThat(String.join(" ", lab.terminating())).as(rule).isEqualTo(victims);
  }

  @Test
  void aBudgetIsPreferredAndIsNoBar() {
    fill("n1", "a:1:2 b:2:2");
    fill("n2", "c:1:4");
    protect("a", "c");
    lab.queue(pod("p", "cpu=2").priority(9));
    assertThat(lab.terminating()).containsExactly("b");

    lab.queue(pod("q", "cpu=4").priority(9));
    assertThat(lab.find("q").nomination().victims())
        .extracting("name", "violatesBudget")
        .containsExactly(tuple("c", true));
  }

  @Test
  void podsOfOneApplyShareABudgetAndNotTheirVictims() {
    fill("n1", "a:1:2 x:2:2");
    fill("n2", "b:1:2 y:2:2");
    lab.cluster.apply(
        new DisruptionBudget(
            "ml",
            "b",
            Map.of(),
            List.of(
                new NodeSelector.Requirement("name", NodeSelector.Operator.IN, List.of("a", "b"))),
            null,
            "1"));
    lab.apply(pod("p", "cpu=2").priority(9), pod("q", "cpu=2").priority(9));
    assertThat(lab.terminating()).containsExactly("b", "y");
  }

  @Test
  void neitherAPolicyOfNeverNorAPodThatMayNotWaitPreempts() {
    fill("n1", "a:1:4");
    fill("n2", "b:1:4");
    lab.cluster.apply(new PriorityClass("p8", Map.of(), 8, false, true));
    lab.ask(pod("now", "cpu=4").priority(9));
    lab.queue(pod("own", "cpu=4").priority(9).with(pod -> pod.preemptionPolicy = "Never"));
    lab.queue(pod("class", "cpu=4").priority(8));
    assertThat(lab.terminating()).isEmpty();
    assertThat(
            PodLab.errorsOf(
                lab.queue(
                    pod("x")
                        .priority(8)
                        .with(pod -> pod.preemptionPolicy = "PreemptLowerPriority"))))
        .singleElement()
        .asString()
        .startsWith("spec.preemptionPolicy");
  }

  @Test
  void aVictimStaysChargedItsRoomIsKeptAndItsHistoryNamesWho() {
    fill("n1", "a:1:2 b:1:2");
    fill("n2", "c:9:4");
    assertThat(lab.eventsOf(() -> lab.queue(pod("p", "cpu=4").priority(3))))
        .containsExactly("pod queued", "pod nominated", "pod terminating", "pod terminating");
    assertThat(lab.find("a").deletion().detail())
        .startsWith("It was preempted by pod p of priority 3");
    assertThat(refusalOf(lab.nominate("p", "n2", "d")).reason()).isEqualTo(Reason.PREEMPTING);
    assertThat(
            refusalOf(
                    lab.cluster.run(
                        new PodCommand.WithdrawNomination("ml", "p", Precondition.NONE, null, "x")))
                .reason())
        .isEqualTo(Reason.PREEMPTING);
    assertThat(lab.cpu("n1")).isEqualTo("4+0");

    exit("a");
    lab.queue(pod("equal", "cpu=2").priority(3).with(pod -> pod.preemptionPolicy = "Never"));
    assertThat(lab.cpu("n1")).isEqualTo("2+0");
    exit("b");
    assertThat(lab.nomination("p")).isEqualTo("n1 BoundThere");
  }

  @Test
  void noEventNamesAnotherTenantsPod() {
    fill("n2", "c:9:4");
    lab.place(pod("secret", "cpu=4").priority(1).with(pod -> pod.namespace = "other"));
    lab.queue(pod("hidden", "cpu=4").priority(3));
    assertThat(lab.find("hidden").toString()).doesNotContain("secret", "other");
    assertThat(lab.cluster.state().pods().find("other", "secret").deletion().toString())
        .contains(lab.find("hidden").uid())
        .doesNotContain("hidden");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aVictimThatNeverExitsHoldsItsNomineeOnlyUntilThereIsRoomOrItExpires(boolean roomAppears) {
    fill("n1", "stuck:1:4");
    fill("n2", "c:9:4");
    lab.queue(pod("p", "cpu=4").priority(3));
    if (roomAppears) {
      exit("c");
    }
    lab.pass(600);
    assertThat(lab.nomination("p"))
        .isEqualTo(
            roomAppears
                ? "n1 BoundElsewhere: insufficient cpu"
                : "n1 Expired: victims still there");
    assertThat(lab.cpu("n1")).isEqualTo("4+0");
  }

  @Test
  void aPodWithAVictimsUidIsNoVictim() {
    lab.place(pod("stuck", "cpu=3").priority(1).on("n1").with(pod -> pod.uid = "same"));
    lab.place(pod("copy", "cpu=1").priority(9).on("n1").with(pod -> pod.uid = "same"));
    fill("n2", "c:9:4");
    lab.queue(pod("p", "cpu=3").priority(3));
    lab.pass(600);
    assertThat(lab.find("p").nomination().end().detail())
        .isEqualTo("1 of its victims had not exited.");
  }

  @Test
  void afterAStuckVictimItPreemptsElsewhere() {
    fill("n1", "stuck:1:4");
    fill("n2", "b:2:4");
    lab.queue(pod("p", "cpu=4").priority(3));
    assertThat(lab.terminating()).containsExactly("stuck");
    lab.pass(61);
    assertThat(lab.terminating()).containsExactly("b", "stuck");
  }

  @Test
  void aHigherPreemptorTakesOverTheVictimsWithoutMore() {
    fill("n1", "a:1:4");
    fill("n2", "c:9:4");
    lab.queue(pod("p", "cpu=4").priority(2));
    lab.queue(pod("q", "cpu=4").priority(3));
    assertThat(lab.find("q").nomination().victims()).isEmpty();
    assertThat(lab.nomination("p")).isEqualTo("n1 Displaced: taken by another pod");
    exit("a");
    assertThat(lab.find("q").node()).isEqualTo("n1");
  }

  @Test
  void aDeferredResizeBehindANomineeNeitherTakesItsRoomNorBlocksIt() {
    fill("n1", "a:2:2 b:1:2");
    fill("n2", "c:9:4");
    lab.queue(pod("p", "cpu=2").priority(3));
    lab.resize("a", "cpu=3");
    exit("b");
    assertThat(lab.find("p").node()).isEqualTo("n1");
    assertThat(lab.cpu("n1")).isEqualTo("4+1");
  }

  @Test
  void aHigherPodsExitLetsAWaitingPodPreempt() {
    fill("n1", "a:9:2 b:1:2");
    fill("n2", "c:9:4");
    lab.queue(pod("p", "cpu=4").priority(3));
    exit("a");
    assertThat(lab.terminating()).containsExactly("b");
  }

  @Test
  void theOnlyGpuGoesToTheNomineeAndNotToWhoeverAsksNext() {
    gpu(Fleet.exclusive("gpu-0"));
    lab.place(pod("low").priority(1).template("t"));

    lab.queue(pod("high", "cpu=1").priority(9).template("t"));
    assertThat(lab.nomination("high")).isEqualTo("n1");

    exit("low");
    lab.queue(pod("next").priority(1).template("t"));
    lab.cluster.queue("plain", Fleet.claim(Fleet.gpu()), 100);
    lab.cluster.restart();
    assertThat(lab.find("high").node()).as("before the driver has let go").isNull();
    lab.removeShares();
    assertThat(lab.nomination("high")).isEqualTo("n1 BoundThere");
    assertThat(lab.find("next").node()).isNull();
    assertThat(lab.cluster.find("plain")).isNull();
  }

  @Test
  void onlyAsManySharesGoAsMakeRoom() {
    gpu(Fleet.shareable("gpu-0", "memory=12"));
    Stream.of("a", "b", "c").forEach(name -> lab.place(pod(name).priority(1).template("part")));
    lab.place(pod("bystander", "cpu=1").priority(-5));
    lab.queue(pod("p").priority(9).template("part"));
    assertThat(lab.terminating()).containsExactly("c");
  }

  @Test
  void aHigherPodSparesKeptDevicesWhereItCan() {
    gpu(Fleet.exclusive("gpu-0"), Fleet.exclusive("gpu-1"));
    fill("n1", "a:1:4");
    lab.queue(pod("p", "cpu=4").priority(2).template("t"));
    lab.place(pod("q").priority(9).template("t"));
    assertThat(lab.nomination("p")).isEqualTo("n1");
    assertThat(lab.refused(pod("equal").priority(2).template("t")).reason())
        .isEqualTo(Reason.NO_FIT);
    lab.place(pod("r").priority(9).template("t"));
    assertThat(lab.nomination("p")).isEqualTo("n1 Displaced: taken by another pod");
  }

  @Test
  void aClaimThatOutlivesItsPodFreesNothingSoNobodyIsEvicted() {
    gpu(Fleet.exclusive("gpu-0"));
    lab.cluster.queue("posted", Fleet.claim(Fleet.gpu()), 0);
    lab.place(pod("low").priority(1).claim("posted"));
    lab.queue(pod("high").priority(9).template("t"));
    assertThat(lab.terminating()).isEmpty();
  }

  @Test
  void aVolumeSlotIsFreedToo() {
    Disks disks = new Disks(lab.cluster);
    disks.bound("v1", "v2");
    disks.declare("n1", 1L);
    disks.declare("n2", 0L);
    lab.place(pod("low").priority(1).volumes("v1"));
    disks.attach("n1", "v1");
    lab.queue(pod("high").priority(9).volumes("v2"));
    exit("low");
    assertThat(lab.nomination("high")).as("while it is still attached").isEqualTo("n1");
    disks.detach("n1", "v1");
    assertThat(lab.nomination("high")).isEqualTo("n1 BoundThere");
  }
}
