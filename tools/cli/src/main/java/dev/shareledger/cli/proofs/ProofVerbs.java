package dev.shareledger.cli.proofs;

import dev.shareledger.cli.shell.Verb;
import java.util.List;

/** The verbs that fetch what can be proved. */
public final class ProofVerbs {
  public static final List<Class<? extends Verb>> ALL =
      List.of(
          CheckpointCommand.class,
          KeyCommand.class,
          ProofCommand.class,
          ExportCommand.class,
          EvidenceCommand.class);

  private ProofVerbs() {}
}
