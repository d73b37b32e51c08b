package dev.shareledger.cli.audit;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.shell.Terminal;
import picocli.CommandLine.Option;

/** The flag of verbs that read the audit views. */
public final class ViewOptions {
  @Option(
      names = "--stale",
      order = 41,
      description = "Do not wait for the views to show the latest command.")
  boolean stale;

  public Views open(Terminal terminal, Client client, String cluster) {
    return new Views(terminal, client, cluster, stale);
  }
}
