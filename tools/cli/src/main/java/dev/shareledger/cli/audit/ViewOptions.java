package dev.shareledger.cli.audit;

import dev.shareledger.cli.http.Client;
import picocli.CommandLine.Option;

/** The flag of verbs that read the audit views. */
public final class ViewOptions {
  @Option(
      names = "--stale",
      order = 41,
      description = "Do not wait for the views to show the latest command.")
  boolean stale;

  public Views open(Client client, String cluster) {
    return new Views(client, cluster, stale);
  }
}
