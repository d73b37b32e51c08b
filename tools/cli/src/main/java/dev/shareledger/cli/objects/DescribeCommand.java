package dev.shareledger.cli.objects;

import dev.shareledger.cli.audit.ViewOptions;
import dev.shareledger.cli.audit.Views;
import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows objects for people; {@code get -o json} is the form for scripts. */
@Command(
    name = "describe",
    description = "Show objects in detail; claims, pods and shares with their events.")
public final class DescribeCommand extends Verb {
  @Parameters(
      arity = "1..*",
      paramLabel = "KIND[/NAME]",
      completionCandidates = Kind.Plurals.class,
      description = "A kind and names. Kinds: ${COMPLETION-CANDIDATES}.")
  List<String> words = new ArrayList<>();

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NS",
      description = "Of kinds that have one (default: default).")
  @Nullable String namespace;

  @Mixin ViewOptions view = new ViewOptions();
  @Mixin ServerOptions server = new ServerOptions();

  private boolean printed;

  public DescribeCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    List<Target> targets = Target.parse(words, namespace);
    if (targets.isEmpty()) {
      throw Failure.usage(
          "describe needs a name", "`shareledger get " + words.get(0) + "` lists them.");
    }
    Client client = server.connect(terminal);
    String cluster = server.cluster(terminal);
    Views views = view.open(terminal, client, cluster);
    return forEach(
        targets, target -> describe(target, target.fetch(client, views, cluster), client, views));
  }

  private void describe(Target target, Json object, Client client, Views views) {
    if (printed) {
      terminal.print("");
    }
    printed = true;
    Description description = new Description(terminal);
    switch (target.kind()) {
      case CLUSTER -> description.cluster(object);
      case SHARE -> description.share(object);
      case NODE -> description.node(object);
      case QUOTA -> description.quota(object);
      case CLAIM -> description.claim(object);
      case POD -> description.pod(object);
      case ROLLOUT -> description.rollout(object);
      default -> description.object(object);
    }
    if (target.kind() == Kind.CLAIM || target.kind() == Kind.POD) {
      try {
        showEvents(target, client, views, description);
      } catch (Failure failure) {
        throw failure.about("the events of " + target);
      }
    }
  }

  private void showEvents(Target target, Client client, Views views, Description description) {
    Route route =
        views
            .route("events")
            .with("tenant", target.namespace())
            .with(target.kind() == Kind.POD ? "pod" : "claim", target.name());
    // A platform may read its own claims, but no history.
    if (client.send(Request.get(route.with("limit", 1))).status() == 403) {
      terminal.note("The events are left out, since this token may not read history.");
      return;
    }
    List<Json> events = new ArrayList<>();
    client.list(route, events::add);
    description.events(events);
  }
}
