package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.fixture.Fleet.NIC;
import static dev.shareledger.domain.fixture.Fleet.claim;
import static dev.shareledger.domain.fixture.Fleet.cordoned;
import static dev.shareledger.domain.fixture.Fleet.gpus;
import static dev.shareledger.domain.fixture.Fleet.node;
import static dev.shareledger.domain.fixture.Fleet.shareable;
import static dev.shareledger.domain.fixture.Fleet.slice;
import static dev.shareledger.domain.fixture.TestCluster.applying;
import static dev.shareledger.domain.fixture.TestCluster.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Manifest;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Outcome.Change;
import dev.shareledger.domain.command.Outcome.Result;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.event.DeletionRefused;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Namespace;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.value.FieldError;
import dev.shareledger.domain.value.Page;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class InventoryDeciderTest {
  private final TestCluster cluster = new TestCluster();

  private static Outcome applied(Change... changes) {
    return new Outcome.Applied(List.of(changes));
  }

  private Stored<?> storedNode() {
    return cluster.state().inventory().find(Kind.NODE, "a");
  }

  @Test
  void theSameContentRecordsNothingHoweverItsAmountsAreWritten() {
    cluster.apply(node("a"), gpus("a", shareable("gpu-0", "memory=1Gi")));
    List<Event> before = cluster.events();

    assertThat(cluster.apply(node("a"), gpus("a", shareable("gpu-0", "memory=1073741824"))))
        .isEqualTo(applied(new Change(Result.UNCHANGED, 3), new Change(Result.UNCHANGED, 4)));
    assertThat(cluster.events()).isEqualTo(before);
  }

  @Test
  void eachObjectIsJudgedAgainstTheEarlierOnesOfItsBatch() {
    assertThat(cluster.apply(node("a"), node("a"), cordoned("a")))
        .isEqualTo(
            applied(
                new Change(Result.CREATED, 3),
                new Change(Result.UNCHANGED, 3),
                new Change(Result.CONFIGURED, 4)));
    assertThat(storedNode())
        .isEqualTo(new Stored<>(cordoned("a"), "id-3-0", TestCluster.START.plusSeconds(3), 4));
  }

  @Test
  void anEditKeepsTheUidAndAnotherUidMakesANewObject() {
    cluster.apply(node("a"));
    Stored<?> first = storedNode();
    cluster.apply(cordoned("a"));
    assertThat(storedNode())
        .isEqualTo(new Stored<>(cordoned("a"), first.uid(), first.createdAt(), 4));

    assertThat(
            cluster.run(
                new Command.ApplyObjects(
                    List.of(new Manifest(cordoned("a"), "given", "")), Precondition.NONE)))
        .isEqualTo(applied(new Change(Result.CREATED, 5)));
    assertThat(storedNode())
        .isEqualTo(new Stored<>(cordoned("a"), "given", first.createdAt().plusSeconds(2), 5));
  }

  @Test
  void anImmutableFieldStopsTheWholeBatch() {
    cluster.apply(gpus("a"));

    Outcome outcome =
        cluster.apply(node("a"), slice("a", NIC, new ResourceSlice.Pool("p", 1, 1), "b"));

    assertThat(((Outcome.Invalid) outcome).errors())
        .contains(
            new FieldError(
                "spec.nodeName", "cannot change from \"a\" to \"b\"; delete the slice first", "a"))
        .extracting(FieldError::field)
        .containsExactly("spec.driver", "spec.pool.name", "spec.nodeName");
    assertThat(storedNode()).isNull();
  }

  @Test
  void aStalePreconditionChangesNothing() {
    Precondition atThree = new Precondition(true, Set.of(3L), null);
    assertThat(cluster.run(applying(atThree, node("a")))).isInstanceOf(Outcome.Stale.class);
    cluster.apply(node("a"));
    assertThat(cluster.run(applying(atThree, cordoned("a"))))
        .isEqualTo(applied(new Change(Result.CONFIGURED, 4)));

    Outcome stale = new Outcome.Stale("Node a is at version 4, which If-Match does not name.");
    assertThat(cluster.run(applying(atThree, node("a")))).isEqualTo(stale);
    assertThat(cluster.run(new Command.DeleteObject(Kind.NODE, "a", atThree))).isEqualTo(stale);
    assertThat(
            cluster.run(
                new Command.DeleteObject(Kind.NODE, "a", new Precondition(false, Set.of(), "old"))))
        .isEqualTo(new Outcome.Stale("Node a has UID id-3-0, not old."));
    assertThat(cluster.state().position()).isEqualTo(4);
  }

  @Test
  void deletingAnswersTheObjectOnce() {
    cluster.apply(node("a"));
    Stored<?> stored = storedNode();

    assertThat(cluster.delete(Kind.NODE, "a")).isEqualTo(new Outcome.Deleted(stored));
    assertThat(cluster.delete(Kind.NODE, "a"))
        .isEqualTo(new Outcome.NotFound("Node a has not been applied."));
    assertThat(cluster.lastEvent()).isEqualTo(new ObjectDeleted<>(stored.uid(), node("a")));
  }

  @Test
  void aNamespaceIsKeptWhileItHoldsClaims() {
    cluster.apply(new Namespace("ml", Map.of()), new Namespace("m", Map.of()));
    Claim live = cluster.granted(claim());

    Refusal refusal = refusalOf(cluster.delete(Kind.NAMESPACE, "ml"));

    assertThat(refusal.reason()).isEqualTo(Reason.NAMESPACE_IN_USE);
    assertThat(cluster.lastEvent()).isEqualTo(new DeletionRefused(Kind.NAMESPACE, "ml", refusal));
    assertThat(cluster.delete(Kind.NAMESPACE, "m")).isInstanceOf(Outcome.Deleted.class);
    cluster.release(live);
    assertThat(cluster.delete(Kind.NAMESPACE, "ml")).isInstanceOf(Outcome.Deleted.class);
  }

  @Test
  void objectsArePagedByName() {
    cluster.apply(node("c"), node("a"), node("b"));
    Inventory inventory = cluster.state().inventory();

    assertThat(inventory.page(Kind.NODE, "", 2).last()).isEqualTo("b");
    assertThat(inventory.page(Kind.NODE, "b", 1))
        .isEqualTo(new Page<>(List.of(inventory.find(Kind.NODE, "c")), null));
  }
}
