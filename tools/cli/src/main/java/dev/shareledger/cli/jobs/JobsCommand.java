package dev.shareledger.cli.jobs;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Printer;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lists a cluster's jobs, or shows one. */
@Command(name = "jobs", description = "List rebuilds, comparisons and republications, or show one.")
public final class JobsCommand extends Verb {
  @Parameters(arity = "0..1", paramLabel = "ID", description = "The job to show.")
  @Nullable String id;

  @Option(
      names = {"-w", "--wait"},
      description = "Follow the job to its end, and exit as its own verb would.")
  boolean follow;

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin ServerOptions server = new ServerOptions();

  public JobsCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    if (follow && id == null) {
      throw Failure.usage("--wait needs the id of a job");
    }
    Client client = server.connect(terminal);
    Route jobs = Route.ops(server.cluster(terminal)).then("jobs");
    Printer printer = output.printer(terminal, id != null);
    if (id == null) {
      list(client, jobs, printer);
      return Exit.OK;
    }
    Route job = jobs.then(JobReport.id(id));
    if (follow) {
      return new JobReport(terminal, JobWatch.untilEnd(terminal, client, job)).conclude(printer);
    }
    new JobReport(terminal, client.get(job)).describe(printer);
    return Exit.OK;
  }

  private void list(Client client, Route jobs, Printer printer) {
    Table table = new Table().row("ID", "KIND", "STATE", "DONE", "TOTAL", "STARTED", "ACTOR");
    client.list(
        jobs,
        job ->
            printer.add(
                job,
                JobReport.label(job.text("id")),
                () ->
                    table.row(
                        job.text("id"),
                        job.text("kind"),
                        job.text("state"),
                        job.text("done"),
                        job.text("total"),
                        Cells.time(job.get("createdAt")),
                        job.text("actor"))));
    if (!printer.isEmpty() && output.isTable()) {
      table.print(terminal, "");
    }
    printer.finish("No jobs.");
  }
}
