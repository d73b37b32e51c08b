package dev.shareledger.projection.views;

import dev.shareledger.domain.event.AttachmentChanged;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.ClaimEarmarked;
import dev.shareledger.domain.event.ClaimQueued;
import dev.shareledger.domain.event.ClaimReserved;
import dev.shareledger.domain.event.ClaimWithdrawn;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.FeedChanged;
import dev.shareledger.domain.event.NodeChanged;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.event.VolumeEvent;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.node.Watch;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.ledger.format.Envelope;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.Rows;
import dev.shareledger.store.view.NodeFacts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Each version of each object but the slices, with as much of it as the reports need; and of each
 * earmark, under its claim's name; and of why a node is closed, under the node's; and of the labels
 * that a pod was placed with, under its name; and of each volume limit and attachment; and of a
 * claim's users, and a mirror's feed.
 */
final class ObjectVersions implements Table {
  private static final String END =
      """
      with v as (select ?::integer as id)
      update views.objects o set to_position = e.position, to_time = ledger.from_micros(e.micros)
      from (
        select (
          select row from (
            select ctid as row, to_position from views.objects
            where view_id = v.id and kind = e.kind and name = e.name order by from_position desc limit 1
          ) newest where to_position is null
        ) as row, position, micros
        from v, unnest(?, ?, ?, ?) as e(kind, name, position, micros) offset 0
      ) e where o.ctid = e.row
      """;
  private static final String INSERT =
      """
      insert into views.objects (view_id, from_position, to_position, from_time, to_time, kind, name, facts)
      select ?, from_position, to_position, ledger.from_micros(from_micros), ledger.from_micros(to_micros),
        kind, name, facts::json
      from unnest(?, ?, ?, ?, ?, ?, ?) as o(from_position, to_position, from_micros, to_micros, kind, name, facts)
      """;

  private record Key(String kind, String name) {}

  private record Version(Key key, Object facts) {}

  private final Intervals<Key, Version> objects = new Intervals<>();

  @Override
  public void add(RecordedEvent recorded) {
    Stamp at = recorded.envelope().stamp();
    Event event = recorded.event();
    if (event instanceof ObjectApplied<?> applied
        && applied.object().kind() != Kind.RESOURCE_SLICE) {
      replace(keyOf(applied.object()), facts(applied.object()), at);
    } else if (event instanceof ObjectDeleted<?> deleted
        && deleted.object().kind() != Kind.RESOURCE_SLICE) {
      objects.end(keyOf(deleted.object()), at);
    } else if (event instanceof NodeChanged changed) {
      Watch watch = changed.watch();
      replace(new Key("Closure", changed.node()), watch == null ? null : watch.closure(), at);
    } else if (event instanceof PodChanged changed) {
      addPod(changed, recorded.envelope());
    } else if (event instanceof FeedChanged changed) {
      replace(new Key("Feed", ""), changed.feed(), at);
    } else if (event instanceof ClaimReserved reserved) {
      replace(
          usersOf(reserved.tenant(), reserved.users().claim(), ""),
          reserved.users().reservedFor().stream()
              .map(user -> user.ofPod() ? user.name() : user.resource() + "/" + user.name())
              .toList(),
          at);
    } else if (event instanceof ShareReleased released
        && released.basis() == Charging.Basis.OBSERVED) {
      objects.end(usersOf(released.namespace(), released.claim(), ""), at);
    } else if (event instanceof VolumeEvent changed) {
      addVolumes(changed, at);
    } else if (event instanceof ClaimEarmarked kept) {
      replace(earmarkOf(kept.namespace(), kept.claim()), kept.earmark(), at);
    } else if (event instanceof ClaimQueued queued) {
      objects.end(earmarkOf(queued.tenant(), queued.claim().name()), at);
    } else if (event instanceof ClaimWithdrawn gone) {
      objects.end(earmarkOf(gone.namespace(), gone.claim()), at);
    } else if (event instanceof ShareAllocated grant
        && (grant.queuedAt() != null || grant.basis() != Charging.Basis.DECIDED)) {
      objects.end(earmarkOf(grant.tenant(), grant.claim().name()), at);
    }
  }

  private void addPod(PodChanged event, Envelope envelope) {
    Pod pod = event.pod();
    Stamp at = envelope.stamp();
    boolean placed = event.step() == PodChanged.Step.PLACED;
    if (placed || event.step() == PodChanged.Step.DELETED) {
      replace(new Key("Placement", pod.key()), placed ? pod.labels() : null, at);
      if (pod.observed() != null
          && pod.totalAt(pod.desired()).keySet().stream().anyMatch(Resources::isExtended)) {
        replace(new Key("Binding", pod.key()), placed ? envelope.kube() : null, at);
      }
    }
    // In a mirror it is the claim that says whom it is for.
    if (pod.observed() == null
        && pod.berth() != null
        && (placed || !pod.occupies() || event.step() == PodChanged.Step.DELETED)) {
      for (Berth.Use use : pod.berth().claims()) {
        replace(
            usersOf(pod.namespace(), use.claim(), pod.name()),
            placed && pod.occupies() ? List.of(pod.name()) : null,
            at);
      }
    }
  }

  private static Key usersOf(String namespace, String claim, String pod) {
    return new Key("Users", namespace + "/" + claim + "/" + pod);
  }

  private void addVolumes(VolumeEvent event, Stamp at) {
    if (event instanceof AttachmentChanged changed) {
      if (changed.refusal() != null) {
        return;
      }
      replace(
          new Key("Attachment", event.limit().key() + "/" + changed.attachment().handle()),
          changed.holds() ? changed.attachment() : null,
          at);
    }
    boolean gone = event.forgetsLimit();
    replace(new Key("VolumeLimit", event.limit().key()), gone ? null : event.limit(), at);
  }

  private void replace(Key key, @Nullable Object facts, Stamp at) {
    objects.end(key, at);
    if (facts != null) {
      objects.begin(key, new Version(key, facts), at);
    }
  }

  private static Key keyOf(InventoryObject object) {
    return new Key(object.kind().toString(), object.key());
  }

  private static Key earmarkOf(String namespace, String claim) {
    return new Key("Earmark", namespace + "/" + claim);
  }

  @Override
  public void write(ViewWriter writer) {
    Rows endings = new Rows("text", "text", "int8", "int8");
    objects
        .endings()
        .forEach(
            (key, at) -> endings.add(key.kind(), key.name(), at.position(), ViewWriter.micros(at)));
    writer.run(END, endings);
    Rows rows = new Rows("int8", "int8", "int8", "int8", "text", "text", "text");
    for (Intervals.Row<Version> row : objects.newRows()) {
      Version version = row.value();
      rows.add(
          row.from().position(),
          ViewWriter.position(row.to()),
          ViewWriter.micros(row.from()),
          ViewWriter.micros(row.to()),
          version.key().kind(),
          version.key().name(),
          ViewWriter.json(version.facts()));
    }
    writer.run(INSERT, rows);
  }

  private static Object facts(InventoryObject object) {
    return object instanceof Node node ? NodeFacts.of(node) : object;
  }
}
