package dev.shareledger.cli.verify;

import static java.util.Objects.requireNonNull;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.output.Format;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.proofs.BundleCheck;
import dev.shareledger.cli.shell.Durations;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Checks an export, a bundle of evidence or a live server. */
@Command(
    name = "verify",
    description = "Check that the log is what was signed, and that no grant exceeded capacity.")
public final class VerifyCommand extends Verb {
  private static final Set<String> FOR_EXPORTS =
      Set.of("--export", "--checkpoint", "--earlier", "--ignore-newer");
  private static final Set<String> FOR_BOTH =
      Set.of("--key", "--archive", "--accept-origin", "--output");
  private static final Set<String> FOR_FOLLOWING = Set.of("--interval", "--recheck");
  private static final Duration MIN_INTERVAL = Duration.ofMillis(100);

  @Option(
      names = "--export",
      paramLabel = "FILE",
      description = "Check this export, and ask no server. - is standard input.")
  @Nullable Path export;

  @Option(
      names = "--bundle",
      paramLabel = "FILE",
      description = "Check this evidence bundle, and ask no server.")
  @Nullable Path bundle;

  @Option(
      names = "--checkpoint",
      paramLabel = "FILE",
      description = "The checkpoint that the export must match.")
  @Nullable Path checkpoint;

  @Option(
      names = "--key",
      paramLabel = "FILE",
      description = "The verifier keys to trust, one on each line. Can be repeated.")
  List<Path> keys = new ArrayList<>();

  @Option(
      names = "--earlier",
      paramLabel = "FILE",
      description = "An older checkpoint that the export must match too. Can be repeated.")
  List<Path> earlier = new ArrayList<>();

  @Option(
      names = "--archive",
      paramLabel = "DIR",
      description = "Keep the server's checkpoints here; with --export, check it against them.")
  @Nullable Path archive;

  @Option(
      names = "--ignore-newer",
      description = "Pass over checkpoints that were signed after the export was taken.")
  boolean ignoreNewer;

  @Option(
      names = "--quick",
      description = "Check only the server's signature and consistency proof, not its events.")
  boolean quick;

  @Option(
      names = {"-w", "--follow"},
      description = "Go on checking and archiving each new checkpoint.")
  boolean follow;

  @Option(
      names = "--interval",
      paramLabel = "TIME",
      converter = Durations.class,
      description = "How often --follow asks (default: 10s).")
  Duration interval = Duration.ofSeconds(10);

  @Option(
      names = "--recheck",
      paramLabel = "TIME",
      converter = Durations.class,
      description = "How often --follow reads the old events again (default: 24h; 0 is never).")
  Duration recheck = Duration.ofHours(24);

  @Option(
      names = "--accept-origin",
      paramLabel = "ORIGIN",
      description = "Agree that the log goes on under this new origin.")
  @Nullable String acceptedOrigin;

  @Option(
      names = "--no-rotation",
      description = "Do not take a new key on the word of the pinned one.")
  boolean noRotation;

  @Option(
      names = "--state",
      paramLabel = "DIR",
      description = "Where to remember this cluster (default: below SHARELEDGER_HOME).")
  @Nullable Path state;

  @Option(
      names = "--token-file",
      paramLabel = "FILE",
      description = "Read the token from this file, anew for each check.")
  @Nullable Path tokenFile;

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin ServerOptions server = new ServerOptions();
  @Spec @Nullable CommandSpec spec;

  public VerifyCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() throws IOException {
    if (output.format() == Format.NAME) {
      throw Failure.usage("verify has no -o name; use json or yaml");
    }
    if (bundle != null) {
      refuse(
          flag -> !Set.of("--bundle", "--key", "--output").contains(flag),
          "does not go with --bundle");
      return BundleCheck.run(terminal, output.format(), bundle, keys);
    }
    Inputs inputs = new Inputs(terminal);
    return export == null ? checkServer(inputs) : checkExport(inputs, export);
  }

  private void refuse(Predicate<String> flags, String why) {
    for (OptionSpec option : requireNonNull(spec).commandLine().getParseResult().matchedOptions()) {
      if (flags.test(option.longestName())) {
        throw Failure.usage(option.longestName() + " " + why);
      }
    }
  }

  private int checkExport(Inputs inputs, Path file) {
    refuse(
        flag -> !FOR_EXPORTS.contains(flag) && !FOR_BOTH.contains(flag),
        "does not go with --export");
    if (checkpoint == null || keys.isEmpty()) {
      throw Failure.usage(
          "--export needs --checkpoint FILE and --key FILE",
          "`shareledger checkpoint` and `shareledger key` print them.");
    }
    List<Path> others = new ArrayList<>(earlier);
    if (archive != null) {
      others.addAll(Inputs.archived(archive));
    }
    return new ExportCheck(terminal, inputs, inputs.keys(keys))
        .run(file, checkpoint, others, ignoreNewer, acceptedOrigin)
        .print(terminal, output.format());
  }

  private int checkServer(Inputs inputs) throws IOException {
    refuse(FOR_EXPORTS::contains, "needs --export");
    refuse(flag -> !follow && FOR_FOLLOWING.contains(flag), "needs --follow");
    refuse(flag -> tokenFile != null && flag.equals("--token"), "does not go with --token-file");
    if (follow && (interval.compareTo(MIN_INTERVAL) < 0 || output.format() == Format.YAML)) {
      throw Failure.usage(
          "--follow needs an --interval of at least 100ms, and prints lines of text or of JSON");
    }
    Trust trust = new Trust(inputs.keys(keys), !noRotation);
    String cluster = server.cluster(terminal);
    Client client = connect();
    Ledger ledger = new Ledger(client, cluster);
    Memory memory =
        state != null
            ? new Memory(state)
            : Memory.of(terminal, client.endpoint().server(), cluster);
    Path folder = archive == null && follow ? memory.folder().resolve("archive") : archive;
    Auditor auditor =
        new Auditor(
            terminal,
            memory,
            new Auditor.Settings(
                trust, quick, acceptedOrigin, folder == null ? null : new Archive(folder)));
    try {
      if (!follow) {
        return auditor.check(ledger).print(terminal, output.format());
      }
      terminal.note("archiving checkpoints in " + folder);
      return new Follower(
              terminal,
              output.format(),
              auditor,
              () -> tokenFile == null ? ledger : new Ledger(connect(), cluster),
              tokenFile != null)
          .run(interval, recheck);
    } catch (java.nio.file.FileSystemException e) {
      throw Failure.error("cannot keep what was verified: " + e);
    }
  }

  private Client connect() {
    if (tokenFile == null) {
      return server.connect(terminal);
    }
    String token = new Inputs(terminal).token(tokenFile);
    return server.connect(terminal, token);
  }
}
