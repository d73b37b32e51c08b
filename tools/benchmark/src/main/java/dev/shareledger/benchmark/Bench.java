package dev.shareledger.benchmark;

import dev.shareledger.cli.dev.DevTokens;
import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A benchmark of a running server: its own, or another's. */
abstract class Bench extends Measurement {
  @Option(
      names = "--temp",
      paramLabel = "DIR",
      description = "Where to make the temporary folder of its own server.")
  @Nullable Path temp;

  @Option(
      names = {"-s", "--server"},
      paramLabel = "URL",
      description = "Load this server instead. The clusters that it makes there stay for good.")
  @Nullable String server;

  @Option(
      names = "--token",
      paramLabel = "JWT",
      description = "An admin's token for --server (default: SHARELEDGER_TOKEN).")
  @Nullable String token;

  /** Null on another's server, whose key the benchmark does not have. */
  @Nullable DevTokens ownTokens;

  Bench(Terminal terminal) {
    super(terminal);
  }

  /** Throws if a flag is out of its range. */
  abstract void checkFlags();

  /** Returns the exit code. */
  abstract int measure(Endpoint endpoint) throws IOException, InterruptedException;

  @Override
  public Integer call() throws IOException, InterruptedException {
    checkFlags();
    // SHARELEDGER_SERVER is not consulted: nobody should load their real ledger by accident.
    if (server != null) {
      if (temp != null) {
        throw Failure.usage("--temp is for the benchmark's own server, and --server names another");
      }
      Endpoint endpoint = Endpoint.find(terminal, server, token, null);
      if (!endpoint.server().getScheme().equals("http")) {
        throw Failure.usage("the load is sent without TLS, so --server must start with http://");
      }
      return measure(endpoint);
    }
    if (token != null) {
      throw Failure.usage("--token needs --server");
    }
    try (OwnServer own = new OwnServer(terminal)) {
      Endpoint endpoint = own.start(tempFolder());
      ownTokens = own.tokens();
      return measure(endpoint);
    }
  }

  Path tempFolder() {
    return temp != null ? temp : Path.of(System.getProperty("java.io.tmpdir"));
  }

  static void requireWarmup(Duration warmup) {
    if (warmup.compareTo(Duration.ofHours(1)) > 0) {
      throw Failure.usage("--warmup must be at most 1h, not " + warmup.toSeconds() + "s");
    }
  }
}
