package dev.shareledger.domain.cluster;

import static dev.shareledger.domain.fixture.Fleet.GPU;
import static dev.shareledger.domain.fixture.Fleet.admin;
import static dev.shareledger.domain.fixture.Fleet.amounts;
import static dev.shareledger.domain.fixture.Fleet.card;
import static dev.shareledger.domain.fixture.Fleet.claim;
import static dev.shareledger.domain.fixture.Fleet.drawing;
import static dev.shareledger.domain.fixture.Fleet.exclusive;
import static dev.shareledger.domain.fixture.Fleet.gpu;
import static dev.shareledger.domain.fixture.Fleet.gpus;
import static dev.shareledger.domain.fixture.Fleet.node;
import static dev.shareledger.domain.fixture.Fleet.shareable;
import static dev.shareledger.domain.fixture.TestCluster.claimOf;
import static dev.shareledger.domain.fixture.TestCluster.draft;
import static dev.shareledger.domain.fixture.TestCluster.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.ClaimManifest;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Manifest;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.command.ShareCommand;
import dev.shareledger.domain.command.Terms;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.fixture.Lives;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.ClaimTemplate;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Namespace;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.node.Orphan;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.share.Report;
import dev.shareledger.domain.value.FieldError;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

/** Templates, and claims that come through an apply. */
class ImportTest {
  private static final ClaimSpec ONE = claim(gpu());
  private static final ClaimTemplate TEMPLATE =
      new ClaimTemplate("ml", "gpu", Map.of(), Map.of("team", "x"), ONE);

  private final TestCluster cluster = new TestCluster();

  private Outcome applyClaims(List<InventoryObject> objects, ClaimManifest... claims) {
    return cluster.run(
        new Command.ApplyObjects(
            objects.stream().map(object -> new Manifest(object, null, object.name())).toList(),
            List.of(claims),
            Precondition.NONE));
  }

  private static ClaimManifest holding(
      String name, String device, String shareId, String... consumed) {
    ClaimManifest.Result result =
        new ClaimManifest.Result(
            "gpu", new DeviceId(GPU, "a", device), shareId, amounts(consumed), false, null);
    return new ClaimManifest(
        draft("ml", name, ONE),
        new ClaimManifest.Allocation(List.of(result), List.of(), Reach.of("a")),
        name);
  }

  private static List<String> results(Outcome outcome) {
    return ((Outcome.Applied) outcome)
        .changes().stream().map(change -> change.result().toString()).toList();
  }

  private static List<String> fields(Outcome outcome) {
    return ((Outcome.Invalid) outcome).errors().stream().map(FieldError::field).toList();
  }

  private Outcome fromTemplate(String namespace) {
    return cluster.run(
        new Command.AllocateFromTemplate(
            namespace, "made", "gpu", Precondition.NONE, Terms.now(null)));
  }

  @Test
  void aTemplateMakesClaimsInItsOwnNamespaceAndNeverChanges() {
    cluster.apply(node("a"), gpus("a", exclusive("gpu-0")), TEMPLATE);

    assertThat(fromTemplate("other")).isInstanceOf(Outcome.NotFound.class);
    assertThat(claimOf(fromTemplate("ml")).labels()).isEqualTo(Map.of("team", "x"));
    assertThat(((ShareAllocated) cluster.lastEvent()).claim().template()).isEqualTo("gpu");
    assertThat(fields(cluster.apply(new ClaimTemplate("ml", "gpu", Map.of(), Map.of(), ONE))))
        .containsExactly("spec");
  }

  @Test
  void aTemplateWithAdminAccessNeedsTheLabelWhichMayComeLaterInTheBatch() {
    ClaimTemplate watcher =
        new ClaimTemplate("ml", "watch", Map.of(), Map.of(), claim(admin(gpu())));

    assertThat(fields(cluster.apply(watcher)))
        .containsExactly("spec.spec.devices.requests[0].exactly.adminAccess");
    assertThat(
            results(
                cluster.apply(
                    watcher, new Namespace("ml", Map.of(Namespace.ADMIN_ACCESS, "true")))))
        .containsExactly("created", "created");
  }

  @Test
  void aNamespaceTakesItsTemplatesWithItButNotItsPendingClaims() {
    applyClaims(
        List.of(new Namespace("ml", Map.of()), TEMPLATE),
        new ClaimManifest(draft("ml", "later", ONE), null, "later"));
    assertThat(refusalOf(cluster.delete(Kind.NAMESPACE, "ml")).reason())
        .isEqualTo(Reason.NAMESPACE_IN_USE);

    cluster.release("later");
    cluster.delete(Kind.NAMESPACE, "ml");

    assertThat(cluster.state().inventory().all(Kind.CLAIM_TEMPLATE)).isEmpty();
  }

  @Test
  void anAppliedClaimHoldsNothingUntilItIsAskedFor() {
    ClaimManifest later = new ClaimManifest(draft("ml", "later", ONE), null, "later");
    assertThat(
            results(applyClaims(List.of(node("a"), gpus("a", exclusive("gpu-0"))), later, later)))
        .containsExactly("created", "created", "created", "unchanged");
    String uid = cluster.state().pending().find("ml", "later").uid();
    cluster.release(cluster.granted(ONE));
    assertThat(
            fields(
                applyClaims(
                    List.of(),
                    new ClaimManifest(
                        draft("ml", "later", claim(gpu("memory=1"))), null, "later"))))
        .containsExactly("spec");

    assertThat(claimOf(cluster.ask("later", ONE, Terms.now(null))).uid()).isEqualTo(uid);
    assertThat(cluster.state().pending().size()).isZero();
    assertThat(results(applyClaims(List.of(), later))).containsExactly("unchanged");
  }

  @Test
  void anAdoptedClaimIsChargedAsItStandsEvenInConflict() {
    ResourceSlice slice =
        card(
            "a",
            "slots=1",
            drawing(exclusive("whole", "memory=40Gi"), "slots=1"),
            shareable("shared", "memory=40Gi"));
    ClaimManifest[] claims = {
      holding("one", "whole", null),
      holding("two", "whole", null),
      holding("part", "shared", "id", "memory=35Gi")
    };

    assertThat(results(applyClaims(List.of(node("a"), slice), claims)))
        .endsWith("adopted", "adopted", "adopted");

    assertThat(((ShareAllocated) cluster.lastEvent()).basis()).isEqualTo(Charging.Basis.ADOPTED);
    assertThat(cluster.find("one").shares().get(0))
        .extracting(Share::granted, Share::counters)
        .containsExactly(amounts("memory=40Gi"), slice.devices().get(0).consumesCounters());
    assertThat(results(applyClaims(List.of(), claims))).containsOnly("unchanged");
    cluster.release("one");
    assertThat(cluster.refused(claim(gpu("memory=6Gi"))).rejected())
        .isEqualTo(Map.of("held", 1L, "capacity", 1L));
  }

  @Test
  void aDeviceThatIsPublishedAfterItsAdoptionIsHeld() {
    Outcome.Applied applied =
        (Outcome.Applied) applyClaims(List.of(), holding("early", "half", null));
    assertThat(applied.changes().get(0).warning())
        .isEqualTo("no slice offers its device gpu.example.com/a/half yet");

    cluster.apply(
        node("a"),
        card(
            "a",
            "slots=2",
            drawing(exclusive("half"), "slots=1"),
            drawing(exclusive("whole"), "slots=2")));

    assertThat(cluster.refused(ONE).rejected()).isEqualTo(Map.of("held", 1L, "counter", 1L));
  }

  @Test
  void anAllocationCannotChangeAndAShareIdIsNotLiveTwice() {
    applyClaims(List.of(), holding("one", "shared", "id", "memory=1"));

    assertThat(
            fields(
                applyClaims(
                    List.of(),
                    holding("one", "shared", "id", "memory=2"),
                    holding("two", "shared", "id"))))
        .containsExactly("status.allocation", "status.allocation.devices.results[0].shareID");
    cluster.release("one");
    assertThat(results(applyClaims(List.of(), holding("two", "shared", "id"))))
        .containsExactly("adopted");
  }

  @Test
  void adoptingAShareThatDriversHaveReportedLeavesItAnOrphanOnlyElsewhere() {
    cluster.apply(node("a"), node("b"));
    BiConsumer<String, Report.State> say =
        (node, state) ->
            cluster.run(
                new ShareCommand.ReportShare("id", Lives.report(state, null), node, Set.of(node)));
    say.accept("a", Report.State.ENFORCED);
    say.accept("b", Report.State.ENFORCED);

    assertThat(results(applyClaims(List.of(), holding("one", "shared", "id", "memory=1"))))
        .containsExactly("adopted");
    assertThat(cluster.state().watches().orphans()).containsExactly(new Orphan("b", "id"));

    say.accept("a", Report.State.ENFORCED);
    say.accept("b", Report.State.REMOVED);
    assertThat(cluster.state().watches().orphans()).isEmpty();
    assertThat(cluster.find("one").ready()).isTrue();
  }
}
