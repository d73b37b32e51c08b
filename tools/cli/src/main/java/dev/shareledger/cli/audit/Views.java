package dev.shareledger.cli.audit;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.shell.Failure;
import org.jspecify.annotations.Nullable;

/** Routes to the audit views that wait until they show every command made before this call. */
public final class Views {
  private final Client client;
  private final String cluster;
  private boolean settled;
  private @Nullable Long position;

  Views(Client client, String cluster, boolean stale) {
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
      return response.succeeded() && response.position().isPresent()
          ? response.position().getAsLong()
          : null;
    } catch (Failure unreachable) {
      return null;
    }
  }
}
