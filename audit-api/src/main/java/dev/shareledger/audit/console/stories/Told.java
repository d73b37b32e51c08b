package dev.shareledger.audit.console.stories;

import dev.shareledger.audit.console.page.Doc;
import dev.shareledger.audit.console.page.Visit;
import dev.shareledger.ledger.format.EventTypes;
import java.util.List;

/**
 * An event as a sentence.
 *
 * @param type without its prefix and version
 * @param url of what it is about; empty if that has no page
 */
public record Told(Doc event, long position, String type, String sentence, String url) {
  public static List<Told> all(Visit visit, Doc page) {
    return page.items().stream().map(event -> of(visit, event)).toList();
  }

  static Told of(Visit visit, Doc event) {
    String type = EventTypes.shortName(event.text("type"));
    String[] path = event.text("subject").split("/");
    String url = "";
    if (path.length == 4 && path[2].equals("claims")) {
      url = visit.claim(path[1], path[3]);
    } else if (path.length == 4 && path[2].equals("pods")) {
      url = visit.pod(path[1], path[3]);
    } else if (path.length >= 2) {
      url =
          path[0].equals("nodes")
              ? visit.node(path[1])
              : path[0].equals("namespaces") ? visit.tenant(path[1]) : "";
    }
    return new Told(event, positionOf(event), type, Sentences.of(type, event), url);
  }

  public static Long positionOf(Doc event) {
    return Long.valueOf(event.text("sequence"));
  }

  /** The class of its mark. */
  public String tone() {
    if (type.matches(".*(refused|failed|lost|infeasible|found|halted)")) {
      return "bad";
    }
    return type.matches(
            ".*(unknown|flagged|queued|deferred|terminating|proposed|opened|frozen|fenced)")
        ? "warn"
        : type.matches(".*(allocated|placed|resized|completed)") ? "good" : "plain";
  }

  /** The positions of the slices whose policies its shares were sized by. */
  public List<String> policyVersions() {
    return event.list("data.shares").stream()
        .map(
            share ->
                share.has("size") ? share.text("size.policyVersion") : share.text("policyVersion"))
        .filter(version -> version.matches("\\d+"))
        .distinct()
        .toList();
  }
}
