package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.fixture.PodLab.pod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.fixture.Disks;
import dev.shareledger.domain.fixture.PodLab;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.PersistentVolume;
import dev.shareledger.domain.inventory.StorageClass;
import dev.shareledger.domain.inventory.VolumeClaim;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.workload.PodVolume;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PodVolumesTest {
  private final PodLab lab = new PodLab(4, 4);
  private final Disks disks = new Disks(lab.cluster);

  @BeforeEach
  void twoSlotsOnTheFirstNodeAlone() {
    disks.declare("n1", 2L);
    disks.declare("n2", 0L);
    disks.bound("a", "b", "c");
  }

  private static VolumeClaim claim(String name, String storageClass, String volume) {
    return new VolumeClaim("ml", name, Map.of(), storageClass, volume, false);
  }

  @Test
  void aVolumeCountsOnceHoweverManyUseOrAttachIt() {
    lab.place(pod("p").volumes("a"));
    disks.attach("n1", "a");
    disks.attach("n1", "h-a");
    lab.place(pod("q").volumes("a", "b"));
    assertThat(lab.refused(pod("r").volumes("c")).message())
        .isEqualTo("No node fits pod r: 2 at the volume limit of disk.");

    disks.report("n1", 1, 1, null);
    assertThat(lab.place(pod("s").volumes("b"))).as("it adds none").isEqualTo("n1");
    assertThat(disks.limit("n1").over()).isEqualTo(1);
    Stream.of("q", "s").forEach(name -> lab.delete(name, null));
    assertThat(disks.limit("n1").over()).isZero();
  }

  @Test
  void aDetachingVolumeStillCountsAndItsSlotWakesAWaitingPod() {
    lab.place(pod("p").volumes("a", "b"));
    disks.attach("n1", "a");
    lab.queue(pod("w").volumes("b", "c"));
    lab.delete("p", null);
    assertThat(lab.cluster.state().pods().queue().shortOfVolumes()).isEqualTo(1);
    disks.detach("n1", "a");
    assertThat(lab.find("w").node()).isEqualTo("n1");
    assertThat(lab.cluster.state().pods().queue().shortOfVolumes()).isZero();
  }

  @Test
  void podsOfOneApplySeeEachOthersVolumes() {
    lab.apply(pod("p").volumes("a"), pod("q").volumes("b"), pod("r").volumes("c"));
    assertThat(lab.find("r").node()).isNull();
    disks.declare("n2", 1L);
    assertThat(lab.find("r").node()).isEqualTo("n2");
  }

  @Test
  void anUnboundClaimCountsUnderItsProvisionerAndStillOnceWhenItIsBound() {
    lab.queue(pod("p").volumes("new"));
    assertThat(lab.refused(pod("x").volumes("new")).message())
        .isEqualTo("PersistentVolumeClaim new has not been applied.");
    lab.cluster.apply(claim("new", null, null));
    assertThat(lab.refused(pod("x").volumes("new")).message())
        .endsWith("no StorageClass is the default.");
    lab.cluster.apply(new StorageClass("fast", Map.of(), Disks.DRIVER, List.of(), true));
    assertThat(disks.view("n1").used()).isEqualTo(1);

    lab.cluster.apply(claim("new", null, "new"));
    assertThat(disks.view("n1").used()).as("while its volume is not known").isEqualTo(1);
    lab.cluster.apply(Disks.volume("new"));
    disks.attach("n1", "new");
    lab.cluster.delete(Kind.VOLUME_CLAIM, "ml/new");
    lab.cluster.restart();
    assertThat(disks.view("n1").used()).isEqualTo(1);
  }

  @Test
  void eachPodsEphemeralVolumeIsItsOwn() {
    lab.cluster.apply(new StorageClass("fast", Map.of(), Disks.DRIVER, List.of(), false));
    Stream.of("p", "q", "r")
        .forEach(
            name ->
                lab.queue(
                    pod(name)
                        .with(
                            pod -> pod.volumes.add(new PodVolume("scratch", null, null, "fast")))));
    assertThat(lab.cluster.state().pods().onNode("n1")).hasSize(2);
  }

  @Test
  void affinityZonesAndTopologiesBind() {
    disks.declare("n2", 9L);
    List<NodeSelector> second = List.of(NodeSelector.ofNode("n2"));
    String zone = "topology.kubernetes.io/zone";
    lab.cluster.apply(
        new Node("n1", Map.of(zone, "a"), false, List.of(), Map.of(), Map.of()),
        new PersistentVolume("near", Map.of(), null, second, null),
        claim("near", "", "near"),
        new PersistentVolume("zoned", Map.of(zone, "b__c"), null, List.of(), null),
        claim("zoned", "", "zoned"),
        new StorageClass("far", Map.of(), Disks.DRIVER, second, false),
        claim("unbound", "far", null));
    assertThat(
            Stream.of("near", "zoned", "unbound").map(name -> lab.place(pod(name).volumes(name))))
        .containsOnly("n2");
  }

  @Test
  void aClaimCannotBorrowAnothersVolumeOrServeTwoPodsIfItSaysSo() {
    lab.cluster.apply(claim("thief", "", "a"), new VolumeClaim("ml", "b", Map.of(), "", "b", true));
    assertThat(lab.refused(pod("x").volumes("thief")).reason()).isEqualTo(Reason.MISSING);
    lab.apply(pod("p").volumes("b"), pod("q").volumes("b"));
    assertThat(lab.find("q").node()).isNull();
    lab.delete("p", null);
    assertThat(lab.find("q").node()).isEqualTo("n1");
  }

  @Test
  void aNomineesSlotIsKept() {
    lab.place(pod("p", "cpu=4").volumes("a"));
    lab.queue(pod("w", "cpu=4").volumes("b"));
    lab.nominate("w", "n1", "d");
    assertThat(lab.refused(pod("x").volumes("c")).rejected())
        .containsEntry("at the volume limit of disk", 2L);
  }
}
