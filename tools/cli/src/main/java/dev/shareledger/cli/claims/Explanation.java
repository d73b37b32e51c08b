package dev.shareledger.cli.claims;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.domain.refusal.Rule;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints a refusal for people: for each request what became of the devices, and what would fit. */
public final class Explanation {
  private static final String STEP = "  ";
  private static final int WIDTH = 100;

  private final Terminal terminal;
  private final String margin;

  public Explanation(Terminal terminal, String margin) {
    this.terminal = terminal;
    this.margin = margin;
  }

  /** Why a claim in the queue still waits, and what is kept for it. */
  public void printWait(Json claim) {
    Json ledger = claim.get("status", "ledger");
    Json earmark = ledger.get("earmark");
    if (earmark.isPresent()) {
      String devices =
          earmark.get("devices").items().stream()
              .map(part -> part.text("device"))
              .distinct()
              .collect(Collectors.joining(", "));
      paragraph(
          "Room on "
              + earmark.text("node")
              + " is kept for it as it comes free ("
              + devices
              + "), until "
              + Cells.time(earmark.get("until"))
              + ".");
    }
    if (ledger.get("refusal").isPresent()) {
      print(ledger.get("refusal"));
    } else {
      paragraph("There is room for it now, and it is about to be granted.");
    }
  }

  void print(Json refusal) {
    summary(refusal);
    if (refusal.text("reason").equals("SearchBudgetExceeded")) {
      paragraph(
          "That does not mean that there is no room. Naming a node with --node, narrower selectors or fewer"
              + " constraints leave less to search.");
    }
    quota(refusal.get("quota"));
    List<Json> requests = refusal.get("requests").items();
    for (Json request : requests) {
      terminal.print("");
      boolean atFault =
          requests.size() > 1 && request.text("request").equals(refusal.text("request"));
      heading(request, refusal.text("claim"), atFault);
      counts(request);
      nearest(request.get("nearest").items());
      largest(request);
    }
  }

  private void quota(Json quota) {
    if (quota.isPresent()) {
      terminal.print("");
      new Table()
          .row("QUOTA", "KEY", "HARD", "USED", "NEEDED")
          .row(
              quota.text("quota"),
              quota.text("key"),
              quota.text("hard"),
              quota.text("used"),
              quota.text("needed"))
          .print(terminal, margin);
    }
  }

  /** The server's own sentence, unless the lines below say all of it. */
  private void summary(Json refusal) {
    if (!refusal.text("reason").equals("NoFit")
        || refusal.get("requests").items().isEmpty()
        || !refusal.get("wanted").isPresent()
        || Set.of("limit", "node", "pool").contains(refusal.text("rule"))) {
      paragraph(refusal.text("message"));
      return;
    }
    if (refusal.text("request").contains("/")) {
      paragraph("No choice of request " + parentOf(refusal.text("request")) + " fits.");
    }
    if (refusal.get("node").isPresent()) {
      paragraph(onOneNode(refusal));
    }
  }

  private static String onOneNode(Json refusal) {
    String node = refusal.text("node");
    String request = refusal.text("request");
    long wanted = refusal.get("wanted").number();
    List<String> parents =
        refusal.get("requests").items().stream()
            .map(each -> parentOf(each.text("request")))
            .distinct()
            .toList();
    return (wanted == 1 && parents.size() == 1
            ? "On " + node + ", request "
            : "All devices must be usable from one node. The search came nearest on "
                + node
                + ", where request ")
        + request
        + " found "
        + refusal.get("found").number()
        + " of the "
        + wanted
        + " that it needs."
        + (parents.indexOf(parentOf(request)) > 0
            ? " Its numbers count what the requests before it would take."
            : "");
  }

  private static String parentOf(String request) {
    return request.split("/", 2)[0];
  }

  private void heading(Json request, String claim, boolean atFault) {
    Json wanted = request.get("wanted");
    line(
        0,
        "Request "
            + request.text("request")
            + (claim.isEmpty() ? "" : " of claim " + claim)
            + ": "
            + (wanted.isPresent()
                ? Cells.count(wanted.number(), "device")
                : "all of a node's devices")
            + " of class "
            + request.text("deviceClass")
            + (atFault ? "  <- the search stopped here" : ""));
  }

  /** In the order in which a device meets the rules, so that it reads as a sieve. */
  private void counts(Json request) {
    Map<String, Json> rejected = request.get("rejected").fields();
    Map<String, Long> rows = new LinkedHashMap<>();
    for (Rule rule : Rule.values()) {
      Json count = rejected.remove(rule.toString());
      if (count != null) {
        rows.put(
            rule.phrase() + (rule.phrase().contains(rule.toString()) ? "" : " (" + rule + ")"),
            count.number());
      }
    }
    rejected.forEach((rule, count) -> rows.put("(" + rule + ")", count.number()));
    rows.put("could serve it", request.get("fitting").number());
    long total = rows.values().stream().mapToLong(Long::longValue).sum();
    if (total == 0) {
      line(1, "There is no device to look at.");
      return;
    }
    line(1, "Of " + Cells.count(total, "device") + ":");
    int width = String.format(Locale.ROOT, "%,d", total).length();
    rows.forEach(
        (what, count) -> line(2, String.format(Locale.ROOT, "%," + width + "d  %s", count, what)));
  }

  private void nearest(List<Json> misses) {
    if (misses.isEmpty()) {
      return;
    }
    line(1, misses.size() == 1 ? "Nearest miss:" : "Nearest misses:");
    for (Json miss : misses) {
      String place =
          miss.get("node").isPresent()
              ? " on " + miss.text("node")
              : " in pool " + miss.text("pool");
      line(2, miss.text("device") + place + ": " + obstacle(miss));
      holders(miss);
      long lingering = miss.get("lingering").number();
      if (lingering > 0) {
        line(
            3,
            Cells.count(lingering, "claim")
                + " here will be charged until a driver lets go, or the node is fenced");
      }
    }
  }

  private static String obstacle(Json miss) {
    String rule = miss.text("rule");
    if (!miss.get("shortBy").isPresent()) {
      String phrase =
          Stream.of(Rule.values())
              .filter(each -> each.toString().equals(rule))
              .map(Rule::phrase)
              .findAny()
              .orElse(rule);
      return phrase + (miss.get("detail").isPresent() ? " (" + miss.text("detail") + ")" : "");
    }
    String needed = miss.text("needed");
    String asked = miss.text("requested");
    String has = Cells.amount(miss.text("available"), needed);
    return Cells.amount(miss.text("shortBy"), needed)
        + " short of "
        + (rule.equals("counter") ? "counter " : "")
        + miss.text("capacity")
        + "; needs "
        + needed
        + (asked.isEmpty() || asked.equals(needed) ? "" : " (" + asked + " rounded up)")
        + switch (rule) {
          case "policy" -> ", and its policy allows at most " + has;
          case "earmark" -> ", has " + has + " beside what is kept for a waiting claim";
          default -> ", has " + has;
        };
  }

  private void holders(Json miss) {
    List<Json> named = miss.get("heldByClaims").items();
    for (Json holder : named) {
      String shares =
          holder.get("shares").items().stream()
              .map(share -> held(share, miss.text("device")) + unsettled(share))
              .collect(Collectors.joining("; "));
      line(
          3,
          "held by "
              + holder.text("namespace")
              + "/"
              + holder.text("claim")
              + (shares.isBlank() ? "" : ": " + shares));
    }
    long others = miss.get("holders").number() - named.size();
    if (others > 0) {
      // The answer refers to the oldest few only; any of those that it does not name is another
      // tenant's.
      boolean foreign = named.isEmpty() && others == miss.get("heldBy").items().size();
      line(
          3,
          named.isEmpty()
              ? "held by "
                  + Cells.count(others, "claim")
                  + (foreign ? " that this token may not read" : "")
              : "and by " + Cells.count(others, "other claim"));
    }
  }

  private static String unsettled(Json share) {
    String state = share.text("state");
    return Set.of("Releasing", "Unknown", "Failed").contains(state) ? " (" + state + ")" : "";
  }

  /** Where a counter is short, the share is of another device. */
  private static String held(Json share, String missed) {
    boolean same = share.text("device").equals(missed);
    if (!share.get("shared").isTrue()) {
      return same ? "the whole device" : "all of " + share.text("device");
    }
    String amounts = Cells.pairs(share.get("granted"));
    return (amounts.isEmpty() ? "a share" : amounts) + (same ? "" : " of " + share.text("device"));
  }

  private void largest(Json request) {
    Json largest = request.get("largest");
    if (!largest.isPresent()) {
      return;
    }
    line(1, "Largest request that would fit now:");
    if (!largest.get("capacity").fields().isEmpty()) {
      long wanted = request.get("wanted").number();
      line(
          2,
          (wanted == 0 ? "all devices" : Cells.count(wanted, "device"))
              + " with "
              + Cells.pairs(largest.get("capacity"))
              + (wanted == 1 ? "" : " each")
              + on(largest.text("capacityNode")));
    }
    if (largest.get("count").number() > 0) {
      line(
          2,
          Cells.count(largest.get("count").number(), "device")
              + " as requested"
              + on(largest.text("countNode")));
    }
  }

  private static String on(String node) {
    return node.isEmpty() ? "" : ", on " + node;
  }

  private void paragraph(String text) {
    StringBuilder line = new StringBuilder();
    for (String word : text.split(" ", -1)) {
      if (!line.isEmpty() && margin.length() + line.length() + word.length() >= WIDTH) {
        line(0, line.toString());
        line.setLength(0);
      }
      line.append(line.isEmpty() ? "" : " ").append(word);
    }
    line(0, line.toString());
  }

  private void line(int depth, String text) {
    terminal.print(margin + STEP.repeat(depth) + text);
  }
}
