package dev.shareledger.audit.console.stories;

import dev.shareledger.audit.console.page.Api;
import dev.shareledger.audit.console.page.Doc;
import dev.shareledger.audit.console.page.Link;
import dev.shareledger.audit.console.page.Page;
import dev.shareledger.audit.console.page.View;
import dev.shareledger.audit.console.page.Visit;
import dev.shareledger.web.problem.Problem;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The whole story of a share, a claim or a pod, oldest first. */
public record StoryPage(String name) implements Page {
  /** For a share, the shares are that one alone. */
  public record Model(
      String kind,
      String title,
      String tenant,
      List<Doc> shares,
      List<Doc> findings,
      List<Told> events,
      Doc answer,
      String evidence) {}

  @Configuration(proxyBeanMethods = false)
  static class Three {
    @Bean
    Page sharePage() {
      return new StoryPage("share");
    }

    @Bean
    Page claimPage() {
      return new StoryPage("claim");
    }

    @Bean
    Page podPage() {
      return new StoryPage("pod");
    }
  }

  @Override
  public Set<String> parameters() {
    return name.equals("share") ? Set.of("id", "cursor") : Set.of("tenant", "name", "cursor");
  }

  @Override
  public View show(Visit visit) {
    boolean ofShare = name.equals("share");
    String title = visit.required(ofShare ? "id" : "name");
    UnaryOperator<Link> about =
        route ->
            ofShare
                ? route.with("shareId", title)
                : route.with("tenant", visit.required("tenant")).with(name, title);
    Api.Call events =
        visit.get(visit.carry(about.apply(visit.audit("events")), "cursor").with("limit", 100));
    Api.Call shares = visit.get(about.apply(visit.audit("shares")).with("limit", 50));
    Api.Call findings = visit.get(about.apply(visit.audit("findings")).with("limit", 20));
    Doc story = events.require();
    if (story.items().isEmpty() && !story.has("next") && visit.param("cursor").isEmpty()) {
      throw Problem.notFound(
          "No event is about a "
              + name
              + " "
              + Problem.quoted(title)
              + (visit.seesAll() ? "." : " of your tenants."));
    }
    return View.of(
        "story",
        new Model(
            name,
            title,
            ofShare ? shares.require().text("items.0.tenant") : visit.param("tenant"),
            shares.require().items(),
            findings.require().items(),
            Told.all(visit, story),
            story,
            about.apply(visit.page("evidence")).url()));
  }
}
