package dev.shareledger.devserver;

import dev.shareledger.cli.dev.DevHome;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line of {@code shareledger dev}. */
@Command(
    name = "shareledger dev",
    description = "Run the three services, PostgreSQL and Kafka on this machine until Ctrl-C.")
final class DevOptions {
  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where data and keys are kept (default: ${DEFAULT-VALUE}).")
  Path data = DevHome.defaultData();

  @Option(
      names = "--port",
      paramLabel = "N",
      description =
          "The HTTP port on 127.0.0.1, or 0 for any free one (default: ${DEFAULT-VALUE}).")
  int port = 8080;

  @Option(
      names = "--empty",
      description = "Do not create the cluster 'default', so that it can be restored.")
  boolean empty;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;
}
