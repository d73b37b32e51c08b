package dev.shareledger.cli.status;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Asks each service once, and shows whatever the ones that answer know. */
@Command(name = "status", description = "Show the owner, database, relay and view lag at a glance.")
public final class StatusCommand extends Verb {
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin ServerOptions server = new ServerOptions();

  private final Table table = new Table();
  private final List<String> problems = new ArrayList<>();
  private int exitCode = Exit.OK;

  public StatusCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    Client client = server.connect(terminal);
    String cluster = server.cluster(terminal);
    table.field("Server", client.endpoint().toString()).field("Cluster", cluster);
    Json log = ask(client, "command-service", Route.commands(cluster).then("status"));
    if (log.isPresent()) {
      showLog(log);
    }
    Json views =
        ask(client, "projection-service", Route.ops(cluster).then("projections")).get("items");
    views.items().forEach(view -> showFollower("View " + view.text("name"), view));
    Json gaps = ask(client, "audit-api", Route.audit(cluster).then("gaps").with("limit", 1));
    if (gaps.isPresent()) {
      table.field("Audit API", "answering");
    }
    Json feed = gaps.get("feed");
    if (feed.isPresent()) {
      showFeed(feed, gaps.get("items").items());
    }
    Json report =
        Json.object(
            "server",
            client.endpoint().toString(),
            "cluster",
            cluster,
            "healthy",
            problems.isEmpty(),
            "log",
            log,
            "projections",
            views,
            "mirror",
            feed.isPresent() ? feed : null,
            "problems",
            problems);
    output
        .printer(terminal, true)
        .add(report, "cluster/" + cluster, () -> table.print(terminal, ""));
    problems.forEach(problem -> terminal.note("error: " + problem));
    return exitCode;
  }

  private Json ask(Client client, String service, Route route) {
    try {
      return client.probe(route).body();
    } catch (Failure failure) {
      table.field(service, failure.exitCode() == Exit.UNAVAILABLE ? "unavailable" : "unknown");
      complain(failure.exitCode(), service + ": " + failure.sentence());
      return Json.of(null);
    }
  }

  private void showLog(Json log) {
    Json owner = log.get("owner");
    Json database = log.get("database");
    String lease =
        (owner.get("live").isTrue() ? ", lease until " : ", lease ended ")
            + Cells.time(owner.get("leaseUntil"));
    table
        .field("Position", log.text("position"))
        .field("Owner", owner.get("replica").isPresent() ? owner.text("replica") + lease : "none")
        .field(
            "Database",
            "PostgreSQL %s, fsync %s, synchronous_commit %s"
                .formatted(
                    database.text("version"),
                    setting(database.get("fsync")),
                    setting(database.get("synchronousCommit"))));
    if (owner.get("error").isPresent()) {
      complain(Exit.UNAVAILABLE, "Commands: " + owner.text("error"));
    }
    showFollower("Relay", log.get("relay"));
  }

  private void showFeed(Json feed, List<Json> newest) {
    String state =
        feed.get("currentSince").isPresent()
            ? "in step since " + Cells.time(feed.get("currentSince"))
            : newest.isEmpty()
                ? "listing"
                : "in a gap since "
                    + Cells.time(newest.get(0).get("from"))
                    + " ("
                    + newest.get(0).text("cause")
                    + ")";
    boolean snapshot = feed.get("snapshot").isTrue();
    table
        .field(
            "Mirror",
            (snapshot ? "a snapshot" : "Kubernetes " + feed.text("kubernetes")) + ", " + state)
        .field("Not mirrored", Cells.join(feed.get("missing"), Json::text))
        .field("Unknown fields", Cells.join(feed.get("unknownFields"), Json::text));
    if (!snapshot && !feed.get("currentSince").isPresent()) {
      complain(Exit.UNAVAILABLE, "Mirror: " + state);
    }
  }

  private static String setting(Json value) {
    return value.isString() ? value.text() : value.isTrue() ? "on" : "off";
  }

  /** Lag alone is no fault: under load there always is some. */
  private void showFollower(String name, Json follower) {
    table.field(
        name,
        follower.text("state")
            + ", at "
            + follower.text("position")
            + ", lag "
            + follower.text("lag")
            + (follower.get("stuckAt").isPresent()
                ? ", stuck at " + follower.text("stuckAt")
                : ""));
    if (!follower.text("error").isEmpty()) {
      complain(Exit.UNAVAILABLE, name + ": " + follower.text("error"));
    }
  }

  private void complain(int code, String problem) {
    exitCode = Exit.worst(exitCode, code);
    problems.add(problem);
  }
}
