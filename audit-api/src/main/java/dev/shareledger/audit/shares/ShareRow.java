package dev.shareledger.audit.shares;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.share.DeviceStatus;
import dev.shareledger.domain.share.Life;
import dev.shareledger.domain.share.ShareTerms;
import dev.shareledger.domain.share.Size;
import dev.shareledger.ledger.format.Ending;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.ledger.format.Standing;
import dev.shareledger.store.view.CounterBook;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.support.JdbcUtils;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.util.RawValue;

/**
 * A share as it stood at a moment, with its JSON members already in order.
 *
 * @param resizedAt the position of its last resize by then, if any
 */
public record ShareRow(
    long position, int ordinal, @Nullable Long resizedAt, Map<String, @Nullable Object> members) {
  public static final Comparator<ShareRow> IN_ORDER =
      Comparator.comparingLong(ShareRow::position).thenComparingInt(ShareRow::ordinal);

  static ShareRow of(ResultSet row, int number) throws SQLException {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    members.put("id", row.getString("id"));
    members.putAll(standing(row).members());
    for (String column :
        List.of(
            "tenant",
            "claim",
            "claim_uid",
            "request",
            "device_class",
            "node",
            "driver",
            "pool",
            "device",
            "device_uuid",
            "actor",
            "on_behalf_of",
            "reason",
            "reference",
            "basis")) {
      String value = row.getString(column);
      if (value != null) {
        members.put(JdbcUtils.convertUnderscoreNameToPropertyName(column), value);
      }
    }
    members.put("shared", row.getBoolean("shared"));
    if (row.getBoolean("admin_access")) {
      members.put("adminAccess", true);
    }
    if (row.getString("counters") != null) {
      members.put("counters", CounterBook.flatten(CounterBook.read(row.getString("counters"))));
    }
    putSize(members, row);
    members.put("classVersion", row.getLong("class_version"));
    members.put(
        "enforcement",
        requireNonNullElse(read(row, "terms", ShareTerms.class), ShareTerms.NONE).enforcement());
    members.put("from", time(row, "from_time"));
    members.put("to", time(row, "to_time"));
    members.put("fromPosition", row.getLong("from_position"));
    members.put("toPosition", row.getObject("to_position"));
    for (String column : List.of("release", "kubernetes")) {
      if (row.getString(column) != null) {
        members.put(column, new RawValue(row.getString(column)));
      }
    }
    return new ShareRow(
        row.getLong("from_position"),
        row.getInt("ordinal"),
        row.getObject("resized_at", Long.class),
        members);
  }

  private static void putSize(Map<String, @Nullable Object> members, ResultSet row)
      throws SQLException {
    Size size = read(row, "size", Size.class);
    members.put(
        "requested", size == null ? new RawValue(row.getString("requested")) : size.requested());
    members.put("granted", size == null ? new RawValue(row.getString("granted")) : size.granted());
    members.put(
        "policyVersion", size == null ? row.getLong("policy_version") : size.policyVersion());
  }

  private static Standing standing(ResultSet row) throws SQLException {
    Life life = requireNonNullElse(read(row, "life", Life.class), Life.FRESH);
    return new Standing(
        row.getBoolean("freed") ? life.ended() : life,
        requireNonNullElse(read(row, "health", DeviceStatus.class), DeviceStatus.NONE),
        read(row, "ending", Ending.class));
  }

  private static <T> @Nullable T read(ResultSet row, String column, Class<T> type)
      throws SQLException {
    String json = row.getString(column);
    return json == null ? null : LedgerJson.MAPPER.readValue(json, type);
  }

  private static @Nullable String time(ResultSet row, String column) throws SQLException {
    OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
    return time == null ? null : time.toInstant().toString();
  }

  /** Where it stands in a list. */
  public String key() {
    return position + "." + ordinal;
  }

  public void writeMembers(JsonGenerator out) {
    members.forEach(out::writePOJOProperty);
  }
}
