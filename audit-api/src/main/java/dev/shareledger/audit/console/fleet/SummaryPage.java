package dev.shareledger.audit.console.fleet;

import dev.shareledger.audit.console.page.Page;
import dev.shareledger.audit.console.page.Summaries;
import dev.shareledger.audit.console.page.View;
import dev.shareledger.audit.console.page.Visit;
import dev.shareledger.web.problem.Problem;
import java.util.Set;
import org.springframework.stereotype.Component;

/** The fleet's sums alone, for a page that did not wait for them. */
@Component
final class SummaryPage implements Page {
  private final Summaries summaries;

  SummaryPage(Summaries summaries) {
    this.summaries = summaries;
  }

  @Override
  public String name() {
    return "summary";
  }

  @Override
  public Set<String> parameters() {
    return Set.of("atPosition");
  }

  @Override
  public View show(Visit visit) {
    return View.of(
        "summary",
        summaries
            .of(visit, Moment.of(visit).position(), true)
            .orElseThrow(() -> Problem.unavailable("The sums are taking too long.")));
  }
}
