package dev.shareledger.cli.jobs;

import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.shell.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Shows where a cluster's views differ from its log, and fails if they do. */
@Command(
    name = "compare",
    description = "Show where the views differ from the log, changing nothing.")
public final class CompareCommand extends StartVerb {
  @Parameters(arity = "0..1", paramLabel = "PROJECTION", description = "Its name (default: audit).")
  String projection = "audit";

  public CompareCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  Route route(Route cluster) {
    return cluster.then("projections", projection, "compare");
  }
}
