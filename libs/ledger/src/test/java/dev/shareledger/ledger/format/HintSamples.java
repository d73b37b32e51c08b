package dev.shareledger.ledger.format;

import static dev.shareledger.ledger.format.Samples.id;

import dev.shareledger.domain.claim.Earmark;
import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.device.VolumeId;
import dev.shareledger.domain.event.AttachmentChanged;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.NominationRefused;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.event.PodChanged.Step;
import dev.shareledger.domain.event.VolumeLimitChanged;
import dev.shareledger.domain.inventory.CsiDriver;
import dev.shareledger.domain.inventory.CsiNode;
import dev.shareledger.domain.inventory.DisruptionBudget;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.PersistentVolume;
import dev.shareledger.domain.inventory.StorageClass;
import dev.shareledger.domain.inventory.VolumeClaim;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.Mount;
import dev.shareledger.domain.pod.Nomination;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.domain.volume.Attachment;
import dev.shareledger.domain.volume.VolumeLimit;
import dev.shareledger.domain.workload.Affinity;
import dev.shareledger.domain.workload.Container;
import dev.shareledger.domain.workload.PodDraft;
import dev.shareledger.domain.workload.PodSpec;
import dev.shareledger.domain.workload.PodVolume;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.Sizes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The fifth run of the golden log: volume limits, attachments, nominations, and the kinds that they
 * use.
 */
final class HintSamples {
  private static final int FIRST_POSITION = 102;
  private static final String NODE = "node-d";
  private static final String DRIVER = "disk.example.com";
  private static final VolumeId VOLUME = new VolumeId(DRIVER, "vol-0a1b");
  private static final Instant LATER = Instant.parse("2026-03-01T13:00:00Z");
  private static final List<NodeSelector> THERE = List.of(NodeSelector.ofNode(NODE));
  private static final List<InventoryObject> OBJECTS =
      List.of(
          new CsiNode(NODE, Map.of(), List.of(new CsiNode.Driver(DRIVER, 26L))),
          new CsiDriver(DRIVER, Map.of(), 60L),
          new StorageClass("fast", Map.of(), DRIVER, THERE, true),
          new PersistentVolume("pv-1", Map.of(), VOLUME, THERE, "shop/data"),
          new VolumeClaim("shop", "data", Map.of(), "fast", "pv-1", true),
          new DisruptionBudget(
              "shop",
              "web",
              Map.of(),
              List.of(
                  new NodeSelector.Requirement("app", NodeSelector.Operator.IN, List.of("web"))),
              "50%",
              null));
  static final PodSpec SPEC =
      new PodSpec(
          List.of(new Container("app", Container.Role.APP, List.of(), List.of())),
          Map.of(),
          Affinity.ANY,
          null,
          null,
          null,
          5,
          "Always",
          30,
          false,
          List.of(),
          null,
          null,
          PodSpec.NEVER,
          List.of(
              new PodVolume("data", "data", null, null),
              new PodVolume("scratch", null, null, "fast"),
              new PodVolume("old", null, VOLUME, null)));
  private static final List<Mount> MOUNTS =
      List.of(
          new Mount("data", "pv-1", VOLUME, null),
          new Mount("db-scratch", null, null, "shop/db-scratch"),
          new Mount(null, null, VOLUME, null));

  static final List<Event> EVENTS = List.copyOf(new HintSamples().events);

  private final List<Event> events = new ArrayList<>();
  private VolumeLimit limit;
  private Pod pod;

  private HintSamples() {
    OBJECTS.forEach(
        object -> events.add(new ObjectApplied<>(id(41 + OBJECTS.indexOf(object)), object)));
    report();
    Attachment attachment = attach();
    nominate();
    place();
    attachment(AttachmentChanged.Step.DETACHED, attachment, next -> next.attached = 0);
    limit(VolumeLimitChanged.Step.FORGOTTEN, next -> {});
    OBJECTS.forEach(
        object -> events.add(new ObjectDeleted<>(id(41 + OBJECTS.indexOf(object)), object)));
  }

  private void report() {
    limit = VolumeLimit.unknown(NODE, DRIVER, now());
    limit(
        VolumeLimitChanged.Step.DECLARED,
        next -> {
          next.declared = 26L;
          next.hear(26, now());
        });
    limit(
        VolumeLimitChanged.Step.REPORTED,
        next -> {
          next.report = new VolumeLimit.Report(24, 7, "v2.0.0", now());
          next.hear(24, now());
        });
    VolumeLimit.Report older = new VolumeLimit.Report(30, 8, "v1.9.0", now());
    limit = limit.edit(next -> next.rollback = older);
    events.add(
        new VolumeLimitChanged(
            VolumeLimitChanged.Step.REFUSED,
            limit,
            older,
            Refusal.of(Reason.OUTDATED, "Its driver is older."),
            null));
    limit(VolumeLimitChanged.Step.PAUSED, next -> next.paused = true);
    limit(
        VolumeLimitChanged.Step.ACCEPTED,
        next -> {
          next.report = older;
          next.rollback = null;
          next.hear(30, now());
        });
    limit(VolumeLimitChanged.Step.RESTORED, next -> next.count = next.trusted);
    limit(
        VolumeLimitChanged.Step.RESUMED,
        next -> {
          next.paused = false;
          next.hear(30, now());
        });
    limit =
        limit.edit(
            next -> {
              next.errors = 1;
              next.failedAt = now();
            });
    events.add(
        new VolumeLimitChanged(
            VolumeLimitChanged.Step.UNREADABLE, limit, null, null, "The query timed out."));
  }

  private Attachment attach() {
    Attachment first = new Attachment(NODE, DRIVER, "pv-1", VOLUME.handle(), now(), false);
    Attachment second = new Attachment(NODE, DRIVER, "vol-2", "vol-2", now(), false);
    attachment(AttachmentChanged.Step.GRANTED, first, next -> next.attached = 1);
    attachment(AttachmentChanged.Step.CONFIRMED, first.asConfirmed(), next -> {});
    attachment(AttachmentChanged.Step.GRANTED, second, next -> next.attached = 2);
    limit =
        limit.edit(
            next -> {
              next.attached = 1;
              next.ceiling = 1L;
              next.state = VolumeLimit.State.EXHAUSTED;
            });
    events.add(
        new AttachmentChanged(
            AttachmentChanged.Step.FAILED,
            second,
            limit,
            Attachment.Failure.CAPACITY,
            "No slot is left.",
            null));
    events.add(
        new AttachmentChanged(
            AttachmentChanged.Step.REFUSED,
            second,
            limit,
            null,
            null,
            Refusal.of(Reason.VOLUME_LIMIT_REACHED, "It is held to 1.")));
    limit(VolumeLimitChanged.Step.RECOUNTED, next -> next.over = 1);
    limit(VolumeLimitChanged.Step.EXPIRED, next -> next.state = VolumeLimit.State.EXPIRED);
    return first.asConfirmed();
  }

  private void nominate() {
    pod =
        Pod.of(
            new PodDraft(
                "shop", "db", null, Map.of(), SPEC, new Sizes(Map.of("app", Resources.NONE), null)),
            id(401),
            next());
    events.add(PodChanged.of(Step.QUEUED, null, pod, null, Charging.Basis.DECIDED));
    Nomination nomination =
        new Nomination(
            NODE,
            "d-7",
            new Nomination.Outside("scaler", "A node is on its way.", "v3"),
            now(),
            next().position(),
            LATER,
            1,
            null,
            List.of(new Nomination.Victim(id(402), "web", 80, -5, true)),
            null);
    step(Step.NOMINATED, edit -> edit.nomination = nomination);
    step(
        Step.NOMINATION_KEPT,
        edit ->
            edit.nomination =
                nomination.keeping(
                    new Nomination.Room(
                        Map.of("pods", Quantity.ONE),
                        List.of(
                            new Earmark.Part("gpu.example.com", NODE, "gpu-0", false, Map.of())),
                        MOUNTS)));
    events.add(
        new NominationRefused(
            "shop", "db", 5, "node-e", "d-8", "v4", Refusal.of(Reason.DAMPED, "It is too soon.")));
    step(
        Step.NOMINATION_ENDED,
        edit ->
            edit.nomination =
                nomination.ended(
                    new Nomination.End(
                        Nomination.Cause.BOUND_ELSEWHERE,
                        "insufficient cpu",
                        "It was placed on node-e.",
                        now())));
  }

  private void place() {
    step(
        Step.PLACED,
        edit ->
            edit.berth =
                new Berth(
                    "node-e",
                    now(),
                    next().position(),
                    true,
                    List.of(),
                    Map.of(),
                    List.of(),
                    MOUNTS,
                    85));
    step(
        Step.VOLUMES_BOUND,
        edit ->
            edit.berth =
                edit.berth.with(
                    List.of(
                        MOUNTS.get(0),
                        new Mount("db-scratch", "pv-2", null, null),
                        MOUNTS.get(2))));
    step(
        Step.DELETED,
        edit ->
            edit.deletion =
                new Pod.Deletion(
                    "Preempted",
                    "It was preempted by pod urgent.",
                    now(),
                    30,
                    false,
                    new Pod.Preemptor(id(403), "urgent", 9, 90)));
  }

  private void limit(VolumeLimitChanged.Step step, Consumer<VolumeLimit.Editor> change) {
    limit = limit.edit(change);
    events.add(new VolumeLimitChanged(step, limit, null, null, null));
  }

  private void attachment(
      AttachmentChanged.Step step, Attachment attachment, Consumer<VolumeLimit.Editor> change) {
    limit = limit.edit(change);
    events.add(new AttachmentChanged(step, attachment, limit, null, null, null));
  }

  private void step(Step step, Consumer<Pod.Editor> change) {
    Pod before = pod;
    pod = before.edit(change.andThen(edit -> edit.version = next().position()));
    events.add(
        PodChanged.of(
            step,
            before,
            pod,
            null,
            pod.berth() == null ? Charging.Basis.DECIDED : Charging.Basis.ADOPTED));
  }

  private Stamp next() {
    return Samples.stamp(FIRST_POSITION + events.size());
  }

  private Instant now() {
    return next().time();
  }
}
