package dev.shareledger.cli.jobs;

import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.shell.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Makes a cluster's views again from its log. */
@Command(name = "rebuild", description = "Make the views again from the log, while queries go on.")
public final class RebuildCommand extends StartVerb {
  @Parameters(arity = "0..1", paramLabel = "PROJECTION", description = "Its name (default: audit).")
  String projection = "audit";

  public RebuildCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  Route route(Route cluster) {
    return cluster.then("projections", projection, "rebuild");
  }
}
