package dev.shareledger.cli.audit;

import dev.shareledger.cli.shell.Verb;
import java.util.List;

/** The verbs that read history. */
public final class HistoryVerbs {
  public static final List<Class<? extends Verb>> ALL =
      List.of(HistoryCommand.class, DiffCommand.class);

  private HistoryVerbs() {}
}
