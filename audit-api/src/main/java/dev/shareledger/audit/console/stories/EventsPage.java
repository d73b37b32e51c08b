package dev.shareledger.audit.console.stories;

import dev.shareledger.audit.console.page.Api;
import dev.shareledger.audit.console.page.Doc;
import dev.shareledger.audit.console.page.Page;
import dev.shareledger.audit.console.page.View;
import dev.shareledger.audit.console.page.Visit;
import dev.shareledger.ledger.format.EventTypes;
import dev.shareledger.web.http.Query;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** The log, newest first, with a live tail. */
@Component
public final class EventsPage implements Page {
  public static final List<String> TYPES =
      EventTypes.current().stream().map(EventTypes::shortName).sorted().toList();

  private static final String[] FILTERS = {
    "type", "tenant", "claim", "pod", "shareId", "node", "pool", "device", "actor", "from", "to"
  };
  private static final int EVENTS = 50;

  /** A live tail goes on from the position. */
  public record Model(List<Told> events, Doc answer, boolean live, long position) {}

  @Override
  public String name() {
    return "events";
  }

  @Override
  public Set<String> parameters() {
    return Query.names(Set.of(FILTERS), "cursor", "live", "after");
  }

  @Override
  public View show(Visit visit) {
    Api.Answer answer =
        visit
            .get(
                visit
                    .carry(visit.carry(visit.audit("events"), FILTERS), "cursor", "after")
                    .with("order", "newest")
                    .with("limit", EVENTS))
            .answer();
    boolean live =
        visit.choice("live", "off", "on").equals("on") && visit.param("cursor").isEmpty();
    return View.of(
        live && !visit.param("after").isEmpty() ? "tail" : "events",
        new Model(
            Told.all(visit, answer.require()), answer.doc(), live, Math.max(0, answer.position())));
  }
}
