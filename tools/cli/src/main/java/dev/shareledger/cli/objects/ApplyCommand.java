package dev.shareledger.cli.objects;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.CommandOptions;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.manifests.Batch;
import dev.shareledger.cli.manifests.FileOptions;
import dev.shareledger.cli.output.Format;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Printer;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Sends every file in one request, so that all of it is applied or none. */
@Command(name = "apply", description = "Create or update objects from files, all or nothing.")
public final class ApplyCommand extends Verb {
  @Mixin FileOptions files = new FileOptions();
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommandOptions command = new CommandOptions();
  @Mixin ServerOptions server = new ServerOptions();

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NS",
      description = "For namespaced objects that name none.")
  @Nullable String namespace;

  public ApplyCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    if (!files.isGiven()) {
      throw Failure.usage("apply needs -f with a file, a folder or -");
    }
    List<Batch> batches = Batch.split(files.read(terminal, namespace));
    command.expectRequests(batches.size());
    Client client = server.connect(terminal);
    if (batches.size() > 1) {
      terminal.note(
          "warning: too much for one request; sending "
              + batches.size()
              + ", each all or nothing on its own");
    }
    Printer printer = output.printer(terminal, false);
    for (Batch batch : batches) {
      try {
        apply(client, batch, printer);
      } catch (Failure failure) {
        if (printer.isEmpty()) {
          throw failure;
        }
        printer.finish();
        throw failure.withDetail(
            "Only the objects before "
                + batch.manifests().get(0).origin()
                + " were accepted. Pods go last.");
      }
    }
    printer.finish();
    return Exit.OK;
  }

  private void apply(Client client, Batch batch, Printer printer) {
    Route route = Route.commands(server.cluster(terminal)).then("apply");
    Response response = client.send(command.prepare(Request.post(route, batch.body())));
    if (!response.succeeded()) {
      throw response.failure(batch::locate);
    }
    for (Json item : response.body().get("items").items()) {
      String name = item.text("kind").toLowerCase(Locale.ROOT) + "/" + item.text("name");
      String result =
          item.text("result") + (item.text("detail").isEmpty() ? "" : ": " + item.text("detail"));
      if (output.format() == Format.NAME && item.text("result").equals("skipped")) {
        terminal.note(name + " " + result);
      } else {
        printer.add(
            item, name, () -> terminal.print(name + " " + result + command.remark(response)));
      }
    }
  }
}
