package dev.shareledger.projection.views;

import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.value.KubeTimes;
import dev.shareledger.ledger.format.Attribution;
import dev.shareledger.ledger.format.Ending;
import dev.shareledger.ledger.format.Envelope;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.Rows;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** One row for each share, from its grant to its release. */
final class Shares implements Table {
  // Looking each row up by its id alone leaves the planner no join or index to get wrong.
  private static final String END =
      """
      with v as (select ?::integer as id)
      update views.shares s set to_position = e.position, to_time = ledger.from_micros(e.micros), release = e.release::json
      from (
        select (
          select row from (select ctid as row, view_id, to_position from views.shares where id = e.id offset 0) named
          where view_id = v.id and to_position is null
        ) as row, position, micros, release
        from v, unnest(?, ?, ?, ?) as e(id, position, micros, release) offset 0
      ) e where s.ctid = e.row
      """;
  private static final String INSERT =
      """
      insert into views.shares (view_id, ordinal, from_position, to_position, from_time, to_time, policy_version,
        class_version, shared, admin_access, id, tenant, claim, claim_uid, request, device_class, node, driver,
        pool, device, device_uuid, requested, granted, actor, on_behalf_of, reason, reference, basis, counters, terms, release, kubernetes)
      select ?, ordinal, from_position, to_position, ledger.from_micros(from_micros), ledger.from_micros(to_micros),
        policy_version, class_version, shared, admin_access, id, tenant, claim, claim_uid, request,
        device_class, node, driver, pool, device, device_uuid, requested::json, granted::json, actor, on_behalf_of,
        reason, reference, basis, counters::json, terms::json, release::json, kubernetes::json
      from unnest(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        as s(ordinal, from_position, to_position, from_micros, to_micros, policy_version, class_version, shared,
          admin_access, id, tenant, claim, claim_uid, request, device_class, node, driver, pool, device,
          device_uuid, requested, granted, actor, on_behalf_of, reason, reference, basis, counters, terms, release, kubernetes)
      """;
  private static final String[] COLUMNS =
      Stream.concat(
              Stream.of("int4", "int8", "int8", "int8", "int8", "int8", "int8", "bool", "bool"),
              Collections.nCopies(22, "text").stream())
          .toArray(String[]::new);

  private record Grant(ShareAllocated event, int ordinal, Envelope envelope) {}

  /** Why shares were freed and by whom, as JSON, under the position of the release. */
  private final Map<Long, String> releases = new HashMap<>();

  private final Intervals<String, Grant> shares = new Intervals<>();

  @Override
  public void add(RecordedEvent recorded) {
    Envelope envelope = recorded.envelope();
    if (recorded.event() instanceof ShareAllocated allocated) {
      for (int i = 0; i < allocated.shares().size(); i++) {
        shares.begin(
            allocated.shares().get(i).id(), new Grant(allocated, i, envelope), envelope.stamp());
      }
    } else if (recorded.event() instanceof ShareReleased released) {

      releases.put(
          recorded.position(), ViewWriter.json(Ending.of(released, envelope.attribution())));
      released.shares().forEach(share -> shares.end(share.id(), envelope.stamp()));
    }
  }

  @Override
  public void write(ViewWriter writer) {
    Rows endings = new Rows("text", "int8", "int8", "text");
    shares
        .endings()
        .forEach(
            (id, at) ->
                endings.add(id, at.position(), ViewWriter.micros(at), releases.get(at.position())));
    if (writer.run(END, endings) != endings.size()) {
      throw new IllegalStateException("a share that is being released is missing from the view");
    }
    Rows rows = new Rows(COLUMNS);
    shares.newRows().forEach(row -> add(rows, row));
    writer.run(INSERT, rows);
  }

  private void add(Rows rows, Intervals.Row<Grant> row) {
    Grant grant = row.value();
    ClaimDraft claim = grant.event().claim();
    Share share = grant.event().shares().get(grant.ordinal());
    Attribution who = grant.envelope().attribution();
    KubeTimes kube = grant.envelope().kube();
    rows.add(
        grant.ordinal(),
        row.from().position(),
        ViewWriter.position(row.to()),
        ViewWriter.micros(row.from()),
        ViewWriter.micros(row.to()),
        share.policyVersion(),
        share.classVersion(),
        share.shared(),
        share.adminAccess(),
        share.id(),
        claim.namespace(),
        claim.name(),
        claim.uid(),
        share.request(),
        share.deviceClass(),
        grant.event().node(),
        share.driver(),
        share.pool(),
        share.device(),
        share.deviceUuid(),
        ViewWriter.json(share.requested()),
        ViewWriter.json(share.granted()),
        who.actor(),
        who.onBehalfOf(),
        who.reason(),
        who.reference(),
        grant.event().basis().toString(),
        ViewWriter.jsonUnlessEmpty(share.counters()),
        share.terms() == null ? null : ViewWriter.json(share.terms()),
        row.to() == null ? null : releases.get(row.to().position()),
        kube.equals(KubeTimes.NONE) ? null : ViewWriter.json(kube));
  }
}
