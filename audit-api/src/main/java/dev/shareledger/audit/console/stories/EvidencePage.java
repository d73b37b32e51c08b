package dev.shareledger.audit.console.stories;

import dev.shareledger.audit.console.page.Page;
import dev.shareledger.audit.console.page.View;
import dev.shareledger.audit.console.page.Visit;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Downloads the evidence bundle of a story. */
@Component
final class EvidencePage implements Page {
  private static final String[] FILTERS = {"tenant", "claim", "pod", "shareId"};

  @Override
  public String name() {
    return "evidence";
  }

  @Override
  public Set<String> parameters() {
    return Set.of(FILTERS);
  }

  @Override
  public View show(Visit visit) {
    String about =
        Stream.of(FILTERS)
            .map(visit::param)
            .filter(value -> !value.isEmpty())
            .collect(Collectors.joining("-"));
    return new View.Download(
        visit.carry(visit.audit("evidence"), FILTERS), "evidence-" + about + ".jsonl");
  }
}
