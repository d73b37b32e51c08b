package dev.shareledger.cli.jobs;

import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.shell.Terminal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Sends a range of a cluster's log to Kafka again. */
@Command(name = "republish", description = "Send a range of the log to Kafka again.")
public final class RepublishCommand extends StartVerb {
  @Option(names = "--from", paramLabel = "POSITION", description = "The first event (default: 0).")
  @Nullable Long from;

  @Option(
      names = "--to",
      paramLabel = "POSITION",
      description = "The last event (default: the newest).")
  @Nullable Long to;

  @Option(
      names = "--topic",
      paramLabel = "NAME",
      description = "Another topic than the live one; made if it is missing.")
  @Nullable String topic;

  public RepublishCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  Route route(Route cluster) {
    return cluster.then("republish").with("from", from).with("to", to).with("topic", topic);
  }
}
