package dev.shareledger.ledger.format;

import static dev.shareledger.domain.quantity.Quantity.parse;
import static dev.shareledger.ledger.format.Samples.id;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Course;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.event.AllocationEnded;
import dev.shareledger.domain.event.AllocationEvent;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.ClaimRefused;
import dev.shareledger.domain.event.ClaimRenewed;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.EvictionSet;
import dev.shareledger.domain.event.NodeChanged;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.event.OrphanReported;
import dev.shareledger.domain.event.ReclaimingSet;
import dev.shareledger.domain.event.ResizeRefused;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.event.ShareChanged;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.inventory.ClassPolicy;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.ResourceQuota;
import dev.shareledger.domain.inventory.Sharing;
import dev.shareledger.domain.node.Watch;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.NearMiss;
import dev.shareledger.domain.refusal.QuotaExcess;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.RequestReport;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.domain.share.DeviceStatus;
import dev.shareledger.domain.share.EndCause;
import dev.shareledger.domain.share.Flag;
import dev.shareledger.domain.share.Life;
import dev.shareledger.domain.share.Resize;
import dev.shareledger.domain.share.ShareState;
import dev.shareledger.domain.share.ShareTerms;
import dev.shareledger.domain.share.Size;
import dev.shareledger.domain.share.Step;
import dev.shareledger.domain.value.Stamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The third run of the golden log: quotas, drivers' reports, resizes, lost nodes and migration. */
final class LifeSamples {
  private static final int FIRST_POSITION = 32;
  private static final String DRIVER = "gpu.example.com";
  private static final String NODE = "node-a";
  private static final Instant LATER = Instant.parse("2026-03-01T13:00:00Z");
  private static final ClassPolicy POLICY =
      new ClassPolicy(
          List.of("ml", "team-*"),
          List.of(),
          List.of("uuid"),
          List.of("memory"),
          true,
          Sharing.CANARY,
          true,
          30L,
          60L,
          3600L,
          true,
          600L,
          120L,
          2L,
          true);
  private static final ResourceQuota QUOTA =
      new ResourceQuota(
          "ml", "gpus", Map.of(), Map.of("gpu.deviceclass.shareledger.dev/memory", parse("40Gi")));
  private static final ClaimSpec SPEC =
      new ClaimSpec(
          List.of(new DeviceRequest("gpu", "gpu", List.of(), 2, memory("10Gi"))), List.of());
  private static final DeviceStatus STATUS =
      new DeviceStatus(
          DeviceStatus.Health.UNHEALTHY,
          "It runs hot.",
          List.of(new DeviceStatus.Condition("Attached", "True", "Done", "In slot 3.", LATER)),
          "{\"partition\":3}",
          new DeviceStatus.Network("net1", List.of("192.0.2.5/24"), "02:00:00:00:00:05"));
  private static final Refusal OVER_QUOTA =
      Refusal.of(
          new QuotaExcess(
              "gpus",
              "gpu.deviceclass.shareledger.dev/memory",
              parse("40Gi"),
              parse("20Gi"),
              parse("40Gi")),
          "Quota gpus is 20Gi short.");
  private static final Refusal LINGERING =
      new Refusal(
          Reason.NO_FIT,
          "A share is still being removed.",
          "gpu",
          Rule.LOST,
          null,
          2L,
          0L,
          Map.of("lost", 1L),
          null,
          List.of(
              new RequestReport(
                  "gpu",
                  "gpu",
                  2L,
                  0,
                  Map.of("lost", 1L),
                  List.of(
                      new NearMiss(
                          NODE,
                          DRIVER,
                          NODE,
                          "gpu-0",
                          Rule.LOST,
                          null,
                          null,
                          null,
                          null,
                          null,
                          null,
                          1,
                          List.of(35L),
                          1)),
                  null)),
          null);

  /** From position 32 on. */
  static final List<Event> EVENTS = List.copyOf(new LifeSamples().events);

  private final List<Event> events = new ArrayList<>();
  private Watch watch = Watch.unheard(NODE, next()).leased(40);
  private Claim claim;

  private LifeSamples() {
    events.add(
        new ObjectApplied<>(
            id(11),
            new DeviceClass("gpu", Map.of(), List.of(), null, List.of(), null, Map.of(), POLICY)));
    events.add(new ObjectApplied<>(id(12), QUOTA));
    node(NodeChanged.Step.WATCHED, watch);
    claim = grant(206, null);
    enforce();
    resize();
    lose();
    migrate();
    fence();
    events.add(new ObjectDeleted<>(id(12), QUOTA));
  }

  private void enforce() {
    step(
        Step.FAILED,
        null,
        life -> {
          life.phase = ShareState.FAILED;
          life.reported = true;
          life.failures = 1;
          life.message = "Busy.";
          life.retryAt = LATER;
        });
    step(
        Step.RETRIED,
        null,
        life -> {
          life.phase = ShareState.ALLOCATED;
          life.retryAt = null;
          life.generation++;
        });
    step(Step.FLAGGED, null, life -> life.flags.add(Flag.NEVER_ENFORCED));
    step(
        Step.ENFORCED,
        null,
        life -> {
          life.phase = ShareState.ENFORCED;
          life.held = true;
          life.limits = memory("10Gi");
          life.flags.clear();
        });
    step(
        Step.REPORTED,
        STATUS,
        life -> {
          life.used = true;
          life.bound = true;
        });
    record(
        new ClaimRenewed(
            "ml", "train", claim.uid(), NODE, claim.grant(), new Course.Expiry(600, LATER)));
    evict(new Course.Eviction(id(206), "example.com/hot:NoExecute", "hot", LATER));
    evict(null);
  }

  private void resize() {
    events.add(
        new ResizeRefused(
            "ml",
            "train",
            claim.uid(),
            NODE,
            List.of(id(206), id(207)),
            Map.of("gpu", memory("20Gi")),
            true,
            OVER_QUOTA));
    Size larger = new Size(memory("14Gi"), memory("15Gi"), 21);
    step(Step.RESIZING, null, life -> life.resize = new Resize(larger, LATER));
    step(
        Step.REVERTING,
        null,
        life -> {
          life.resize = new Resize(larger, null);
          life.flags.add(Flag.RESIZE_UNCONFIRMED);
        });
    step(
        Step.REVERTED,
        null,
        life -> {
          life.resize = null;
          life.formerly = larger.granted();
          life.flags.clear();
        });
    Share smaller = claim.shares().get(1).sized(new Size(memory("5Gi"), memory("5Gi"), 21));
    record(
        ShareChanged.of(Step.RESIZED, claim, List.of(ShareChanged.Change.of(smaller, Life.FRESH))));
  }

  private void lose() {
    events.add(new OrphanReported(NODE, id(299), true, memory("1Gi")));
    enter(NodeChanged.Step.LOST, Watch.State.LOST);
    step(
        Step.UNKNOWN,
        null,
        life -> {
          life.lostAt = next().time();
          life.freeAt = LATER;
        });
    events.add(new ReclaimingSet(true, 2, 3));
    events.add(
        new ClaimRefused(new ClaimDraft("ml", "other", null, Map.of(), SPEC), null, LINGERING));
    enter(NodeChanged.Step.RETURNED, Watch.State.LIVE);
    step(
        Step.RECOVERED,
        null,
        life -> {
          life.lostAt = null;
          life.freeAt = null;
        });
    events.add(new ReclaimingSet(false, 0, 0));
    events.add(new OrphanReported(NODE, id(299), false, null));
  }

  private void migrate() {
    Claim target = grant(208, new Course.Migration(claim.grant(), LATER));
    record(AllocationEnded.of(claim, EndCause.MIGRATED, "Another has taken its place.", null));
    record(ShareReleased.of(claim, claim.charged().subList(1, 2), EndCause.MIGRATED));
    step(
        Step.RELEASING,
        null,
        life -> {
          life.phase = ShareState.RELEASING;
          life.releasingSince = next().time();
          life.leakAt = LATER;
        });
    record(ShareReleased.of(claim, claim.charged(), EndCause.REMOVED));
    claim = target;
  }

  private void fence() {
    node(NodeChanged.Step.DRAINED, watch.drained(true));
    watch = watch.entering(Watch.State.FENCED, next(), true);
    events.add(new NodeChanged(NodeChanged.Step.FENCED, NODE, watch, 18L));
    record(AllocationEnded.of(claim, EndCause.FENCED, "Node node-a was fenced.", LATER));
    record(ShareReleased.of(claim, claim.charged(), EndCause.FENCED));
    node(NodeChanged.Step.UNDRAINED, watch.drained(false));
    enter(NodeChanged.Step.CLEARED, Watch.State.LIVE);
    node(NodeChanged.Step.FORGOTTEN, null);
  }

  private Claim grant(int firstId, Course.Migration migration) {
    ShareTerms terms = new ShareTerms(true, 60L, 3600L, true, 600L, List.of("compute"));
    List<Share> shares =
        IntStream.range(0, 2)
            .mapToObj(
                i ->
                    new Share(
                        id(firstId + i),
                        "gpu",
                        "gpu",
                        DRIVER,
                        NODE,
                        "gpu-" + i,
                        "GPU-" + i,
                        true,
                        memory("10Gi"),
                        memory("10Gi"),
                        21,
                        FIRST_POSITION,
                        false,
                        List.of(),
                        null,
                        terms))
            .toList();
    ClaimDraft draft =
        new ClaimDraft(
            "ml", "train", id(105), Map.of(), SPEC, null, migration == null ? 600L : null, 1);
    ShareAllocated event =
        new ShareAllocated(
            draft,
            NODE,
            shares,
            Charge.of(shares),
            Charging.Basis.DECIDED,
            null,
            List.of(),
            3,
            null,
            true,
            migration);
    Claim granted = event.toClaim(next());
    events.add(event);
    return granted;
  }

  /** Of the claim's first share. */
  private void step(Step step, DeviceStatus status, Consumer<Life.Editor> change) {
    Share share = claim.shares().get(0);
    record(
        ShareChanged.of(
            step,
            claim,
            List.of(ShareChanged.Change.of(share, claim.lifeOf(share).edit(change), status))));
  }

  private void evict(Course.Eviction eviction) {
    record(new EvictionSet("ml", "train", claim.uid(), NODE, claim.grant(), eviction));
  }

  private void record(AllocationEvent event) {
    claim = event.after(claim, next());
    events.add(event);
  }

  private void enter(NodeChanged.Step step, Watch.State state) {
    node(step, watch.entering(state, next(), false));
  }

  private void node(NodeChanged.Step step, Watch after) {
    watch = after;
    events.add(new NodeChanged(step, NODE, after, null));
  }

  private Stamp next() {
    return Samples.stamp(FIRST_POSITION + events.size());
  }

  private static Map<String, Quantity> memory(String amount) {
    return Map.of("memory", parse(amount));
  }
}
