package dev.shareledger.cli.jobs;

import dev.shareledger.cli.shell.Verb;
import java.util.List;

/** The verbs that start and watch replay jobs. */
public final class JobVerbs {
  public static final List<Class<? extends Verb>> ALL =
      List.of(
          RebuildCommand.class,
          CompareCommand.class,
          RepublishCommand.class,
          JobsCommand.class,
          CancelCommand.class);

  private JobVerbs() {}
}
