package dev.shareledger.cli.claims;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.pods.Pods;
import dev.shareledger.cli.shell.Terminal;
import java.util.List;

/**
 * What {@code explain} has found for one claim or pod, or for several claims together.
 *
 * @param claims or the pod, as they are or would be; none if they are refused
 * @param refusal absent if they fit
 * @param caveat what a mirror adds: {@code fitsOn} and {@code unjudged}
 */
record Verdict(String subject, List<Json> claims, Json refusal, Json caveat) {
  private static final String INDENT = "  ";

  static Verdict of(String subject, List<Json> claims) {
    Json ledger = claims.get(0).get("status", "ledger");
    return new Verdict(subject, claims, ledger.get("refusal"), ledger);
  }

  static Verdict refused(String subject, Json problem) {
    return new Verdict(subject, List.of(), problem.get("refusal"), problem);
  }

  private boolean isPod() {
    return !claims.isEmpty() && claims.get(0).text("kind").equals(Pods.KIND);
  }

  boolean fits() {
    if (isPod()) {
      return !Pods.nodeOf(claims.get(0)).isEmpty();
    }
    return !claims.isEmpty() && Claims.stateOf(claims.get(0)).equals(Claims.ALLOCATED);
  }

  Json toJson() {
    return Json.object(
        "subject",
        subject,
        "fits",
        fits(),
        "claims",
        isPod() ? List.of() : claims,
        "pod",
        isPod() ? claims.get(0) : null,
        "refusal",
        refusal.isPresent() ? refusal : null,
        "fitsOn",
        caveat.get("fitsOn").isPresent() ? caveat.get("fitsOn") : null,
        "unjudged",
        caveat.get("unjudged").isPresent() ? caveat.get("unjudged") : null);
  }

  void print(Terminal terminal) {
    printAnswer(terminal);
    if (caveat.get("fitsOn").isPresent()) {
      terminal.print(
          INDENT + "By all that the ledger judges, it fits on " + caveat.text("fitsOn") + ".");
    }
    if (caveat.get("unjudged").isPresent()) {
      terminal.print(INDENT + "Not judged, and may keep it from a node:");
      caveat.get("unjudged").items().forEach(each -> terminal.print(INDENT + INDENT + each.text()));
    }
  }

  private void printAnswer(Terminal terminal) {
    // A claim's name keeps its case.
    String title =
        subject.matches("(a|the) .*")
            ? Character.toUpperCase(subject.charAt(0)) + subject.substring(1)
            : subject;
    if (claims.isEmpty()) {
      terminal.print(title + " " + refusedBecause() + " (" + refusal.text("reason") + ").");
      new Explanation(terminal, INDENT).print(refusal);
    } else if (isPod()) {
      Json pod = claims.get(0);
      terminal.print(
          title
              + (isImagined(pod) ? " would be " : " is ")
              + (fits() ? "placed on " + Pods.nodeOf(pod) : "waiting")
              + ".");
      if (refusal.isPresent()) {
        new Explanation(terminal, INDENT).print(refusal);
      }
    } else if (Claims.hasEnded(claims.get(0))) {
      terminal.print(title + " " + Claims.ending(claims.get(0)));
      ShareTable.print(terminal, claims.get(0), false);
    } else if (!fits()) {
      Json claim = claims.get(0);
      terminal.print(
          title + (isImagined(claim) ? " would be " : " is ") + Waits.standing(claim) + ".");
      new Explanation(terminal, INDENT).printWait(claim);
    } else if (claims.size() == 1) {
      placement(terminal, "", title, claims.get(0));
    } else {
      terminal.print(title + " fit together.");
      for (Json claim : claims) {
        terminal.print("");
        placement(terminal, INDENT, claim.text("metadata", "name"), claim);
      }
    }
  }

  private String refusedBecause() {
    boolean several = refusal.get("claim").isPresent();
    return switch (refusal.text("reason")) {
      case "NoFit" -> several ? "do not fit together" : "does not fit";
      case "SearchBudgetExceeded" -> "may or may not fit: the search ran out of budget";
      case "QuotaExceeded" -> "would pass a quota";
      case "NotAllowed" -> "would be refused by the settings of a class";
      default -> "would be refused";
    };
  }

  private static boolean isImagined(Json claim) {
    return claim.get("status", "ledger", "dryRun").isTrue();
  }

  private static void placement(Terminal terminal, String indent, String title, Json claim) {
    terminal.print(
        indent
            + title
            + (isImagined(claim) ? " would be allocated" : " is already allocated")
            + Claims.where(claim)
            + ".");
    List<Json> shares = Claims.sharesOf(claim);
    if (shares.isEmpty()) {
      terminal.print(indent + INDENT + "It asks for no device.");
      return;
    }
    Table table = new Table().row("REQUEST", "DRIVER", "POOL", "DEVICE", "REQUESTED", "CHARGED");
    for (Json share : shares) {
      table.row(
          share.text("request"),
          share.text("driver"),
          share.text("pool"),
          share.text("device"),
          Cells.pairs(share.get("requested")),
          charge(share));
    }
    table.print(terminal, indent + INDENT);
  }

  private static String charge(Json share) {
    String amounts = Cells.pairs(share.get("granted"));
    if (share.get("adminAccess").isTrue()) {
      return "nothing (admin access)";
    }
    if (share.get("shared").isTrue()) {
      return amounts.isEmpty() ? "a share, without amounts" : amounts;
    }
    return "the whole device" + (amounts.isEmpty() ? "" : " (" + amounts + ")");
  }
}
