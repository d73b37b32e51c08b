package dev.shareledger.cli.jobs;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.CommandOptions;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Printer;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A verb that starts a job, and follows it to its end unless told not to. */
abstract class StartVerb extends Verb {
  @Option(
      names = "--no-wait",
      order = 30,
      description = "Print the job's id, and leave it running.")
  boolean noWait;

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommandOptions command = new CommandOptions();
  @Mixin ServerOptions server = new ServerOptions();

  StartVerb(Terminal terminal) {
    super(terminal);
  }

  /** The route that starts the job, below that of the cluster. */
  abstract Route route(Route cluster);

  @Override
  public Integer call() {
    Client client = server.connect(terminal);
    Route cluster = Route.ops(server.cluster(terminal));
    Response response = client.send(command.prepare(Request.post(route(cluster), "")));
    Json answer = response.body();
    Printer printer = output.printer(terminal, true);
    String id = answer.text("id");
    if (id.isEmpty()) {
      printer.add(
          answer,
          "job",
          () -> terminal.print("a job would replay " + answer.text("total") + " events (dry run)"));
      return Exit.OK;
    }
    String started = JobReport.label(id) + " started" + command.remark(response);
    if (noWait) {
      printer.add(answer, JobReport.label(id), () -> terminal.print(started));
      return Exit.OK;
    }
    terminal.note(started + "; it goes on if you stop waiting");
    return new JobReport(terminal, JobWatch.untilEnd(terminal, client, cluster.then("jobs", id)))
        .conclude(printer);
  }
}
