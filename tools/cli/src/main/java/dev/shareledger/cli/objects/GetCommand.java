package dev.shareledger.cli.objects;

import static java.util.Objects.requireNonNull;

import dev.shareledger.cli.audit.ViewOptions;
import dev.shareledger.cli.audit.Views;
import dev.shareledger.cli.claims.Claims;
import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.nodes.NodeVerbs;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Printer;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lists a kind, or fetches objects by name. */
@Command(name = "get", description = "List objects, or show some by name.")
public final class GetCommand extends Verb {
  @Parameters(
      arity = "1..*",
      paramLabel = "KIND[/NAME]",
      completionCandidates = Kind.Plurals.class,
      description = "A kind and any names. Kinds: ${COMPLETION-CANDIDATES}.")
  List<String> words = new ArrayList<>();

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NS",
      description =
          "Of kinds that have one (default: default); of shares, evictions or assignments (default: all).")
  @Nullable String namespace;

  @Option(
      names = {"-A", "--all-namespaces"},
      description = "List those of every namespace.")
  boolean allNamespaces;

  @Option(names = "--no-headers", description = "Leave out the table's first line.")
  boolean noHeaders;

  @Mixin Filters filters = new Filters();
  @Mixin ViewOptions view = new ViewOptions();
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin ServerOptions server = new ServerOptions();

  private final Map<Kind, Table> tables = new LinkedHashMap<>();

  public GetCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    List<Target> targets = Target.parse(words, namespace);
    filters.requireFit(targets.isEmpty() ? Kind.named(words.get(0)) : null);
    if (allNamespaces && targets.stream().anyMatch(target -> target.kind().isNamespaced())) {
      throw Failure.usage("an object is found by name in one namespace; give -n instead of -A");
    }
    Client client = server.connect(terminal);
    String cluster = server.cluster(terminal);
    Views views = view.open(terminal, client, cluster);
    Printer printer = output.printer(terminal, targets.size() == 1);
    int exitCode =
        forEach(targets, target -> show(printer, target.kind(), fetch(target, client, views)));
    if (targets.isEmpty()) {
      Kind kind = Kind.named(words.get(0));
      list(client, kind, listRoute(kind, cluster, views), object -> show(printer, kind, object));
      printer.finish(nothingFound(kind));
    } else {
      printer.finish();
    }
    printTables();
    return exitCode;
  }

  private Json fetch(Target target, Client client, Views views) {
    if (target.kind() != Kind.CLUSTER || output.format().isData()) {
      return target.fetch(client, views, server.cluster(terminal));
    }
    // One cluster's position is in a header, where a list has it in each item.
    Response response = client.send(Request.get(Route.commands(target.name())));
    Map<String, Json> fields = response.body().fields();
    response.position().ifPresent(position -> fields.put("position", Json.of(position)));
    return Json.of(fields);
  }

  /**
   * The server narrows neither evictions nor assignments by tenant, and the latter are not paged.
   */
  private void list(Client client, Kind kind, Route route, Consumer<Json> each) {
    Consumer<Json> narrowed =
        object -> {
          Json tenant = object.get("namespace");
          if (!kind.isDerived()
              || !tenant.isPresent()
              || namespace == null
              || allNamespaces
              || namespace.equals(tenant.text())) {
            each.accept(object);
          }
        };
    if (kind == Kind.ASSIGNMENT) {
      client.get(route).get("shares").items().forEach(narrowed);
    } else {
      client.list(route, narrowed);
    }
  }

  private Route listRoute(Kind kind, String cluster, Views views) {
    return switch (kind) {
      case CLUSTER -> Route.CLUSTERS;
      case POOL ->
          kind.list(cluster, null).with("driver", filters.driver).with("pool", filters.pool);
      case EVICTION -> kind.list(cluster, null).with("rule", filters.rule);
      case ASSIGNMENT ->
          NodeVerbs.lookAtAssignments(cluster, requireNonNull(filters.node))
              .with("driver", filters.driver);
      case SHARE -> filters.narrow(views.route("shares"), allNamespaces ? null : namespace);
      default ->
          kind.list(cluster, allNamespaces ? null : Claims.namespaceOr(namespace))
              .with("state", filters.state)
              .with("node", filters.node)
              .with("phase", filters.phase);
    };
  }

  private String nothingFound(Kind kind) {
    String what = (filters.state == null ? "" : filters.state + " ") + kind.plural;
    return kind.isNamespaced() && !allNamespaces
        ? "No "
            + what
            + " found in namespace "
            + Claims.namespaceOr(namespace)
            + "; -A lists every namespace."
        : "No " + what + " found.";
  }

  private void show(Printer printer, Kind kind, Json object) {
    printer.add(object, kind.singular + "/" + kind.nameOf(object), () -> addRow(kind, object));
  }

  private void addRow(Kind kind, Json object) {
    Columns columns = new Columns(kind, output.isWide(), allNamespaces);
    tables
        .computeIfAbsent(
            kind, first -> noHeaders ? new Table() : new Table().row(columns.headings()))
        .row(columns.cells(object));
  }

  private void printTables() {
    for (Iterator<Table> each = tables.values().iterator(); each.hasNext(); ) {
      each.next().print(terminal, "");
      if (each.hasNext()) {
        terminal.print("");
      }
    }
  }
}
