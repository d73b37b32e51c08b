package dev.shareledger.cli.http;

import dev.shareledger.cli.shell.Durations;
import dev.shareledger.cli.shell.Terminal;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say which server and cluster a verb addresses. */
public final class ServerOptions {
  @Option(
      names = "--cluster",
      paramLabel = "NAME",
      order = 100,
      description = "The cluster (default: SHARELEDGER_CLUSTER, else default).")
  @Nullable String cluster;

  @Option(
      names = {"-s", "--server"},
      paramLabel = "URL",
      order = 101,
      description = "The server (default: SHARELEDGER_SERVER, else the dev server).")
  @Nullable String server;

  @Option(
      names = "--token",
      paramLabel = "JWT",
      order = 102,
      description = "The token (default: SHARELEDGER_TOKEN, else the dev admin's).")
  @Nullable String token;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      order = 103,
      description = "Use the dev server of this folder, not the one started last.")
  @Nullable Path data;

  @Option(
      names = "--request-timeout",
      paramLabel = "TIME",
      order = 104,
      converter = Durations.class,
      description = "How long to wait for one answer (default: 60s; 0 is for ever).")
  Duration timeout = Duration.ofSeconds(60);

  @Option(
      names = "--retry-for",
      paramLabel = "TIME",
      order = 105,
      converter = Durations.class,
      description = "How long to keep retrying a request (default: 20s).")
  Duration retryFor = Duration.ofSeconds(20);

  public Client connect(Terminal terminal) {
    return new Client(Endpoint.find(terminal, server, token, data), terminal, timeout, retryFor);
  }

  /** With a token that the verb has found by a way of its own. */
  public Client connect(Terminal terminal, String ownToken) {
    return new Client(Endpoint.find(terminal, server, ownToken, data), terminal, timeout, retryFor);
  }

  public String cluster(Terminal terminal) {
    return cluster != null ? cluster : terminal.variable("SHARELEDGER_CLUSTER").orElse("default");
  }

  /** False if the default cluster would be used for want of a name. */
  public boolean namesCluster(Terminal terminal) {
    return cluster != null || terminal.variable("SHARELEDGER_CLUSTER").isPresent();
  }

  public Duration retryFor() {
    return retryFor;
  }
}
