package dev.shareledger.audit.diff;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.store.view.PoolDevices.Counters;
import dev.shareledger.store.view.SliceRow.PoolId;
import dev.shareledger.store.view.Term;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** A set of counters that came, went or changed. A side is null where there was no such set. */
record CounterSetChange(
    PoolId pool, String name, @Nullable Counters before, @Nullable Counters after)
    implements PoolChange {
  static final String KIND = "CounterSet";

  @Override
  public boolean matches(Filters filters) {
    String node = filters.get(Term.NODE);
    return filters.get(Term.DEVICE) == null
        && Stream.of(before, after)
            .anyMatch(side -> side != null && (node == null || node.equals(side.node())));
  }

  /** After the pool's devices, since a tilde sorts after every name. */
  @Override
  public String key() {
    return DeviceChange.PREFIX + pool.driver() + " " + pool.name() + " ~" + name;
  }

  @Override
  public void writeMembers(JsonGenerator out) {
    Change.writeHead(out, KIND, before, after);
    out.writeStringProperty("driver", pool.driver());
    out.writeStringProperty("pool", pool.name());
    out.writeStringProperty("name", name);
    write(out, "before", before);
    write(out, "after", after);
  }

  private static void write(JsonGenerator out, String name, @Nullable Counters side) {
    if (side != null) {
      out.writeObjectPropertyStart(name);
      LedgerJson.writeOptional(out, "node", side.node());
      out.writePOJOProperty("counters", side.totals());
      out.writeEndObject();
    }
  }
}
