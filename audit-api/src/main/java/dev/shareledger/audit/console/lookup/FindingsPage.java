package dev.shareledger.audit.console.lookup;

import dev.shareledger.audit.console.page.Page;
import dev.shareledger.audit.console.page.View;
import dev.shareledger.audit.console.page.Visit;
import dev.shareledger.store.view.Finding;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** What is wrong, now or at an earlier moment. */
@Component
public final class FindingsPage implements Page {
  public static final List<String> KINDS =
      Stream.of(Finding.Kind.values()).map(Finding.Kind::toString).sorted().toList();

  private static final String[] PARAMETERS = {
    "kind", "tenant", "node", "at", "atPosition", "cursor"
  };

  @Override
  public String name() {
    return "findings";
  }

  @Override
  public Set<String> parameters() {
    return Set.of(PARAMETERS);
  }

  @Override
  public View show(Visit visit) {
    return View.of(
        "findings",
        visit.get(visit.carry(visit.audit("findings"), PARAMETERS).with("limit", 50)).require());
  }
}
