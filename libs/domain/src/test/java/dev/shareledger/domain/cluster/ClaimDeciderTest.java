package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.fixture.Fleet.amounts;
import static dev.shareledger.domain.fixture.Fleet.claim;
import static dev.shareledger.domain.fixture.Fleet.gpu;
import static dev.shareledger.domain.fixture.Fleet.gpus;
import static dev.shareledger.domain.fixture.Fleet.node;
import static dev.shareledger.domain.fixture.Fleet.shareable;
import static dev.shareledger.domain.fixture.TestCluster.claimOf;
import static dev.shareledger.domain.fixture.TestCluster.draft;
import static dev.shareledger.domain.fixture.TestCluster.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.value.Page;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ClaimDeciderTest {
  private static final ClaimSpec TEN = claim(gpu("memory=10Gi"));

  private final TestCluster cluster = new TestCluster();

  @BeforeEach
  void publish() {
    cluster.apply(node("a"), node("b"), gpus("a", shareable("gpu-0", "memory=80Gi")));
  }

  private Outcome allocate(ClaimDraft claim, String node) {
    return cluster.run(new Command.AllocateClaim(claim, node, Precondition.NONE));
  }

  @Test
  void theSameNameAndSpecAgainGivesTheSameAllocation() {
    Claim first = claimOf(allocate(draft("ml", "x", TEN), null));

    assertThat(allocate(draft("ml", "x", claim(gpu("memory=10240Mi"))), "a"))
        .isEqualTo(new Outcome.Allocated(first, false));
    assertThat(cluster.state().position()).isEqualTo(first.version());
  }

  @Test
  void claimsThatHoldNoCapacityAreBoundedByTheirMemory() {
    Map<String, String> labels = Map.of("ballast", "x".repeat(16 << 20));
    BiFunction<String, Integer, Outcome> empty =
        (namespace, i) -> allocate(new ClaimDraft(namespace, "c" + i, null, labels, claim()), null);
    List<Claim> held =
        IntStream.range(0, 32).mapToObj(i -> claimOf(empty.apply("one", i))).toList();

    assertThat(refusalOf(empty.apply("one", 32)).message()).contains("namespace one", "512 MiB");
    IntStream.range(0, 32).forEach(i -> claimOf(empty.apply("two", i)));
    assertThat(refusalOf(empty.apply("three", 0)).reason()).isEqualTo(Reason.LIMIT_EXCEEDED);

    cluster.release(held.get(0));
    assertThat(claimOf(empty.apply("one", 32)).name()).isEqualTo("c32");
  }

  @Test
  void theSameNameWithAnotherSpecNodeOrUidIsRefused() {
    Claim first = claimOf(allocate(draft("ml", "x", TEN), null));

    assertThat(
            List.of(
                allocate(draft("ml", "x", claim(gpu("memory=20Gi"))), null),
                allocate(draft("ml", "x", TEN), "b"),
                allocate(new ClaimDraft("ml", "x", "other", Map.of(), TEN), null)))
        .extracting(outcome -> refusalOf(outcome).reason())
        .containsOnly(Reason.ALREADY_EXISTS);
    assertThat(cluster.state().claims().all()).containsExactly(first);
  }

  @Test
  void aRepeatedReleaseFreesOnce() {
    Claim kept = claimOf(allocate(draft("research", "x", TEN), null));
    Claim freed = claimOf(allocate(draft("ml", "x", TEN), null));

    assertThat(cluster.release(freed)).isEqualTo(new Outcome.Released("ml", "x", freed));
    assertThat(cluster.release(freed)).isEqualTo(new Outcome.Released("ml", "x", null));
    assertThat(cluster.state().position()).isEqualTo(freed.version() + 1);
    assertThat(cluster.state().claims().usageOf(kept.shares().get(0).deviceId()))
        .isEqualTo(new DeviceUsage(0, 1, amounts("memory=10Gi"), Map.of()));
  }

  @Test
  void aLateReleaseDoesNotFreeANewerClaimOfThatName() {
    Claim old = claimOf(allocate(draft("ml", "x", TEN), null));
    cluster.release(old);
    Claim newer = claimOf(allocate(draft("ml", "x", TEN), null));

    for (Precondition late :
        List.of(
            new Precondition(false, Set.of(), old.uid()),
            new Precondition(true, Set.of(old.version()), null))) {
      assertThat(cluster.run(new Command.ReleaseClaim("ml", "x", late)))
          .isInstanceOf(Outcome.Stale.class);
    }
    assertThat(
            cluster.run(
                new Command.ReleaseClaim(
                    "ml", "x", new Precondition(true, Set.of(newer.version()), newer.uid()))))
        .isEqualTo(new Outcome.Released("ml", "x", newer));
  }

  @Test
  void ifMatchCreatesNoClaim() {
    Command conditional =
        new Command.AllocateClaim(
            draft("ml", "x", TEN), null, new Precondition(true, Set.of(), null));

    assertThat(cluster.run(conditional))
        .isEqualTo(new Outcome.Stale("Claim ml/x does not exist, so If-Match cannot hold."));
    assertThat(cluster.state().claims().all()).isEmpty();
  }

  @Test
  void aNamespacesPagesHoldNoOtherNamespacesClaimsWhateverTheCursor() {
    Stream.of("m", "ml-2", "ml0").forEach(other -> allocate(draft(other, "x", TEN), null));
    Claim x = claimOf(allocate(draft("ml", "x", TEN), null));
    Claim y = claimOf(allocate(draft("ml", "y", TEN), null));
    Claims claims = cluster.state().claims();

    assertThat(claims.page("ml", "a/a", 1)).isEqualTo(new Page<>(List.of(x), "ml/x"));
    assertThat(claims.page("ml", "ml/x", 1)).isEqualTo(new Page<>(List.of(y), null));
    assertThat(claims.page("ml", "z", 1).items()).isEmpty();
    assertThat(claims.page(null, "", 10).items()).hasSize(5);
  }
}
