package dev.shareledger.ledger.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.pod.Phase;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Sizing;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.workload.Affinity;
import dev.shareledger.domain.workload.PodSpec;
import dev.shareledger.domain.workload.Sizes;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NodeAccountsTest {
  private static final PodSpec SPEC =
      new PodSpec(
          List.of(),
          Map.of(),
          Affinity.ANY,
          null,
          null,
          null,
          0,
          "Always",
          30,
          false,
          List.of(),
          null,
          null,
          null,
          List.of());

  private final TestLog log = new TestLog().add(new ObjectApplied<>("a", node("cpu", "4")));

  private static Node node(String resource, String amount) {
    return new Node(
        "a", Map.of(), false, List.of(), Map.of(), Map.of(resource, Quantity.parse(amount)));
  }

  private void charge(String name, String resource, String amount) {
    charge(name, resource, amount, Charging.Basis.DECIDED);
  }

  /** Only its charges are judged, whatever its pod says. */
  private void charge(String name, String resource, String amount, Charging.Basis basis) {
    Pod pod =
        new Pod(
            "ml",
            name,
            name,
            Map.of(),
            SPEC,
            new Sizes(Map.of(), null),
            TestLog.START,
            0,
            0,
            1,
            0,
            Phase.PENDING,
            null,
            Sizing.NONE,
            Map.of(),
            null,
            null);
    log.add(
        new PodChanged(
            PodChanged.Step.PLACED,
            pod,
            null,
            null,
            List.of(new Charge("pod:ml:" + name, resource, Quantity.parse(amount))),
            basis));
  }

  private List<String> faults() {
    return log.verify().faults().stream()
        .map(fault -> fault.position() + " " + fault.detail())
        .toList();
  }

  @Test
  void aRiseMayFillTheNodeAndNoMore() {
    charge("one", "node:a:cpu", "1");
    charge("two", "node:a:cpu", "3");
    charge("one", "node:a:cpu", "1001m");
    charge("two", "node:a:cpu", "0");
    charge("one", "node:a:cpu", "4");

    assertThat(faults())
        .containsExactly(
            "4 pod:ml:one (decided) was given cpu of node a, which brought it to 4001m of 4.");
  }

  @Test
  void whatIsAwaitedIsNoGrantAndTakesNoRoom() {
    charge("one", "awaited:a:cpu", "9");
    charge("two", "node:a:cpu", "4");

    assertThat(log.verify().capacity())
        .isEqualTo(
            new Verdict.Capacity(
                new Verdict.Grants(1, 0, List.of()), new Verdict.Grants(0, 0, List.of()), 0));
  }

  @Test
  void aNodeMayShrinkOrGoUnderItsPodsButTheyMayNotGrowThere() {
    charge("one", "node:a:cpu", "4");
    log.add(new ObjectApplied<>("a", node("cpu", "2")));
    charge("one", "node:a:cpu", "3");
    charge("two", "node:a:cpu", "1");
    log.add(new ObjectDeleted<>("a", node("cpu", "2")));
    charge("one", "node:a:cpu", "0");
    charge("two", "node:a:cpu", "2");

    assertThat(faults())
        .containsExactly(
            "5 pod:ml:two (decided) was given cpu of node a, which brought it to 4 of 2.",
            "8 pod:ml:two (decided) was given cpu of node a, which was not registered.");
  }

  @Test
  void aNodeHas110SlotsAndNothingElseThatItDoesNotState() {
    IntStream.rangeClosed(1, 111).forEach(i -> charge("p" + i, "node:a:pods", "1"));
    charge("p1", "node:a:memory", "1");
    charge("p1", "node:a:cpu", "-1");

    assertThat(TestLog.faults(log.verify()))
        .containsExactly("Overgranted 112", "Overgranted 113", "Overgranted 114");
  }

  @Test
  void whatWasAdoptedOrObservedIsNoFaultButTakesRoom() {
    charge("one", "node:a:cpu", "5", Charging.Basis.ADOPTED);
    charge("one", "node:a:cpu", "6", Charging.Basis.OBSERVED);
    charge("two", "node:a:cpu", "1");

    assertThat(TestLog.faults(log.verify())).containsExactly("Overgranted 4");
    assertThat(log.verify().capacity().foreign().excesses()).isEqualTo(2);
  }
}
