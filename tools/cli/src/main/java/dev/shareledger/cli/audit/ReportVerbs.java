package dev.shareledger.cli.audit;

import dev.shareledger.cli.reports.FindingsCommand;
import dev.shareledger.cli.reports.GapsCommand;
import dev.shareledger.cli.reports.HoldersCommand;
import dev.shareledger.cli.reports.UsageCommand;
import dev.shareledger.cli.shell.Verb;
import java.util.List;

/** The verbs that report on holders, capacity, usage, findings and gaps. */
public final class ReportVerbs {
  public static final List<Class<? extends Verb>> ALL =
      List.of(
          HoldersCommand.class,
          CapacityCommand.class,
          UsageCommand.class,
          FindingsCommand.class,
          GapsCommand.class);

  private ReportVerbs() {}
}
