package dev.shareledger.cli;

import dev.shareledger.cli.shell.Failure;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The verbs that the launcher script runs itself, described here for help and completion. */
final class LauncherVerbs {
  private LauncherVerbs() {}

  static void addTo(CommandLine root) {
    add(
        root,
        "dev",
        "Run every service, PostgreSQL and Kafka on this machine.",
        "--data DIR",
        "--port N");
    add(
        root,
        "bench",
        "Measure allocations a second and their latency.",
        "--nodes N",
        "--clients N",
        "--warmup TIME",
        "--duration TIME",
        "--output FORMAT",
        "--server URL",
        "--token JWT",
        "--temp DIR");
    add(
        root,
        "mirror",
        "Record what a Kubernetes cluster does, or what a snapshot of one shows.",
        "--kubeconfig FILE",
        "--context NAME",
        "--snapshot FILE",
        "--kinds KIND",
        "--once",
        "--replace",
        "--cluster NAME",
        "--server URL",
        "--token JWT",
        "--token-file FILE");
    add(
        root,
        "faults",
        "Check every promise while a ledger of its own is killed, frozen and cut off.",
        "--faults N",
        "--seed N",
        "--plant",
        "--takeover NODES");
    add(root, "serve", "Run one service, set up by environment variables.")
        .addPositional(
            PositionalParamSpec.builder()
                .paramLabel("SERVICE")
                .description("One of: ${COMPLETION-CANDIDATES}.")
                .completionCandidates(List.of("command-service", "projection-service", "audit-api"))
                .build());
    add(root, "migrate", "Bring the database's schema up to date.");
  }

  private static CommandSpec add(
      CommandLine root, String name, String description, String... options) {
    Runnable elsewhere =
        () -> {
          throw Failure.usage("`" + name + "` must be the first word after `shareledger`");
        };
    CommandSpec spec = CommandSpec.wrapWithoutInspection(elsewhere).name(name);
    spec.usageMessage().description(description);
    for (String option : options) {
      String[] nameAndLabel = option.split(" ");
      if (nameAndLabel.length == 1) {
        spec.addOption(OptionSpec.builder(option).type(boolean.class).build());
        continue;
      }
      Class<?> type = List.of("DIR", "FILE").contains(nameAndLabel[1]) ? Path.class : String.class;
      spec.addOption(
          OptionSpec.builder(nameAndLabel[0]).paramLabel(nameAndLabel[1]).type(type).build());
    }
    root.addSubcommand(spec);
    return spec;
  }
}
