package dev.shareledger.cli.audit;

import dev.shareledger.cli.reports.FindingsCommand;
import dev.shareledger.cli.reports.UsageCommand;
import dev.shareledger.cli.shell.Verb;
import java.util.List;

/** The verbs that report on capacity, usage and findings. */
public final class ReportVerbs {
  public static final List<Class<? extends Verb>> ALL =
      List.of(CapacityCommand.class, UsageCommand.class, FindingsCommand.class);

  private ReportVerbs() {}
}
