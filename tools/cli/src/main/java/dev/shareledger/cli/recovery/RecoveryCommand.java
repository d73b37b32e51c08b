package dev.shareledger.cli.recovery;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Shows whether a log holds all that was published of it. */
@Command(
    name = "recovery",
    description = "Follow a restored log's recovery, and show what is lost.")
public final class RecoveryCommand extends Verb {
  @Option(names = "--retry", description = "Search Kafka again for the lost events.")
  boolean retry;

  @Option(
      names = "--reason",
      paramLabel = "TEXT",
      description = "Why, with --retry, for the audit log.")
  @Nullable String reason;

  @Option(names = "--no-wait", description = "Show how it stands now, also while work goes on.")
  boolean noWait;

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin ServerOptions server = new ServerOptions();

  public RecoveryCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    if (reason != null && !retry) {
      throw Failure.usage("--reason is recorded only with --retry");
    }
    Client client = server.connect(terminal);
    Standing standing = new Standing(terminal, client, server.cluster(terminal));
    if (retry) {
      client.send(Request.post(standing.route().with("reason", reason), "")).body();
    }
    return standing.show(noWait ? client.get(standing.route()) : standing.awaitEnd(), output);
  }
}
