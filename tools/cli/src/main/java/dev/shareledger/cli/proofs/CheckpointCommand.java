package dev.shareledger.cli.proofs;

import dev.shareledger.cli.audit.ViewOptions;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import dev.shareledger.cli.verify.Inputs;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints the newest checkpoint as its signed note. */
@Command(name = "checkpoint", description = "Print the log's newest signed checkpoint.")
public final class CheckpointCommand extends Verb {
  @Option(
      names = "--key",
      paramLabel = "FILE",
      description = "Print it only if a key in this file has signed it.")
  List<Path> keys = new ArrayList<>();

  @Mixin ViewOptions view = new ViewOptions();
  @Mixin ServerOptions server = new ServerOptions();

  private final Inputs inputs;

  public CheckpointCommand(Terminal terminal) {
    super(terminal);
    inputs = new Inputs(terminal);
  }

  @Override
  public Integer call() {
    Pinned pinned = keys.isEmpty() ? null : Pinned.in(inputs, keys);
    SignedCheckpoint note = Remote.of(terminal, server).checkpoint(view);
    if (pinned != null) {
      pinned.signerOf(note);
    }
    note.toString().lines().forEach(terminal::print);
    return Exit.OK;
  }
}
