package dev.shareledger.cli.recovery;

import dev.shareledger.cli.shell.Verb;
import java.util.List;

/** This package's verbs, in the order of the help. */
public final class RecoveryVerbs {
  public static final List<Class<? extends Verb>> ALL =
      List.of(
          FreezeCommand.class,
          ThawCommand.class,
          FreezesCommand.class,
          RecoveryCommand.class,
          AcceptLossCommand.class,
          RestoreCommand.class);

  private RecoveryVerbs() {}
}
