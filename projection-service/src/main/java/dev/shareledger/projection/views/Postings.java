package dev.shareledger.projection.views;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.Earmark;
import dev.shareledger.domain.event.AllocationEnded;
import dev.shareledger.domain.event.AllocationEvent;
import dev.shareledger.domain.event.AnomalyChanged;
import dev.shareledger.domain.event.ClaimApplied;
import dev.shareledger.domain.event.ClaimEarmarked;
import dev.shareledger.domain.event.ClaimQueued;
import dev.shareledger.domain.event.ClaimRefused;
import dev.shareledger.domain.event.ClaimReserved;
import dev.shareledger.domain.event.ClaimWithdrawn;
import dev.shareledger.domain.event.DeletionRefused;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.NodeChanged;
import dev.shareledger.domain.event.NominationRefused;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.event.OrphanReported;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.event.PodRefused;
import dev.shareledger.domain.event.ResizeRefused;
import dev.shareledger.domain.event.RolloutChanged;
import dev.shareledger.domain.event.RolloutStarted;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.event.ShareChanged;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.event.VolumeEvent;
import dev.shareledger.domain.inventory.CsiNode;
import dev.shareledger.domain.inventory.DeviceTaintRule;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.RequestReport;
import dev.shareledger.domain.refusal.Shortfall;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.ledger.format.EventTypes;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.Rows;
import dev.shareledger.store.view.SliceRow;
import dev.shareledger.store.view.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The terms that each event can be found by. */
final class Postings implements Table {
  private static final String INSERT =
      """
      insert into views.postings (view_id, term, last_position, positions)
      select ?, term, last_position, positions::bigint[] from unnest(?, ?, ?) as p(term, last_position, positions)
      order by term collate "C" -- so that each page of the index is visited once
      """;

  private static final String SLICES_BEFORE =
      """
      select %s from (select ?::integer as id) v, unnest(?) wanted, lateral (
        select * from (select * from views.slices where name = wanted and to_time is null offset 0) named
        where view_id = v.id
      ) s
      """
          .formatted(SliceRow.COLUMNS);
  private static final String RULES_BEFORE =
      """
      select facts from (select ?::integer as id) v, unnest(?) wanted, lateral (
        select facts, to_position from views.objects
        where view_id = v.id and kind = 'DeviceTaintRule' and name = wanted order by from_position desc limit 1
      ) newest where to_position is null
      """;
  private static final String SHARES_OF_GRANTS =
      """
      select from_position, s.id, pool, device, device_uuid from (select ?::integer as id) v, unnest(?::bigint[]) wanted, lateral (
        select * from views.shares where view_id = v.id and from_position = wanted offset 0
      ) s
      """;
  // Such a row stays in its page, so that looking for one position in it is cheap.
  private static final int MAX_IN_ROW = 200;
  private static final Pattern POD = Pattern.compile("namespaces/[^/]+/pods/([^/]+).*");

  private final Map<String, List<Long>> positions = new HashMap<>();

  /** The events that name an allocation but not its shares, under the position of its grant. */
  private final Map<Long, List<Long>> unnamed = new HashMap<>();

  private final Map<Kind, Versions> versions =
      Map.of(Kind.RESOURCE_SLICE, new Versions(), Kind.DEVICE_TAINT_RULE, new Versions());

  /** The objects of one kind that this batch changes. */
  private static final class Versions {
    private final Map<String, InventoryObject> newest = new HashMap<>();
    private final Set<String> seen = new HashSet<>();

    /** Where it first applies one, of which the tables may have an earlier version. */
    private final Map<String, Long> firstApplied = new HashMap<>();
  }

  @Override
  public void add(RecordedEvent recorded) {
    Event event = recorded.event();
    long at = recorded.position();
    post(Term.TYPE, EventTypes.shortName(EventTypes.of(event)), at);
    post(Term.ACTOR, recorded.envelope().attribution().actor(), at);
    post(Term.TENANT, event.tenant(), at);
    postPod(event.subject(), at);
    if (event instanceof ShareAllocated allocated) {
      postClaim(allocated.claim().name(), allocated.node(), at);
      allocated
          .shares()
          .forEach(
              share -> postShare(share.id(), share.pool(), share.device(), share.deviceUuid(), at));
    } else if (event instanceof AllocationEvent change) {
      postAllocation(change, at);
    } else if (event instanceof ClaimRefused refused) {
      postClaim(refused.claim().name(), refused.node(), at);
      postRefusal(refused.refusal(), at);
    } else if (event instanceof ObjectApplied<?> applied) {
      postObject(applied.object(), at);
      postReplaced(applied.object(), at);
    } else if (event instanceof ObjectDeleted<?> deleted) {
      postObject(deleted.object(), at);
      Versions ofKind = versions.get(deleted.object().kind());
      if (ofKind != null) {
        ofKind.seen.add(deleted.object().name());
        ofKind.newest.remove(deleted.object().name());
      }
    } else {
      postPending(event, at);
      postOthers(event, at);
      postWorkload(event, at);
      postObserved(event, at);
    }
  }

  private void postAllocation(AllocationEvent event, long at) {
    postClaim(event.claim(), event.node(), at);
    if (event instanceof ShareReleased released) {
      postShares(released.shares(), at);
    } else if (event instanceof AllocationEnded ended) {
      postShares(ended.shares(), at);
    } else if (event instanceof ShareChanged changed) {
      changed
          .shares()
          .forEach(
              share -> postShare(share.id(), share.pool(), share.device(), share.deviceUuid(), at));
    } else if (event instanceof AllocationEvent.OfGrant change) {
      postGrant(change.grant(), at);
    }
  }

  private void postGrant(@Nullable Long grant, long at) {
    if (grant != null) {
      unnamed.computeIfAbsent(grant, unused -> new ArrayList<>(1)).add(at);
    }
  }

  private void postObserved(Event event, long at) {
    if (event instanceof ClaimReserved reserved) {
      postClaim(reserved.users().claim(), reserved.node(), at);
      postGrant(reserved.grant(), at);
      reserved.users().pods().forEach(pod -> post(Term.POD, pod.name(), at));
    } else if (event instanceof AnomalyChanged changed) {
      // Its facts are named as the filters are.
      Stream.of(Term.SHARE, Term.CLAIM, Term.POD, Term.NODE, Term.POOL, Term.DEVICE)
          .forEach(term -> post(term, changed.anomaly().facts().get(term.parameter()), at));
    } else if (event instanceof PodChanged changed && changed.pod().observed() != null) {
      Pod pod = changed.pod();
      if (pod.berth() != null) {
        pod.berth().claims().forEach(use -> postGrant(use.grant(), at));
        pod.totalAt(pod.desired()).keySet().stream()
            .filter(Resources::isExtended)
            .forEach(resource -> post(Term.DEVICE, resource, at));
      }
    }
  }

  private void postShares(List<ShareReleased.Freed> shares, long at) {
    shares.forEach(
        share -> postShare(share.id(), share.pool(), share.device(), share.deviceUuid(), at));
  }

  private void postOthers(Event event, long at) {
    if (event instanceof ResizeRefused refused) {
      postClaim(refused.claim(), refused.node(), at);
      postRefusal(refused.refusal(), at);
      refused.shares().forEach(id -> post(Term.SHARE, id, at));
    } else if (event instanceof NodeChanged changed) {
      post(Term.NODE, changed.node(), at);
    } else if (event instanceof VolumeEvent changed) {
      post(Term.NODE, changed.limit().node(), at);
    } else if (event instanceof NominationRefused refused) {
      post(Term.NODE, refused.node(), at);
    } else if (event instanceof OrphanReported orphan) {
      post(Term.NODE, orphan.node(), at);
      post(Term.SHARE, orphan.shareId(), at);
    } else if (event instanceof DeletionRefused refused && refused.kind() == Kind.NODE) {
      post(Term.NODE, refused.name(), at);
    }
  }

  private void postPending(Event event, long at) {
    if (event instanceof ClaimApplied applied) {
      postClaim(applied.claim().name(), null, at);
    } else if (event instanceof ClaimQueued queued) {
      postClaim(queued.claim().name(), queued.node(), at);
      postRefusal(queued.refusal(), at);
    } else if (event instanceof ClaimWithdrawn withdrawn) {
      postClaim(withdrawn.claim(), null, at);
    } else if (event instanceof ClaimEarmarked kept) {
      postClaim(kept.claim(), null, at);
      Earmark earmark = kept.earmark();
      if (earmark != null) {
        earmark
            .parts()
            .forEach(part -> postDevice(earmark.node(), part.pool(), part.device(), null, at));
      }
    }
  }

  private void postWorkload(Event event, long at) {
    if (event instanceof PodChanged changed) {
      Pod pod = changed.pod();
      post(Term.NODE, pod.berth() == null ? pod.spec().nodeName() : pod.node(), at);
      if (pod.berth() == null
          && pod.nomination() != null
          && (pod.nominated() != null || changed.step() == PodChanged.Step.NOMINATION_ENDED)) {
        post(Term.NODE, pod.nomination().node(), at);
      }
      pod.spec().claims().forEach(entry -> post(Term.CLAIM, entry.claimName(), at));
      if (pod.berth() != null) {
        pod.berth().claims().forEach(use -> post(Term.CLAIM, use.claim(), at));
      }
      if (changed.refusal() != null) {
        postRefusal(changed.refusal(), at);
      }
    } else if (event instanceof PodRefused refused) {
      post(Term.CLAIM, refused.refusal().claim(), at);
      postRefusal(refused.refusal(), at);
    } else if (event instanceof RolloutStarted started) {
      started.rollout().members().forEach(member -> post(Term.POD, member.pod(), at));
    } else if (event instanceof RolloutChanged changed) {
      changed.members().forEach(member -> post(Term.POD, member.pod(), at));
    }
  }

  private void postPod(@Nullable String subject, long at) {
    if (subject != null && subject.contains("/pods/")) {
      Matcher pod = POD.matcher(subject);
      post(Term.POD, pod.matches() ? pod.group(1) : null, at);
    }
  }

  private void postRefusal(Refusal refusal, long at) {
    post(Term.NODE, refusal.node(), at);
    if (refusal.nearestNode() != null) {
      post(Term.NODE, refusal.nearestNode().node(), at);
    }
    Shortfall nearest = refusal.nearest();
    if (nearest != null) {
      postDevice(nearest.node(), nearest.pool(), nearest.device(), null, at);
    }
    for (RequestReport request : refusal.requests()) {
      request
          .nearest()
          .forEach(miss -> postDevice(miss.node(), miss.pool(), miss.device(), null, at));
    }
  }

  /** A device's history must show the slice or rule that dropped it, which cannot name it. */
  private void postReplaced(InventoryObject object, long at) {
    Versions ofKind = versions.get(object.kind());
    if (ofKind == null) {
      return;
    }
    InventoryObject before = ofKind.newest.put(object.name(), object);
    if (ofKind.seen.add(object.name())) {
      ofKind.firstApplied.put(object.name(), at);
    } else if (before != null) {
      postObject(before, at);
    }
  }

  private void postDevice(
      @Nullable String node,
      @Nullable String pool,
      @Nullable String device,
      @Nullable String uuid,
      long at) {
    post(Term.NODE, node, at);
    post(Term.POOL, pool, at);
    post(Term.DEVICE, device, at);
    post(Term.DEVICE, uuid, at);
  }

  private void postClaim(String name, @Nullable String node, long at) {
    post(Term.CLAIM, name, at);
    post(Term.NODE, node, at);
  }

  private void postShare(String id, String pool, String device, @Nullable String uuid, long at) {
    post(Term.SHARE, id, at);
    post(Term.POOL, pool, at);
    post(Term.DEVICE, device, at);
    post(Term.DEVICE, uuid, at);
  }

  private void postObject(InventoryObject object, long at) {
    if (object instanceof Node || object instanceof CsiNode) {
      post(Term.NODE, object.name(), at);
    } else if (object instanceof ResourceSlice slice) {
      postSlice(SliceRow.of(slice), at);
    } else if (object instanceof DeviceTaintRule rule && rule.deviceSelector() != null) {
      postDevice(null, rule.deviceSelector().pool(), rule.deviceSelector().device(), null, at);
    }
  }

  private void postSlice(SliceRow slice, long at) {
    slice.reaches().forEach(reach -> post(Term.NODE, reach.nodeName(), at));
    post(Term.POOL, slice.pool().name(), at);
    slice.devices().forEach(device -> postDevice(null, null, device.name(), device.uuid(), at));
  }

  private void post(Term term, @Nullable String value, long at) {
    if (value != null) {
      List<Long> list = positions.computeIfAbsent(term.of(value), unused -> new ArrayList<>(2));
      int place = Collections.binarySearch(list, at);
      if (place < 0) {
        list.add(-place - 1, at);
      }
    }
  }

  private void postEarlierVersions(ViewWriter writer) {
    Map<String, Long> slices = requireNonNull(versions.get(Kind.RESOURCE_SLICE)).firstApplied;
    Lookup.each(
        writer,
        SLICES_BEFORE,
        slices.keySet(),
        row -> postSlice(SliceRow.read(row), requireNonNull(slices.get(row.getString("name")))));
    Map<String, Long> rules = requireNonNull(versions.get(Kind.DEVICE_TAINT_RULE)).firstApplied;
    Lookup.each(
        writer,
        RULES_BEFORE,
        rules.keySet(),
        row -> {
          DeviceTaintRule rule =
              LedgerJson.MAPPER.readValue(row.getString(1), DeviceTaintRule.class);
          postObject(rule, requireNonNull(rules.get(rule.name())));
        });
  }

  private void postUnnamedShares(ViewWriter writer) {
    Lookup.each(
        writer,
        SHARES_OF_GRANTS,
        unnamed.keySet().stream().map(String::valueOf).toList(),
        row -> {
          for (long at : requireNonNull(unnamed.get(row.getLong(1)))) {
            postShare(row.getString(2), row.getString(3), row.getString(4), row.getString(5), at);
          }
        });
  }

  /**
   * Must come after {@link Shares}, whose new rows it reads, and before {@link Slices} and {@link
   * ObjectVersions}, which end the rows that it reads.
   */
  @Override
  public void write(ViewWriter writer) {
    postEarlierVersions(writer);
    postUnnamedShares(writer);
    Rows rows = new Rows("text", "int8", "text");
    positions.forEach(
        (term, all) -> {
          for (int from = 0; from < all.size(); from += MAX_IN_ROW) {
            List<Long> list = all.subList(from, Math.min(from + MAX_IN_ROW, all.size()));
            rows.add(
                term,
                list.get(list.size() - 1),
                list.toString().replace('[', '{').replace(']', '}'));
          }
        });
    writer.run(INSERT, rows);
  }
}
