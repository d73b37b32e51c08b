package dev.shareledger.cli.verify;

import dev.shareledger.cli.shell.Verb;
import java.util.List;

/** The verbs that check or replay a log. */
public final class VerifyVerbs {
  public static final List<Class<? extends Verb>> ALL =
      List.of(VerifyCommand.class, ReplayCommand.class);

  private VerifyVerbs() {}
}
