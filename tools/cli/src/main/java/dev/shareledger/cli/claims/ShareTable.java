package dev.shareledger.cli.claims;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Terminal;
import java.util.ArrayList;
import java.util.List;

/** Prints a claim's shares, and below them whatever is out of the ordinary. */
public final class ShareTable {
  private static final String INDENT = "  ";
  private static final List<String> HEADINGS =
      List.of(
          "SHARE",
          "REQUEST",
          "DEVICE",
          "REQUESTED",
          "GRANTED",
          "STATE",
          "ENFORCEMENT",
          "HEALTH",
          "DRIVER",
          "POOL",
          "POLICY");

  private ShareTable() {}

  public static void print(Terminal terminal, Json claim, boolean wide) {
    print(terminal, Claims.sharesOf(claim), wide);
    Json migration = claim.get("status", "ledger", "migration");
    if (migration.isPresent()) {
      terminal.print(
          INDENT
              + "Migrating to"
              + (migration.get("node").isPresent() ? " " + migration.text("node") : "")
              + ", if enforced by "
              + Cells.time(migration.get("until"))
              + ":");
      print(terminal, Claims.described(migration.get("shares"), List.of()), wide);
    }
  }

  private static void print(Terminal terminal, List<Json> shares, boolean wide) {
    int shown = wide ? HEADINGS.size() : HEADINGS.indexOf("STATE") + 1;
    Table table = new Table().row(HEADINGS.subList(0, shown));
    for (Json share : shares) {
      List<String> cells =
          List.of(
              share.text("id"),
              share.text("request"),
              share.text("device"),
              Cells.pairs(share.get("requested")),
              Cells.granted(share),
              share.text("state"),
              share.text("enforcement"),
              share.text("health"),
              share.text("driver"),
              share.text("pool"),
              share.text("policyVersion"));
      table.row(cells.subList(0, shown));
    }
    table.print(terminal, INDENT);
    for (Json share : shares) {
      remarks(share)
          .forEach(
              remark ->
                  terminal.print(
                      INDENT
                          + share.text("request")
                          + " on "
                          + share.text("device")
                          + ": "
                          + remark));
    }
  }

  private static List<String> remarks(Json share) {
    List<String> remarks = new ArrayList<>();
    Json resize = share.get("resize");
    if (resize.isPresent()) {
      remarks.add(
          "resizing to "
              + Cells.pairs(resize.get("granted"))
              + ", if its driver confirms by "
              + Cells.time(resize.get("until")));
    }
    if (share.get("charged").isPresent()) {
      remarks.add("charged " + Cells.pairs(share.get("charged")) + " meanwhile");
    }
    remarks.add(share.text("message"));
    remarks.add(share.text("healthMessage"));
    if (share.get("retryAt").isPresent()) {
      remarks.add("to be tried again at " + Cells.time(share.get("retryAt")));
    }
    if (share.get("flags").isPresent()) {
      String limits = Cells.pairs(share.get("limits"));
      remarks.add(
          "flagged "
              + Cells.join(share.get("flags"), Json::text)
              + (limits.isEmpty() ? "" : "; its driver reports " + limits));
    }
    remarks.removeIf(String::isEmpty);
    return remarks;
  }
}
