package dev.shareledger.devserver.faults;

import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Program;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.slf4j.LoggerFactory;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The entry point of {@code shareledger faults}. */
@Command(
    name = "shareledger faults",
    description =
        "Kill, freeze and cut off a ledger of its own under load, and check that every promise held.")
public final class Main extends Verb {
  private static final int MAX_FAULTS = 100_000;
  private static final int MAX_NODES = 10_000;

  @Option(names = "--faults", paramLabel = "N", description = "How many (default: 200).")
  int faults = 200;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Of their order and length (default: 1).")
  long seed = 1;

  @Option(
      names = "--plant",
      description =
          "Make command-service answer some commands without committing them, which the checker must find.")
  boolean plant;

  @Option(
      names = "--takeover",
      paramLabel = "NODES",
      description = "Instead, time taking over a cluster of so many nodes, with 30 claims each.")
  int takeover;

  private Main(Terminal terminal) {
    super(terminal);
  }

  public static void main(String[] args) {
    ((ch.qos.logback.classic.Logger) LoggerFactory.getLogger(org.slf4j.Logger.ROOT_LOGGER_NAME))
        .setLevel(ch.qos.logback.classic.Level.WARN);
    Terminal terminal = Terminal.system();
    System.exit(Program.run(new CommandLine(new Main(terminal)), terminal, args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException, SQLException {
    if (faults < 0 || faults > MAX_FAULTS || takeover < 0 || takeover > MAX_NODES) {
      throw Failure.usage(
          "--faults must be from 0 to "
              + MAX_FAULTS
              + " and --takeover at most "
              + MAX_NODES
              + ", not "
              + faults
              + " and "
              + takeover);
    }
    Path folder = Files.createTempDirectory("shareledger-faults-");
    terminal.note("Starting PostgreSQL, Kafka and five services in " + folder + " ...");
    List<String> wrong = List.of();
    // Replicas that live for seconds are better off without the optimising compiler.
    try (Rig rig =
        new Rig(
            folder,
            takeover == 0,
            takeover == 0 ? List.of("-XX:TieredStopAtLevel=1", "-Xmx256m") : List.of("-Xmx1g"),
            plant)) {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> close(rig)));
      rig.start();
      if (takeover > 0) {
        new Takeover(terminal, rig).run(takeover);
      } else {
        if (!rig.disk.canFill()) {
          terminal.note(
              "warning: no tmpfs could be mounted, which takes root, so no disk is filled");
        }
        wrong = new FaultRun(terminal, rig).run(faults, seed);
        terminal.print(
            wrong.isEmpty()
                ? "Nothing was lost, doubled or overcommitted. The views equal the log, and every checkpoint is of it."
                : "The services' logs are kept in " + folder + ".");
      }
    }
    wrong.forEach(fault -> terminal.note("error: " + fault));
    if (wrong.isEmpty()) {
      FileSystemUtils.deleteRecursively(folder);
    }
    return wrong.isEmpty() ? Exit.OK : Exit.ERROR;
  }

  private void close(Rig rig) {
    try {
      rig.close();
    } catch (IOException e) {
      terminal.note("warning: " + e.getMessage());
    }
  }
}
