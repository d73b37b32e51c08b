package dev.shareledger.cli;

import static java.util.Objects.requireNonNull;

import dev.shareledger.cli.audit.HistoryVerbs;
import dev.shareledger.cli.audit.ReportVerbs;
import dev.shareledger.cli.claims.AllocateCommand;
import dev.shareledger.cli.claims.ExplainCommand;
import dev.shareledger.cli.claims.MigrateClaimCommand;
import dev.shareledger.cli.claims.ReleaseCommand;
import dev.shareledger.cli.claims.RenewCommand;
import dev.shareledger.cli.claims.ResizeCommand;
import dev.shareledger.cli.demo.DemoCommand;
import dev.shareledger.cli.dev.ConsoleCommand;
import dev.shareledger.cli.dev.TokenCommand;
import dev.shareledger.cli.jobs.JobVerbs;
import dev.shareledger.cli.nodes.NodeVerbs;
import dev.shareledger.cli.objects.ApplyCommand;
import dev.shareledger.cli.objects.ConfigureCommand;
import dev.shareledger.cli.objects.CreateCommand;
import dev.shareledger.cli.objects.DeleteCommand;
import dev.shareledger.cli.objects.DescribeCommand;
import dev.shareledger.cli.objects.GetCommand;
import dev.shareledger.cli.pods.ApproveCommand;
import dev.shareledger.cli.pods.NominateCommand;
import dev.shareledger.cli.pods.NominationsCommand;
import dev.shareledger.cli.pods.PlaceCommand;
import dev.shareledger.cli.pods.RolloutCommand;
import dev.shareledger.cli.proofs.ProofVerbs;
import dev.shareledger.cli.recovery.RecoveryVerbs;
import dev.shareledger.cli.shell.Program;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import dev.shareledger.cli.simulate.SimulateNodeCommand;
import dev.shareledger.cli.status.StatusCommand;
import dev.shareledger.cli.verify.VerifyVerbs;
import dev.shareledger.cli.volumes.AttachCommand;
import dev.shareledger.cli.volumes.DetachCommand;
import dev.shareledger.cli.volumes.VolumeLimitsCommand;
import java.lang.reflect.Constructor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
      "3:The ledger refused or would refuse, or a wait ended otherwise than asked.",
      "4:The server is unavailable."
    })
public final class Main {
  private static final Map<String, Class<? extends Verb>> VERBS =
      byName(
          List.of(
              List.of(
                  ApplyCommand.class,
                  GetCommand.class,
                  DescribeCommand.class,
                  DeleteCommand.class,
                  CreateCommand.class,
                  ConfigureCommand.class,
                  AllocateCommand.class,
                  ExplainCommand.class,
                  ResizeCommand.class,
                  MigrateClaimCommand.class,
                  RenewCommand.class,
                  ReleaseCommand.class),
              List.of(
                  PlaceCommand.class,
                  RolloutCommand.class,
                  ApproveCommand.class,
                  NominateCommand.class,
                  NominationsCommand.class),
              List.of(VolumeLimitsCommand.class, AttachCommand.class, DetachCommand.class),
              NodeVerbs.ALL,
              List.of(SimulateNodeCommand.class),
              HistoryVerbs.ALL,
              ReportVerbs.ALL,
              ProofVerbs.ALL,
              VerifyVerbs.ALL,
              JobVerbs.ALL,
              RecoveryVerbs.ALL,
              List.of(
                  DemoCommand.class,
                  ConsoleCommand.class,
                  StatusCommand.class,
                  TokenCommand.class,
                  CompletionCommand.class)));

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
        VERBS.containsKey(first)
            ? new CommandLine(new Main()).addSubcommand(verb(first, terminal))
            : withEveryVerb(terminal);
    return Program.run(root, terminal, args.toArray(String[]::new));
  }

  static CommandLine withEveryVerb(Terminal terminal) {
    CommandLine root = new CommandLine(new Main());
    VERBS.keySet().forEach(name -> root.addSubcommand(verb(name, terminal)));
    LauncherVerbs.addTo(root);
    CommandLine help = new CommandLine(new CommandLine.HelpCommand());
    help.getCommandSpec().usageMessage().header("Show the help of a verb.");
    return root.addSubcommand(help);
  }

  /** A class such as {@code AcceptLossCommand} is the verb {@code accept-loss}. */
  private static Map<String, Class<? extends Verb>> byName(
      List<List<Class<? extends Verb>>> groups) {
    Map<String, Class<? extends Verb>> verbs = new LinkedHashMap<>();
    for (List<Class<? extends Verb>> group : groups) {
      for (Class<? extends Verb> verb : group) {
        String words = verb.getSimpleName().replace("Command", "").replaceAll("\\B[A-Z]", "-$0");
        verbs.put(words.toLowerCase(Locale.ROOT), verb);
      }
    }
    return verbs;
  }

  private static Verb verb(String name, Terminal terminal) {
    try {
      Constructor<? extends Verb> maker =
          requireNonNull(VERBS.get(name)).getDeclaredConstructor(Terminal.class);
      maker.setAccessible(true);
      return maker.newInstance(terminal);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot make the verb " + name, e);
    }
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
