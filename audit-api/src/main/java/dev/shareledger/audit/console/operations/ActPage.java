package dev.shareledger.audit.console.operations;

import dev.shareledger.audit.console.page.Api;
import dev.shareledger.audit.console.page.Page;
import dev.shareledger.audit.console.page.View;
import dev.shareledger.audit.console.page.Visit;
import dev.shareledger.web.problem.Problem;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Asks for a reason, and then acts under the user's own identity. */
@Component
public final class ActPage implements Page {
  /** The key makes a form that is sent twice act once. The problem is empty at first. */
  public record Model(Action action, String key, String reason, String reference, String problem) {}

  @Override
  public String name() {
    return "act";
  }

  @Override
  public Set<String> parameters() {
    return Set.of("action", "name", "tenant", "uid", "version");
  }

  @Override
  public View show(Visit visit) {
    Action action = Action.named(visit.required("action"));
    action.route(visit);
    return View.of("act", new Model(action, UUID.randomUUID().toString(), "", "", ""));
  }

  @Override
  public View submit(Visit visit, Map<String, String> form) {
    Action action = Action.named(visit.required("action"));
    String key = form.getOrDefault("key", "");
    String reason = form.getOrDefault("reason", "");
    String reference = form.getOrDefault("reference", "");
    if (!key.matches("[\\w-]{1,64}") || !visit.param("version").matches("\\d{0,18}")) {
      throw Problem.invalid("key", "is not this form's; open its page again");
    }
    if (reason.isEmpty()) {
      return new View.Html(
          "act",
          new Model(
              action, key, reason, reference, "Give a reason. It is recorded with your name."),
          422);
    }
    Map<String, String> headers = new HashMap<>(Map.of("Idempotency-Key", key));
    if (!visit.param("version").isEmpty()) {
      // What is approved must be what was shown.
      headers.put("If-Match", "\"" + visit.param("version") + "\"");
    }
    Api.Answer answer =
        visit
            .api()
            .send(
                action.method(),
                visit
                    .carry(action.route(visit), "uid")
                    .with("reason", reason)
                    .with("reference", reference),
                "",
                headers)
            .answer();
    if (!answer.failed()) {
      return new View.Redirect(visit.page("operations").with("done", action.word()).url());
    }
    // Only one that may have been recorded must be repeated under the same key.
    return new View.Html(
        "act",
        new Model(
            action,
            answer.status() >= 500 ? key : UUID.randomUUID().toString(),
            reason,
            reference,
            answer.status() == 412
                ? "It has changed since you saw it. Go back to Operations, and look again."
                : answer.problem()),
        answer.status());
  }
}
