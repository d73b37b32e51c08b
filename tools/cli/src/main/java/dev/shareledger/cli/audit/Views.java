package dev.shareledger.cli.audit;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import org.jspecify.annotations.Nullable;

/** Routes to the audit views that wait until they show every command made before this call. */
public final class Views {
  private final Terminal terminal;
  private final Client client;
  private final String cluster;
  private boolean settled;
  private @Nullable Long position;

  Views(Terminal terminal, Client client, String cluster, boolean stale) {
    this.terminal = terminal;
    this.client = client;
    this.cluster = cluster;
    this.settled = stale;
  }

  public Route route(String... segments) {
    Route route = Route.audit(cluster).then(segments);
    if (!settled) {
      settled = true;
      position = newestPosition();
    }
    return route.with("atLeast", position);
  }

  /** Null if command-service cannot say: history must stay readable while it is down. */
  private @Nullable Long newestPosition() {
    try {
      Response response = client.probe(Route.commands(cluster));
      if (response.succeeded() && response.position().isPresent()) {
        return response.position().getAsLong();
      }
      // The query itself will explain a bad token or an unknown cluster.
      if (response.status() == 429 || response.status() >= 500) {
        warn();
      }
    } catch (Failure failure) {
      if (failure.exitCode() != Exit.UNAVAILABLE) {
        throw failure;
      }
      warn();
    }
    return null;
  }

  private void warn() {
    terminal.note("warning: command-service gave no position, so the views may be behind");
  }
}
