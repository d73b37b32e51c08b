package dev.shareledger.cli.audit;

import dev.shareledger.cli.shell.Verb;
import java.util.List;

/** The verbs that report on capacity. */
public final class ReportVerbs {
  public static final List<Class<? extends Verb>> ALL = List.of(CapacityCommand.class);

  private ReportVerbs() {}
}
