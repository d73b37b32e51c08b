package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.fixture.Fleet.claim;
import static dev.shareledger.domain.fixture.Fleet.gpu;
import static dev.shareledger.domain.fixture.Fleet.gpus;
import static dev.shareledger.domain.fixture.Fleet.node;
import static dev.shareledger.domain.fixture.Fleet.shareable;
import static dev.shareledger.domain.fixture.TestCluster.claimOf;
import static dev.shareledger.domain.fixture.TestCluster.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.event.GrantsFrozen;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.freeze.Freezes;
import dev.shareledger.domain.request.ClaimSpec;
import org.junit.jupiter.api.Test;

class FreezeDeciderTest {
  private static final ClaimSpec TEN = claim(gpu("memory=10Gi"));

  private final TestCluster cluster = new TestCluster();

  private Outcome set(String namespace, boolean frozen) {
    return cluster.run(new Command.SetFreeze(namespace, frozen, Precondition.NONE));
  }

  @Test
  void aRefusalNamesTheFreezeThatCausesIt() {
    cluster.apply(node("a"), gpus("a", shareable("gpu-0", "memory=80Gi")));
    set("ml", true);
    set(null, true);

    assertThat(refusalOf(cluster.allocate(TEN, null)).message())
        .startsWith("The cluster has been frozen")
        .contains("event 6");
    set(null, false);
    assertThat(refusalOf(cluster.allocate(TEN, null)).message())
        .startsWith("Namespace ml has been frozen")
        .contains("event 5");
    set("ml", false);
    assertThat(claimOf(cluster.allocate(TEN, null)).shares()).hasSize(1);
  }

  @Test
  void namespacesHaveALimitThatNeverKeepsTheClusterFromFreezing() {
    ClusterState state = cluster.state();
    for (int i = 0; i < Freezes.MAX; i++) {
      state.apply(new GrantsFrozen("n" + i), state.next(TestCluster.START));
    }

    assertThat(set("one-more", true)).isInstanceOf(Outcome.Invalid.class);
    assertThat(set(null, true))
        .isEqualTo(new Outcome.FreezeSet(null, state.freezes().find(null), true));
  }
}
