package dev.shareledger.cli.reports;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Printer;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Terminal;
import java.util.Map;
import java.util.function.Function;

/** Prints a list from the server as {@code -o} asks, with one row of a table for each item. */
record Rows(
    Function<Json, String> name,
    Function<Json, Map<String, String>> cells,
    boolean headers,
    String whenEmpty) {
  void print(Terminal terminal, OutputOptions output, Client client, Route route) {
    Printer printer = output.printer(terminal, false);
    Table table = new Table();
    client.list(
        route,
        item ->
            printer.add(item, name.apply(item), () -> table.record(cells.apply(item), headers)));
    printer.finish(whenEmpty);
    table.print(terminal, "");
  }
}
