package dev.shareledger.cli.claims;

import static java.util.Objects.requireNonNull;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.WaitOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;

/** Words a claim's place in the queue, and follows a claim until something has become of it. */
record Waits(Client client, String cluster, WaitOptions patience) {
  /** Such as {@code waiting behind 2 claims, at priority 5, until 2026-03-03T14:00:00Z}. */
  static String standing(Json claim) {
    Json ledger = claim.get("status", "ledger");
    long ahead = ledger.get("ahead").number();
    long priority = ledger.get("priority").number();
    return (ahead == 0
            ? "waiting, first in the queue"
            : "waiting behind " + Cells.count(ahead, "claim"))
        + (priority == 0 ? "" : ", at priority " + priority)
        + (ledger.get("expiresAt").isPresent()
            ? ", until " + Cells.time(ledger.get("expiresAt"))
            : "");
  }

  /** Returns the claim once it is allocated and passes the test, or throws if it has ended. */
  Json until(Json claim, String awaited, Predicate<Json> done) {
    Route route =
        Claims.route(cluster, claim.text("metadata", "namespace"))
            .then(claim.text("metadata", "name"));
    AtomicReference<Json> last = new AtomicReference<>(claim);
    try {
      return patience.until(
          awaited,
          () -> {
            Response response = client.send(Request.get(route));
            // Another UID is a newer claim of the same name.
            if (response.status() == 404
                || !response.body().text("metadata", "uid").equals(claim.text("metadata", "uid"))) {
              throw gone(requireNonNull(last.get()));
            }
            Json now = response.body();
            last.set(now);
            if (Claims.hasEnded(now)) {
              throw Failure.refused("it " + Claims.ending(now));
            }
            return Optional.of(now)
                .filter(each -> Claims.stateOf(each).equals(Claims.ALLOCATED))
                .filter(done);
          });
    } catch (Failure failure) {
      throw failure.about(Claims.labelOf(claim));
    }
  }

  /** Takes the answer to a release, and returns once none of that claim's shares is charged. */
  void untilFree(Json release) {
    Route route = Claims.route(cluster, release.text("namespace")).then(release.text("name"));
    patience.until(
        "the driver to let go of " + Claims.label(release.text("name")),
        () -> {
          Response response = client.send(Request.get(route));
          if (response.status() == 404) {
            return Optional.of(response);
          }
          if (!response.body().text("metadata", "uid").equals(release.text("uid"))) {
            throw Failure.refused(
                Claims.label(release.text("name"))
                    + ": a newer claim has its name, so it cannot be followed",
                "`shareledger get shares "
                    + Cells.join(release.get("shares"), Json::text).replace(',', ' ')
                    + "` shows whether it is free.");
          }
          return Optional.of(response)
              .filter(each -> !each.body().get("status", "allocation").isPresent());
        });
  }

  /** Only the history has the cause, and a platform may not read that. */
  private static Failure gone(Json claim) {
    if (Claims.stateOf(claim).equals(Claims.ALLOCATED)) {
      return Failure.refused("it was released");
    }
    Json ledger = claim.get("status", "ledger");
    boolean expired =
        ledger.get("expiresAt").isPresent()
            && !Instant.parse(ledger.text("expiresAt")).isAfter(Instant.now());
    String sentence =
        expired ? "its wait expired at " + Cells.time(ledger.get("expiresAt")) : "it was withdrawn";
    String why = ledger.text("refusal", "message");
    return new Failure(
        Exit.REFUSED, sentence, expired && !why.isEmpty() ? List.of(why) : List.of());
  }
}
