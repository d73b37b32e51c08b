package dev.shareledger.audit.console.stories;

import dev.shareledger.audit.console.page.Doc;
import dev.shareledger.audit.console.page.Page;
import dev.shareledger.audit.console.page.View;
import dev.shareledger.audit.console.page.Visit;
import dev.shareledger.web.problem.Problem;
import java.util.Set;
import org.springframework.stereotype.Component;

/** One event, to link to. */
@Component
final class OneEventPage implements Page {
  @Override
  public String name() {
    return "event";
  }

  @Override
  public Set<String> parameters() {
    return Set.of("position");
  }

  @Override
  public View show(Visit visit) {
    String given = visit.required("position");
    if (!given.matches("\\d{1,18}")) {
      throw Problem.invalid("position", Problem.quoted(given) + " is not a whole number");
    }
    long position = Long.parseLong(given);
    Doc found =
        visit
            .get(
                visit
                    .audit("events")
                    .with("after", position == 0 ? null : position - 1)
                    .with("limit", 1))
            .require();
    return View.of(
        "event",
        Told.all(visit, found).stream()
            .filter(told -> told.position() == position)
            .findAny()
            .orElseThrow(
                () ->
                    Problem.notFound(
                        "There is no event "
                            + position
                            + (visit.seesAll() ? "." : " of your tenants."))));
  }
}
