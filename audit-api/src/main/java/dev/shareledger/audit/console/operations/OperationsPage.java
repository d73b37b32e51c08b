package dev.shareledger.audit.console.operations;

import dev.shareledger.audit.console.page.Api;
import dev.shareledger.audit.console.page.Doc;
import dev.shareledger.audit.console.page.Page;
import dev.shareledger.audit.console.page.View;
import dev.shareledger.audit.console.page.Visit;
import dev.shareledger.web.auth.Permission;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * How the ledger itself is doing, and what waits for an operator. A part that fails says so, and
 * the rest is shown.
 */
@Component
public final class OperationsPage implements Page {
  /** The checkpoint is a signed note; its lines are the origin, the size and the root. */
  public record Model(
      Api.Answer status,
      Api.Answer projections,
      Api.Answer jobs,
      Api.Answer checkpoint,
      Api.Answer reclaiming,
      Api.Answer proposals,
      Api.Answer rollouts,
      Api.Answer gaps,
      Optional<Action> done) {
    public String checkpointLine(int line) {
      return checkpoint.text().lines().skip(line).findFirst().orElse("");
    }

    public boolean hasRunningJob() {
      return jobs.doc().items().stream().anyMatch(job -> job.text("state").equals("Running"));
    }

    /** Those that have not ended come first. */
    public List<Doc> rolloutsShown() {
      return rollouts.doc().items().stream()
          .sorted(
              Comparator.comparing(
                  rollout ->
                      !rollout
                          .text("state")
                          .matches("AwaitingApproval|Running|Paused|RollingBack")))
          .limit(20)
          .toList();
    }
  }

  @Override
  public String name() {
    return "operations";
  }

  @Override
  public Set<String> parameters() {
    return Set.of("done");
  }

  @Override
  public View show(Visit visit) {
    visit.caller().requireSome(Permission.AUDIT, visit.cluster().name());
    List<Api.Call> calls =
        Stream.of(
                visit.commands("status"),
                visit.ops("projections"),
                visit.ops("jobs").with("limit", 8),
                visit.audit("checkpoint"),
                visit.commands("reclaiming"),
                visit.commands("pods").with("proposed", true).with("limit", 50),
                visit.commands("rollouts").with("limit", 200),
                visit.audit("gaps").with("limit", 8))
            .map(visit::get)
            .toList();
    Iterator<Api.Answer> next = calls.stream().map(Api.Call::answer).iterator();
    return View.of(
        "operations",
        new Model(
            next.next(),
            next.next(),
            next.next(),
            next.next(),
            next.next(),
            next.next(),
            next.next(),
            next.next(),
            Optional.of(visit.param("done")).filter(word -> !word.isEmpty()).map(Action::named)));
  }
}
