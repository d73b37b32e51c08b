package dev.shareledger.projection.views;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.event.ClaimRefused;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.Shortfall;
import dev.shareledger.ledger.format.EventTypes;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.Rows;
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
      select s.name, s.node, s.pool, device ->> 'name' as device, device ->> 'uuid' as uuid
      from (select ?::integer as id) v, unnest(?) wanted, lateral (
        select * from (select * from views.slices where name = wanted and to_time is null offset 0) named
        where view_id = v.id
      ) s left join json_array_elements(s.devices) device on true
      """;
  // Such a row stays in its page, so that looking for one position in it is cheap.
  private static final int MAX_IN_ROW = 200;
  private static final Pattern POD = Pattern.compile("namespaces/[^/]+/pods/([^/]+).*");

  private final Map<String, List<Long>> positions = new HashMap<>();
  private final Map<String, ResourceSlice> slices = new HashMap<>();

  /** Where this batch first applies a slice, of which the table may have an earlier version. */
  private final Map<String, Long> firstApplied = new HashMap<>();

  private final Set<String> seenSlices = new HashSet<>();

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
    } else if (event instanceof ShareReleased released) {
      postClaim(released.claim(), released.node(), at);
      released
          .shares()
          .forEach(
              share -> postShare(share.id(), share.pool(), share.device(), share.deviceUuid(), at));
    } else if (event instanceof ClaimRefused refused) {
      postClaim(refused.claim().name(), refused.node(), at);
      postRefusal(refused.refusal(), at);
    } else if (event instanceof ObjectApplied<?> applied) {
      postObject(applied.object(), at);
      if (applied.object() instanceof ResourceSlice slice) {
        postReplaced(slice, at);
      }
    } else if (event instanceof ObjectDeleted<?> deleted) {
      postObject(deleted.object(), at);
      if (deleted.object() instanceof ResourceSlice slice) {
        seenSlices.add(slice.name());
        slices.remove(slice.name());
      }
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
    Shortfall nearest = refusal.nearest();
    if (nearest != null) {
      postDevice(nearest.node(), nearest.pool(), nearest.device(), null, at);
    }
  }

  /** A device's history must show the slice that dropped it, although that event cannot name it. */
  private void postReplaced(ResourceSlice slice, long at) {
    ResourceSlice before = slices.put(slice.name(), slice);
    if (seenSlices.add(slice.name())) {
      firstApplied.put(slice.name(), at);
    } else if (before != null) {
      postObject(before, at);
    }
  }

  private void postDevice(
      String node, String pool, @Nullable String device, @Nullable String uuid, long at) {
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
    if (object instanceof Node node) {
      post(Term.NODE, node.name(), at);
    } else if (object instanceof ResourceSlice slice) {
      post(Term.NODE, slice.nodeName(), at);
      post(Term.POOL, slice.pool().name(), at);
      for (Device device : slice.devices()) {
        post(Term.DEVICE, device.name(), at);
        post(Term.DEVICE, device.hardwareId(), at);
      }
    }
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

  /** Must come before {@link Slices}, which ends the versions that this reads. */
  @Override
  public void write(ViewWriter writer) {
    Lookup.each(
        writer,
        SLICES_BEFORE,
        firstApplied.keySet(),
        row ->
            postDevice(
                row.getString("node"),
                row.getString("pool"),
                row.getString("device"),
                row.getString("uuid"),
                requireNonNull(firstApplied.get(row.getString("name")))));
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
