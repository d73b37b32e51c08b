package dev.shareledger.cli.jobs;

import dev.shareledger.cli.http.CommandOptions;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Cancels a job. One that has been cancelled before is no error. */
@Command(name = "cancel", description = "Cancel a job.")
public final class CancelCommand extends Verb {
  @Parameters(paramLabel = "ID", description = "The job.")
  String id = "";

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommandOptions command = new CommandOptions();
  @Mixin ServerOptions server = new ServerOptions();

  public CancelCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    Route route = Route.ops(server.cluster(terminal)).then("jobs", JobReport.id(id), "cancel");
    Response response = server.connect(terminal).send(command.prepare(Request.post(route, "")));
    if (response.status() == 409) {
      // Too late, which is no refusal that the ledger records.
      throw Failure.error(response.json().text("detail"));
    }
    Json job = response.body();
    String label = JobReport.label(job.text("id"));
    output
        .printer(terminal, true)
        .add(job, label, () -> terminal.print(label + " cancelled" + command.remark(response)));
    return Exit.OK;
  }
}
