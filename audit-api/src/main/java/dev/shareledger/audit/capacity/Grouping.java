package dev.shareledger.audit.capacity;

import dev.shareledger.audit.query.Reaches;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.store.view.SliceRow;
import java.util.Collections;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** How devices are put into rows, and the order that they must be read in for that. */
enum Grouping {
  DEVICE("home", "driver", "pool"),
  NODE("home"),
  POOL("pool", "driver"),
  CLASS("home"),
  CLUSTER("home");

  @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list.
  private final List<String> columns;

  Grouping(String... columns) {
    this.columns = List.of(columns);
  }

  List<String> columns() {
    return columns;
  }

  /** A row's key: its columns, then any device. A space sorts below all that a name can hold. */
  String keyOf(Slot slot) {
    return switch (this) {
      case DEVICE ->
          String.join(
              " ",
              SliceRow.nodeOf(slot.reach()),
              slot.id().driver(),
              slot.id().pool(),
              slot.id().device());
      case NODE -> SliceRow.nodeOf(slot.reach());
      case POOL -> slot.id().pool() + " " + slot.id().driver();
      case CLASS, CLUSTER -> "all";
    };
  }

  /** The values of the columns in a key; the empty key comes before every row. */
  List<String> start(String key) {
    return key.isEmpty()
        ? Collections.nCopies(columns.size(), "")
        : List.of(key.split(" ")).subList(0, columns.size());
  }

  String keyPattern() {
    return "\\S+( \\S+){" + (this == DEVICE ? columns.size() : columns.size() - 1) + "}";
  }

  void writeNames(JsonGenerator out, Slot slot) {
    if (this == DEVICE) {
      Reaches.write(out, slot.reach());
    } else if (this == NODE) {
      LedgerJson.writeOptional(out, "node", slot.reach().nodeName());
    }
    if (this == DEVICE || this == POOL) {
      out.writeStringProperty("driver", slot.id().driver());
      out.writeStringProperty("pool", slot.id().pool());
    }
    if (this == DEVICE) {
      out.writeStringProperty("device", slot.id().device());
      LedgerJson.writeOptional(out, "deviceUuid", slot.totals().uuid());
      out.writeBooleanProperty("shareable", slot.totals().shareable());
      if (!slot.taints().isEmpty()) {
        out.writePOJOProperty("taints", slot.taints());
      }
    }
  }
}
