package dev.shareledger.audit.shares;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.domain.share.ShareState;
import dev.shareledger.store.view.Term;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The shares that match a query's filters and that its caller may see, in the order of their grants
 * and from a key on. Only text from this class goes into a statement; the caller's is bound.
 */
public final class ShareTable {
  /** The filters that apply to shares. */
  public static final Set<Term> TERMS = Set.copyOf(EnumSet.complementOf(EnumSet.of(Term.TYPE)));

  /** The form of {@link ShareRow#key}. */
  public static final String KEY = "[0-9]{1,18}\\.[0-9]{1,9}";

  // One range of an index of V7 for each length that a share can have.
  private static final String OF_DEVICE =
      """
      select ranges.* from generate_series(0, :digits) digits, lateral (
        select * from views.shares
        where %s and view_id + 0 = :view
          and coalesce(length((to_position - from_position)::text), 0) = digits
          and coalesce(to_position, 0) > case digits when 0 then -1 else :at end
          and coalesce(to_position, 0) < greatest(:at, 0) + (10::numeric ^ digits)::bigint
        offset 0
      ) ranges
      """;
  private static final String BY_ID =
      "(select * from (select * from views.shares where id = any(:ids) offset 0) named where view_id = :view) shares";
  private static final String RESIZED =
      """
      (select found.* from (
        select distinct grant_position from views.steps
        where view_id + 0 = :view and aspect = 'size' and position + 0 > :other and position + 0 <= :at
          and grant_position + 0 between :position and :other
      ) resizes, lateral (
        select * from views.shares where view_id = :view and from_position = grant_position offset 0
      ) found) shares
      """;
  private static final String FAILED =
      """
      select distinct grant_position + 0 from views.steps
      where view_id + 0 = :view and 'Failed' in (state, freed_state) and grant_position + 0 between :first and :last
      order by 1 limit :limit
      """;
  private static final String HELD =
      "from_position <= :at and (to_position is null or to_position > :at)";

  private final Reading reading;
  private final Filters filters;
  private final long fromPosition;
  private final List<String> conditions = new ArrayList<>();
  private final Map<String, Object> values = new HashMap<>();

  /** An empty key is the start. */
  public ShareTable(Reading reading, Filters filters, String key) {
    this.reading = reading;
    this.filters = filters;
    String[] parts = (key.isEmpty() ? "0.0" : key).split("\\.", -1);
    fromPosition = Long.parseLong(parts[0]);
    values.put("view", reading.view().id());
    values.put("digits", Long.toString(reading.view().position()).length());
    values.put("moment", reading.moment());
    values.put("ordinal", Integer.parseInt(parts[1]));
    require("(from_position, ordinal) >= (:position, :ordinal)", "position", fromPosition);
    require("claim = :claim", "claim", filters.get(Term.CLAIM));
    require("node = :node", "node", filters.get(Term.NODE));
    require("pool = :pool", "pool", filters.get(Term.POOL));
    require(
        ":device in (device, coalesce(device_uuid, device))", "device", filters.get(Term.DEVICE));
    require("actor = :actor", "actor", filters.get(Term.ACTOR));
    Set<String> tenants = filters.tenants().only();
    require(
        "tenant = any(:tenants)",
        "tenants",
        tenants == null ? null : tenants.toArray(String[]::new));
    Set<String> ids = namedIds();
    if (ids != null) {
      values.put("ids", ids.toArray(String[]::new));
    }
  }

  private void require(String condition, String name, @Nullable Object value) {
    if (value != null) {
      conditions.add(condition);
      values.put(name, value);
    }
  }

  /** Null if the filters name no shares. */
  private @Nullable Set<String> namedIds() {
    String id = filters.get(Term.SHARE);
    if (filters.get(Term.POD) == null) {
      return id == null ? null : Set.of(id);
    }
    Set<String> ids = PodShares.idsOf(reading, filters);
    ids.removeIf(other -> id != null && !id.equals(other));
    return ids;
  }

  void keepOnly(@Nullable ShareState state) {
    require(ShareSteps.STATE + " = :state", "state", state == null ? null : state.toString());
  }

  /** From now on, shows shares as they stood at this position instead of the query's moment. */
  public ShareTable asOf(long position) {
    values.put("moment", position);
    return this;
  }

  /** The position of the grant that the key points at. */
  long fromPosition() {
    return fromPosition;
  }

  /** Whether the filters come down to a few ids. */
  boolean isNamed() {
    return values.containsKey("ids");
  }

  /** Those of a few ids that were held at any position from one to another. */
  List<ShareRow> named(long start, long last, int limit) {
    return select(
        BY_ID,
        "from_position <= :other and (to_position is null or to_position > :at)",
        start,
        last,
        limit);
  }

  /** Of a few ids, the share that was granted last. An id may be adopted again once released. */
  Optional<ShareRow> newest() {
    String last =
        "from_position = (select max(from_position) from "
            + BY_ID
            + " where "
            + String.join(" and ", conditions)
            + ")";
    return select(BY_ID, last, 0, 0, 1).stream().findFirst();
  }

  /** Those that are still held, and were granted up to a position. */
  List<ShareRow> open(long last, int limit) {
    return filters.get(Term.DEVICE) != null
        ? holders(reading.view().position(), "from_position <= :other", last, limit)
        : select(
            "views.shares",
            "view_id = :view and to_position is null and from_position <= :at",
            last,
            last,
            limit);
  }

  public List<ShareRow> heldAt(long at, int limit) {
    return holders(at, "true", at, limit);
  }

  /** Those held of devices with one of some names, in one of some pools. */
  public List<ShareRow> heldOf(Set<String> devices, Set<String> pools, int limit) {
    values.put("devices", devices.toArray(String[]::new));
    values.put("pools", pools.toArray(String[]::new));
    String source =
        "(select held.* from unnest(:devices) wanted, lateral ("
            + OF_DEVICE.formatted("device = wanted and pool = any(:pools)")
            + ") held) shares";
    return select(source, HELD, reading.moment(), reading.moment(), limit);
  }

  /** Those held at one position and not at another, which may be earlier or later. */
  public List<ShareRow> heldAtButNotAt(long at, long other, int limit) {
    return holders(at, "(from_position > :other or to_position <= :other)", other, limit);
  }

  /** Those held at both of two positions, and with another size at the later. */
  public List<ShareRow> resizedBetween(long earlier, long later, int limit) {
    return select(
        isNamed() ? BY_ID : RESIZED,
        HELD
            + " and from_position <= :other and "
            + ShareSteps.grantedAt(":other")
            + " <> "
            + ShareSteps.grantedAt(":at"),
        later,
        earlier,
        limit);
  }

  /** The first grants between two positions of which a share has ever failed. */
  List<Long> grantsThatFailed(long first, long last, int limit) {
    return reading
        .sql()
        .sql(FAILED)
        .param("view", reading.view().id())
        .param("first", first)
        .param("last", last)
        .param("limit", limit)
        .query((row, n) -> row.getLong(1))
        .list();
  }

  List<ShareRow> grantedAt(List<Long> positions, int limit) {
    values.put("positions", positions.toArray(Long[]::new));
    return select(
        "(select * from views.shares where view_id = :view and from_position = any(:positions) offset 0) shares",
        "true",
        0,
        0,
        limit);
  }

  private List<ShareRow> holders(long at, String condition, long other, int limit) {
    String source = "views.shares_at(:view, :at) shares";
    if (isNamed()) {
      source = BY_ID;
    } else if (filters.get(Term.DEVICE) != null) {
      String place =
          (filters.get(Term.NODE) == null ? "" : " and node = :node")
              + (filters.get(Term.POOL) == null ? "" : " and pool = :pool");
      source =
          "("
              + OF_DEVICE.formatted("device = :device" + place)
              + " union all "
              + OF_DEVICE.formatted("device_uuid = :device and device <> :device")
              + ") shares";
    }
    return select(source, HELD + " and " + condition, at, other, limit);
  }

  private List<ShareRow> select(String source, String condition, long at, long other, int limit) {
    return reading
        .sql()
        .sql(
            "select *, "
                + ShareSteps.COLUMNS
                + " from (select * from "
                + source
                + " where "
                + condition
                + " and "
                + String.join(" and ", conditions)
                + " order by from_position, ordinal limit :limit) shares order by from_position, ordinal")
        .params(values)
        .param("at", at)
        .param("other", other)
        .param("limit", limit)
        .query(ShareRow::of)
        .list();
  }
}
