package dev.shareledger.cli.dev;

import dev.shareledger.cli.shell.Durations;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Prints a token for a dev server, and nothing else on stdout. */
@Command(name = "token", description = "Print a token for the local dev server.")
public final class TokenCommand extends Verb {
  /** The roles that the services know. */
  enum Role {
    ADMIN,
    PLATFORM,
    NODE,
    NOMINATOR,
    AUDITOR,
    OPERATOR,
    MIRROR;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Option(
      names = "--role",
      required = true,
      paramLabel = "ROLE",
      description = "One of: ${COMPLETION-CANDIDATES}. Repeatable.")
  List<Role> roles = new ArrayList<>();

  @Option(
      names = "--cluster",
      paramLabel = "NAME",
      description = "Limit it to this cluster. Repeatable.")
  List<String> clusters = new ArrayList<>();

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NS",
      description = "Limit it to this namespace; '*' is all. Repeatable.")
  List<String> namespaces = new ArrayList<>();

  @Option(names = "--node", paramLabel = "NAME", description = "The node that it reports for.")
  @Nullable String node;

  @Option(
      names = "--subject",
      paramLabel = "NAME",
      description = "The actor in the audit log (default: the role).")
  @Nullable String subject;

  @Option(
      names = "--duration",
      paramLabel = "TIME",
      converter = Durations.class,
      description = "How long it is valid (default: 24h).")
  Duration life = Duration.ofHours(24);

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "The dev server's folder (default: the one started last).")
  @Nullable Path data;

  public TokenCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    DevTokens tokens =
        DevTokens.open(data != null ? data : DevHome.of(terminal.environment()).lastData());
    if (roles.contains(Role.PLATFORM) && namespaces.isEmpty()) {
      terminal.note("warning: a platform token without --namespace may use none; '*' means all");
    }
    if (roles.contains(Role.NODE) && node == null) {
      terminal.note("warning: a node token without --node may report for none");
    }
    if (roles.contains(Role.MIRROR)
        && (clusters.size() != 1 || clusters.contains("*") || !namespaces.isEmpty())) {
      terminal.note(
          "warning: a mirror token feeds nothing unless it has exactly one --cluster, and no --namespace");
    }
    List<String> names = roles.stream().map(Role::toString).distinct().toList();
    terminal.print(
        tokens.mint(
            subject != null ? subject : names.get(0), names, clusters, namespaces, node, life));
    return Exit.OK;
  }
}
