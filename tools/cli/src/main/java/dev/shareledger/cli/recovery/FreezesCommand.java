package dev.shareledger.cli.recovery;

import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Printer;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Lists what is frozen. */
@Command(name = "freezes", description = "List the freezes in force.")
public final class FreezesCommand extends Verb {
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin ServerOptions server = new ServerOptions();

  public FreezesCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    String cluster = server.cluster(terminal);
    Printer printer = output.printer(terminal, false);
    List<List<String>> rows = new ArrayList<>();
    server
        .connect(terminal)
        .list(
            Route.commands(cluster).then("freezes"),
            freeze -> {
              String name =
                  freeze.get("namespace").isPresent()
                      ? "namespace/" + freeze.text("namespace")
                      : "cluster/" + cluster;
              printer.add(
                  freeze,
                  name,
                  () ->
                      rows.add(
                          List.of(
                              name,
                              Cells.time(freeze.get("since")),
                              freeze.text("resourceVersion"))));
            });
    printer.finish("Nothing is frozen.");
    if (!rows.isEmpty()) {
      Table table = new Table().row("FROZEN", "SINCE", "EVENT");
      rows.forEach(table::row);
      table.print(terminal, "");
    }
    return Exit.OK;
  }
}
