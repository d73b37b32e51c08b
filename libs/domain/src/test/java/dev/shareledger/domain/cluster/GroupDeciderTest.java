package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.fixture.Fleet.claim;
import static dev.shareledger.domain.fixture.Fleet.devices;
import static dev.shareledger.domain.fixture.Fleet.exclusive;
import static dev.shareledger.domain.fixture.Fleet.gpu;
import static dev.shareledger.domain.fixture.Fleet.gpus;
import static dev.shareledger.domain.fixture.Fleet.node;
import static dev.shareledger.domain.fixture.Fleet.request;
import static dev.shareledger.domain.fixture.Fleet.where;
import static dev.shareledger.domain.fixture.Fleet.with;
import static dev.shareledger.domain.fixture.TestCluster.claimOf;
import static dev.shareledger.domain.fixture.TestCluster.draft;
import static dev.shareledger.domain.fixture.TestCluster.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Terms;
import dev.shareledger.domain.event.ClaimRefused;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.request.ClaimSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GroupDeciderTest {
  private static final ClaimSpec ONE = claim(gpu());

  private final TestCluster cluster = new TestCluster();

  private void publish(String node, int gpus) {
    cluster.apply(
        node(node), gpus(node, devices(gpus, i -> with(exclusive("gpu-" + i), "slot=" + i))));
  }

  private static ClaimSpec count(int gpus) {
    return claim(request("gpu", "gpu", gpus));
  }

  private static List<String> nodesOf(Outcome outcome) {
    assertThat(outcome).isInstanceOf(Outcome.AllocatedAll.class);
    return ((Outcome.AllocatedAll) outcome)
        .claims().stream().map(each -> each.claim().node()).toList();
  }

  @Test
  void oneClaimTooManyRefusesAllAndEachHistorySaysSo() {
    publish("a", 20);
    publish("b", 20);

    Refusal refusal = refusalOf(cluster.allocateAll(Collections.nCopies(41, ONE), false));

    assertThat(refusal)
        .extracting(Refusal::reason, Refusal::claim)
        .containsExactly(Reason.NO_FIT, "claim-40");
    assertThat(cluster.state().claims().size()).isZero();
    assertThat(cluster.events())
        .filteredOn(ClaimRefused.class::isInstance)
        .hasSize(41)
        .last()
        .isEqualTo(new ClaimRefused(draft("ml", "claim-40", ONE), null, refusal));
    assertThat(nodesOf(cluster.allocateAll(Collections.nCopies(40, ONE), false))).hasSize(40);
  }

  @Test
  void anEarlyClaimGivesWayToALaterOne() {
    publish("a", 4);
    publish("b", 2);
    publish("c", 1);

    assertThat(nodesOf(cluster.allocateAll(List.of(ONE, count(2), count(4)), false)))
        .containsExactly("c", "b", "a");
  }

  @Test
  void alikeClaimsAreCountedAgainstThePlacesForThem() {
    IntStream.range(0, 30).forEach(i -> publish("n" + i, 9));

    assertThat(refusalOf(cluster.allocateAll(Collections.nCopies(61, count(4)), false)))
        .satisfies(
            refusal ->
                assertThat(refusal.message())
                    .contains("It fits on its own, but not beside the command's other claims."))
        .extracting(Refusal::reason)
        .isEqualTo(Reason.NO_FIT);
  }

  @Test
  void aPackingThatCannotBeSettledIsNotCalledNoRoom() {
    IntStream.range(0, 20).forEach(i -> publish("n" + i, 8));
    List<ClaimSpec> specs = new ArrayList<>(Collections.nCopies(15, count(5)));
    specs.addAll(Collections.nCopies(15, count(4)));

    assertThat(refusalOf(cluster.allocateAll(specs, false)).reason())
        .isEqualTo(Reason.SEARCH_BUDGET_EXCEEDED);
  }

  @Test
  void onOneNodeTheSearchStepsBackAcrossClaims() {
    publish("a", 1);
    publish("b", 2);

    assertThat(nodesOf(cluster.allocateAll(List.of(ONE, claim(where(gpu(), "slot=0"))), true)))
        .containsExactly("b", "b");
    assertThat(cluster.find("claim-0").shares().get(0).device()).isEqualTo("gpu-1");
  }

  @Test
  void claimsThatAreAllocatedAlreadyStayAndFixTheNode() {
    publish("a", 2);
    publish("b", 2);
    Claim first = claimOf(cluster.ask("first", ONE, Terms.now("b")));
    Command both =
        new Command.AllocateClaims(
            List.of(draft("ml", "first", ONE), draft("ml", "second", ONE)), null, true, 0);

    assertThat(cluster.run(both))
        .isEqualTo(
            new Outcome.AllocatedAll(
                List.of(
                    new Outcome.Allocated(first, false),
                    new Outcome.Allocated(cluster.find("second"), true))));
    assertThat(cluster.find("second").node()).isEqualTo("b");
    int events = cluster.events().size();
    cluster.run(both);
    assertThat(cluster.events()).hasSize(events);
  }
}
