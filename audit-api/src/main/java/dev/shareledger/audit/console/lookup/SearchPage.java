package dev.shareledger.audit.console.lookup;

import dev.shareledger.audit.console.page.Api;
import dev.shareledger.audit.console.page.Link;
import dev.shareledger.audit.console.page.Page;
import dev.shareledger.audit.console.page.View;
import dev.shareledger.audit.console.page.Visit;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Finds whatever has a name or a ShareID, also if it is long gone. */
@Component
public final class SearchPage implements Page {
  private static final int EVENTS = 100;

  /** One thing that was found. */
  public record Hit(String kind, String name, String url) {}

  /** What was found. */
  public record Model(List<Hit> hits) {}

  @Override
  public String name() {
    return "search";
  }

  @Override
  public Set<String> parameters() {
    return Set.of("q");
  }

  @Override
  public View show(Visit visit) {
    // As the command line prints names, too.
    String text =
        visit
            .param("q")
            .replaceFirst("^(share|resourceclaim|pod|node|namespace)/", "")
            .replaceAll("^[\"']|[\"']$", "");
    String[] parts = text.split("/", 2);
    String name = parts[parts.length - 1];
    if (name.isEmpty()) {
      return View.of("search", new Model(List.of()));
    }
    Link events =
        visit
            .audit("events")
            .with("order", "newest")
            .with("tenant", parts.length == 2 ? parts[0] : null);
    Map<String, Api.Call> calls = new LinkedHashMap<>();
    for (String term :
        parts.length == 2
            ? List.of("claim", "pod")
            : List.of("shareId", "tenant", "node", "claim", "pod", "device")) {
      calls.put(
          term,
          visit.get(
              events
                  .with(term, spelt(term, name))
                  .with("limit", term.matches("claim|pod") ? EVENTS : 1)));
    }
    Set<Hit> hits = new LinkedHashSet<>();
    calls.forEach(
        (term, call) -> {
          // Another tenant's name is not forbidden to search for. It is just not found.
          if (call.answer().status() != 403 || !visit.audits()) {
            call.require()
                .items()
                .forEach(
                    event -> hits.add(hit(visit, term, spelt(term, name), event.text("tenant"))));
          }
        });
    return hits.size() == 1
        ? new View.Redirect(hits.iterator().next().url())
        : View.of("search", new Model(List.copyOf(hits)));
  }

  /** Kubernetes' names and ids are in lower case, but a device's UUID is not. */
  private static String spelt(String term, String name) {
    return term.equals("device") ? name : name.toLowerCase(Locale.ROOT);
  }

  private static Hit hit(Visit visit, String term, String name, String tenant) {
    return switch (term) {
      case "shareId" -> new Hit("Share", name, visit.share(name));
      case "tenant" -> new Hit("Tenant", name, visit.tenant(name));
      case "node" -> new Hit("Node", name, visit.node(name));
      case "claim" -> new Hit("Claim", tenant + "/" + name, visit.claim(tenant, name));
      case "pod" -> new Hit("Pod", tenant + "/" + name, visit.pod(tenant, name));
      default -> new Hit("Device", name, visit.page("device").with("name", name).url());
    };
  }
}
