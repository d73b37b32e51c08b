package dev.shareledger.benchmark;

import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Program;
import dev.shareledger.cli.shell.Terminal;
import java.util.List;
import picocli.CommandLine;

/** The entry point of {@code shareledger bench}. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    System.exit(run(Terminal.system(), args));
  }

  /** Runs one command line and returns its exit code. */
  public static int run(Terminal terminal, String... args) {
    CommandLine root =
        new CommandLine(new BenchCommand(terminal))
            .addSubcommand(new CompareCommand(terminal))
            .addSubcommand(new SoakCommand(terminal))
            .addSubcommand(new HistoryCommand(terminal))
            .addSubcommand(new AllocatorCommand(terminal))
            .addSubcommand(new PodsCommand(terminal))
            .addSubcommand(new PreemptionCommand(terminal))
            .addSubcommand(new HeartbeatsCommand(terminal))
            .addSubcommand(new MirrorCommand(terminal))
            .addSubcommand(new ConsoleCommand(terminal))
            .addSubcommand(new SharingCommand(terminal));
    // Flags before the word would be the other benchmark's, and go unheard.
    for (String word : root.getSubcommands().keySet()) {
      int at = List.of(args).indexOf(word);
      if (at > 0 && !List.of("--temp", "--token").contains(args[at - 1])) {
        return terminal.report(Failure.usage("`" + word + "` comes before its flags"));
      }
    }
    return Program.run(root, terminal, args);
  }
}
