package dev.shareledger.cli.reports;

import dev.shareledger.cli.audit.ClaimFilter;
import dev.shareledger.cli.audit.ViewOptions;
import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints one row for each finding, oldest first. */
@Command(
    name = "findings",
    description = "Show what is wrong, such as overcommits, leaks and drift.")
public final class FindingsCommand extends Verb {
  @Option(
      names = "--kind",
      paramLabel = "KIND",
      description = "Only this kind, such as Overcommit, Leak or Stranded.")
  @Nullable String kind;

  @Option(
      names = {"-n", "--tenant", "--namespace"},
      paramLabel = "NS",
      description = "Only findings of this tenant.")
  @Nullable String tenant;

  @Option(names = "--pod", paramLabel = "[NS/]NAME", description = "Only findings of this pod.")
  @Nullable String pod;

  @Option(names = "--no-headers", description = "Leave out the table's first line.")
  boolean noHeaders;

  @Mixin MomentOptions moment = new MomentOptions();
  @Mixin ViewOptions view = new ViewOptions();
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin ServerOptions server = new ServerOptions();

  public FindingsCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    ClaimFilter holder = ClaimFilter.of(tenant, null).withPod(pod);
    Client client = server.connect(terminal);
    Route route =
        moment
            .narrow(view.open(terminal, client, server.cluster(terminal)).route("findings"))
            .with("kind", kind);
    new Rows(FindingsCommand::name, this::cells, !noHeaders, "No findings.")
        .print(terminal, output, client, holder.narrow(route));
    return Exit.OK;
  }

  private Map<String, String> cells(Json item) {
    Map<String, String> cells = new LinkedHashMap<>();
    cells.put("KIND", item.text("kind"));
    cells.put("AGE", age(item.get("ageSeconds").number()));
    cells.put("POSITION", item.text("cause", "position"));
    cells.put("CAUSE", item.text("cause", "type"));
    cells.put("ACTOR", item.text("cause", "actor"));
    if (output.isWide()) {
      cells.put("SINCE", Cells.time(item.get("since")));
      cells.put("OBJECT", item.text("cause", "subject"));
      cells.put("REASON", item.text("cause", "reason"));
      cells.put("SHARE", item.text("shareId"));
    }
    cells.put("DETAIL", (item.text("detail") + " " + item.text("blocker")).strip());
    return cells;
  }

  /** In its two largest units. */
  private static String age(long seconds) {
    Duration age = Duration.ofSeconds(seconds);
    if (age.toDays() > 0) {
      return age.toDays() + "d" + age.toHoursPart() + "h";
    }
    if (age.toHours() > 0) {
      return age.toHours() + "h" + age.toMinutesPart() + "m";
    }
    return (age.toMinutes() > 0 ? age.toMinutes() + "m" : "") + age.toSecondsPart() + "s";
  }

  private static String name(Json item) {
    List<String> parts =
        item.get("pod").isPresent()
            ? List.of("kind", "tenant", "pod")
            : item.text("kind").equals("NodeOvercommit")
                ? List.of("kind", "node", "capacity")
                : List.of(
                    "kind", "object", "driver", "pool", "device", "capacity", "counter", "shareId");
    return parts.stream()
        .map(item::text)
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("/"));
  }
}
