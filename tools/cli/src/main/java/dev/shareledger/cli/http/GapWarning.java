package dev.shareledger.cli.http;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import java.util.List;
import java.util.Optional;

/** Says that a report on a mirror covers a time in which something may have been missed. */
final class GapWarning {
  private GapWarning() {}

  static Optional<String> of(Json report) {
    List<Json> gaps = report.get("gaps").items();
    if (gaps.isEmpty()) {
      return Optional.empty();
    }
    Json newest = gaps.get(0);
    String from = Cells.time(newest.get("from"));
    boolean open = !newest.get("to").isPresent();
    String more = gaps.size() == 1 ? "" : "; `shareledger gaps` shows the others";
    String cause = newest.text("cause");
    if (open && cause.equals("Snapshot")) {
      return Optional.of(
          "note: nothing is known of this cluster after its snapshot of " + from + more);
    }
    return Optional.of(
        open && cause.equals("Listing")
            ? "warning: the mirror has not listed the whole cluster yet"
            : "warning: the mirror may have missed changes "
                + (open ? "since " + from : "from " + from + " to " + Cells.time(newest.get("to")))
                + " ("
                + cause
                + ")"
                + more);
  }
}
