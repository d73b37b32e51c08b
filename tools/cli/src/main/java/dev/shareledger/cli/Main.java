package dev.shareledger.cli;

import dev.shareledger.cli.audit.CapacityCommand;
import dev.shareledger.cli.audit.HistoryCommand;
import dev.shareledger.cli.claims.AllocateCommand;
import dev.shareledger.cli.claims.ReleaseCommand;
import dev.shareledger.cli.dev.TokenCommand;
import dev.shareledger.cli.objects.ApplyCommand;
import dev.shareledger.cli.objects.CreateCommand;
import dev.shareledger.cli.objects.DeleteCommand;
import dev.shareledger.cli.objects.DescribeCommand;
import dev.shareledger.cli.objects.GetCommand;
import dev.shareledger.cli.shell.Program;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.status.StatusCommand;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point of every verb that is not the launcher's own. */
@Command(
    name = "shareledger",
    description = "Allocate shares of devices, and show who held what.",
    synopsisSubcommandLabel = "VERB",
    commandListHeading = "%nVerbs:%n",
    usageHelpWidth = 100,
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Done.",
      "1:An error: invalid, not found, not permitted or stale.",
      "2:The command line is wrong.",
      "3:The ledger refused, and recorded that.",
      "4:The server is unavailable."
    })
public final class Main {
  private static final List<String> VERBS =
      List.of(
          "apply",
          "get",
          "describe",
          "delete",
          "create",
          "allocate",
          "release",
          "history",
          "capacity",
          "status",
          "token",
          "completion");

  private Main() {}

  public static void main(String[] args) {
    System.exit(run(Terminal.system(), args));
  }

  /** Runs one command line and returns its exit code. */
  public static int run(Terminal terminal, String... given) {
    List<String> args = given.length == 0 ? List.of("--help") : Arguments.normalize(given);
    String first = args.get(0);
    // Reading the annotations of every verb would be most of the time that a call takes.
    CommandLine root =
        VERBS.contains(first)
            ? new CommandLine(new Main()).addSubcommand(verb(first, terminal))
            : withEveryVerb(terminal);
    return Program.run(root, terminal, args.toArray(String[]::new));
  }

  static CommandLine withEveryVerb(Terminal terminal) {
    CommandLine root = new CommandLine(new Main());
    VERBS.forEach(name -> root.addSubcommand(verb(name, terminal)));
    LauncherVerbs.addTo(root);
    CommandLine help = new CommandLine(new CommandLine.HelpCommand());
    help.getCommandSpec().usageMessage().header("Show the help of a verb.");
    return root.addSubcommand(help);
  }

  private static Object verb(String name, Terminal terminal) {
    return switch (name) {
      case "apply" -> new ApplyCommand(terminal);
      case "get" -> new GetCommand(terminal);
      case "describe" -> new DescribeCommand(terminal);
      case "delete" -> new DeleteCommand(terminal);
      case "create" -> new CreateCommand(terminal);
      case "allocate" -> new AllocateCommand(terminal);
      case "release" -> new ReleaseCommand(terminal);
      case "history" -> new HistoryCommand(terminal);
      case "capacity" -> new CapacityCommand(terminal);
      case "status" -> new StatusCommand(terminal);
      case "token" -> new TokenCommand(terminal);
      case "completion" -> new CompletionCommand(terminal);
      default -> throw new IllegalArgumentException("not a verb: " + name);
    };
  }

  /** The version in the jar's manifest. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"shareledger " + (version == null ? "(unpackaged)" : version)};
    }
  }
}
