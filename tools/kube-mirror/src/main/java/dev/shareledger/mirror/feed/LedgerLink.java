package dev.shareledger.mirror.feed;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.verify.Inputs;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The way to the ledger. A request is repeated unchanged, under one key, until it is answered. */
public final class LedgerLink {
  private static final Duration PAUSE = Duration.ofSeconds(1);

  private final Terminal terminal;
  private final ServerOptions server;
  private final @Nullable Path tokenFile;
  private final boolean patient;
  private boolean reached;

  /** A patient link outlasts any outage, once it has had an answer. */
  public LedgerLink(
      Terminal terminal, ServerOptions server, @Nullable Path tokenFile, boolean patient) {
    this.terminal = terminal;
    this.server = server;
    this.tokenFile = tokenFile;
    this.patient = patient;
  }

  public String cluster() {
    return server.cluster(terminal);
  }

  Route feeds() {
    return Route.commands(cluster()).then("feeds");
  }

  Response post(Route route, String json, boolean keyed) {
    Request request =
        new Request("POST", route, Map.of("Content-Type", "application/json"), json)
            .with("Idempotency-Key", keyed ? UUID.randomUUID().toString() : null);
    long start = System.nanoTime();
    for (boolean told = false; ; told = true) {
      try {
        Response response = connect().send(request);
        // Its file may be about to get a new token.
        if (response.status() >= 500
            || (response.status() == 401 && reached && tokenFile != null)) {
          throw Failure.unavailable(response.failure(UnaryOperator.identity()).sentence());
        }
        if (told) {
          terminal.note("The ledger answers again.");
        }
        reached = true;
        return response;
      } catch (Failure failure) {
        boolean late =
            !patient && server.retryFor().minusNanos(System.nanoTime() - start).isNegative();
        if (failure.exitCode() != Exit.UNAVAILABLE || !reached || late) {
          // The client's advice about keys is for commands that a user can repeat.
          throw new Failure(
              failure.exitCode(),
              failure.sentence(),
              failure.details().stream()
                  .filter(line -> !line.contains("--idempotency-key"))
                  .toList());
        }
        if (!told) {
          terminal.note("Waiting for the ledger: " + failure.sentence());
        }
        Client.sleep(PAUSE);
      }
    }
  }

  /** Anew each time, since the token may have been renewed and a dev server may have moved. */
  private Client connect() {
    Terminal quiet =
        new Terminal(
            terminal.in(),
            terminal.out(),
            new PrintWriter(Writer.nullWriter()),
            terminal.environment());
    return tokenFile == null
        ? server.connect(quiet)
        : server.connect(quiet, new Inputs(terminal).token(tokenFile));
  }
}
