package dev.shareledger.cli.claims;

import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Durations;
import dev.shareledger.cli.shell.Terminal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Starts a claim's time to live again. */
@Command(name = "renew", description = "Start a claim's time to live again.")
public final class RenewCommand extends ChangeVerb {
  @Option(
      names = "--ttl",
      paramLabel = "TIME",
      order = 20,
      converter = Durations.class,
      description = "From now on this long (default: as before).")
  @Nullable Duration ttl;

  public RenewCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    Long seconds = ttl == null ? null : Durations.seconds("--ttl", ttl, OrderOptions.MAX_TTL_DAYS);
    Response response = send(Request.post(route("renew"), Json.object("ttlSeconds", seconds)));
    return show(
        response.body(), "renewed" + Claims.until(response.body()) + command.remark(response));
  }
}
