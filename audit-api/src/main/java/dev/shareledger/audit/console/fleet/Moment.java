package dev.shareledger.audit.console.fleet;

import dev.shareledger.audit.console.page.Api;
import dev.shareledger.audit.console.page.Doc;
import dev.shareledger.audit.console.page.Link;
import dev.shareledger.audit.console.page.Visit;
import dev.shareledger.audit.console.stories.Told;
import dev.shareledger.web.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * The moment that a page shows.
 *
 * @param position null for now, and -1 before the first event
 * @param head the newest position
 * @param time of the event at that position
 */
public record Moment(@Nullable Long position, long head, String time) {
  static Moment of(Visit visit) {
    Link newest = visit.audit("events").with("order", "newest").with("limit", 1);
    String position = visit.param("atPosition");
    if (position.isEmpty()) {
      Api.Answer answer = visit.get(newest.with("to", visit.param("at"))).answer();
      if (answer.status() == 422) {
        throw new Problem(422, "Invalid", answer.problem().replaceFirst("^to:", "The time"));
      }
      Doc event = answer.require().at("items.0");
      boolean now = visit.param("at").isEmpty() || visit.param("at").equalsIgnoreCase("now");
      return new Moment(
          now ? null : event.isPresent() ? Told.positionOf(event) : Long.valueOf(-1),
          answer.position(),
          event.text("time"));
    }
    if (!position.matches("\\d{1,18}") || !visit.param("at").isEmpty()) {
      throw Problem.invalid(
          "atPosition", Problem.quoted(position) + " must be a whole number, and stand without at");
    }
    long wanted = Long.parseLong(position);
    Api.Answer answer =
        visit
            .get(
                visit
                    .audit("events")
                    .with("limit", 1)
                    .with("after", wanted == 0 ? null : wanted - 1))
            .answer();
    if (answer.require().items().isEmpty()) {
      throw Problem.invalid(
          "atPosition", wanted + " is past the newest event, " + answer.position());
    }
    return new Moment(wanted, answer.position(), answer.doc().text("items.0.time"));
  }

  public boolean isNow() {
    return position == null;
  }

  public boolean isBeforeTheFirst() {
    return position != null && position < 0;
  }

  public long shown() {
    return position == null ? head : Math.max(0, position);
  }
}
