package dev.shareledger.audit.shares;

import dev.shareledger.store.view.CounterBook;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.support.JdbcUtils;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.util.RawValue;

/** A share as it stands in the view, with its JSON members already in order. */
public record ShareRow(long position, int ordinal, Map<String, @Nullable Object> members) {
  static ShareRow of(ResultSet row, int number) throws SQLException {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (String column :
        List.of(
            "id",
            "state",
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
    members.put("requested", new RawValue(row.getString("requested")));
    members.put("granted", new RawValue(row.getString("granted")));
    members.put("policyVersion", row.getLong("policy_version"));
    members.put("classVersion", row.getLong("class_version"));
    members.put("from", time(row, "from_time"));
    members.put("to", time(row, "to_time"));
    members.put("fromPosition", row.getLong("from_position"));
    members.put("toPosition", row.getObject("to_position"));
    return new ShareRow(row.getLong("from_position"), row.getInt("ordinal"), members);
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
