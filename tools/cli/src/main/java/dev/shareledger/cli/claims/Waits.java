package dev.shareledger.cli.claims;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** Words a claim's place in the queue, and waits for its turn. */
final class Waits {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(100);

  // Each look costs the cluster's writer a search.
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);

  private Waits() {}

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

  /** Returns the allocated claim, or throws if it has gone. */
  static Json untilGranted(Client client, String cluster, Json waiting) {
    Route route =
        Claims.route(cluster, waiting.text("metadata", "namespace"))
            .then(waiting.text("metadata", "name"));
    Json last = waiting;
    for (Duration pause = FIRST_PAUSE;
        ;
        pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE))) {
      Client.sleep(pause);
      Response response = client.send(Request.get(route));
      // Another UID is a newer claim of the same name.
      if (response.status() == 404
          || !response.body().text("metadata", "uid").equals(waiting.text("metadata", "uid"))) {
        throw gone(last);
      }
      last = response.body();
      if (Claims.stateOf(last).equals(Claims.ALLOCATED)) {
        return last;
      }
    }
  }

  /** Only the history has the cause, and a platform may not read that. */
  private static Failure gone(Json claim) {
    Json ledger = claim.get("status", "ledger");
    boolean expired =
        ledger.get("expiresAt").isPresent()
            && !Instant.parse(ledger.text("expiresAt")).isAfter(Instant.now());
    String sentence =
        expired ? "its wait expired at " + Cells.time(ledger.get("expiresAt")) : "it was withdrawn";
    String why = ledger.text("refusal", "message");
    return new Failure(Exit.REFUSED, sentence, expired && !why.isEmpty() ? List.of(why) : List.of())
        .about(Claims.labelOf(claim));
  }
}
