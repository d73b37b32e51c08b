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
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints one row for each share, and for what each pod has from a device plugin. */
@Command(name = "holders", description = "Show who holds which device, now or at any moment.")
public final class HoldersCommand extends Verb {
  @Option(
      names = {"-n", "--tenant", "--namespace"},
      paramLabel = "NS",
      description = "Only this tenant.")
  @Nullable String tenant;

  @Option(names = "--claim", paramLabel = "[NS/]NAME", description = "Only this claim.")
  @Nullable String claim;

  @Option(names = "--pod", paramLabel = "[NS/]NAME", description = "Only this pod.")
  @Nullable String pod;

  @Option(names = "--share", paramLabel = "ID", description = "Only this ShareID.")
  @Nullable String share;

  @Option(names = "--no-headers", description = "Leave out the table's first line.")
  boolean noHeaders;

  @Mixin MomentOptions moment = new MomentOptions();
  @Mixin ViewOptions view = new ViewOptions();
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin ServerOptions server = new ServerOptions();

  public HoldersCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    ClaimFilter holder = ClaimFilter.of(tenant, claim).withPod(pod);
    Client client = server.connect(terminal);
    Route route =
        moment
            .narrow(view.open(terminal, client, server.cluster(terminal)).route("holders"))
            .with("shareId", ClaimFilter.shareId(share));
    new Rows(HoldersCommand::name, this::cells, !noHeaders, "Nobody holds a device.")
        .print(terminal, output, client, holder.narrow(route));
    return Exit.OK;
  }

  private Map<String, String> cells(Json item) {
    boolean plugin = item.get("resource").isPresent();
    Map<String, String> cells = new LinkedHashMap<>();
    cells.put("NODE", item.text("node"));
    cells.put("DEVICE", item.text(plugin ? "resource" : "device"));
    cells.put("HOLDS", plugin ? item.text("count") : Cells.granted(item));
    cells.put("TENANT", item.text("tenant"));
    cells.put("PODS", Cells.join(item.get("pods"), Json::text));
    cells.put("CLAIM", item.text("claim"));
    // The ledger may have first seen it long after Kubernetes granted it.
    Json granted = item.get("kubernetes", "happened");
    cells.put("SINCE", Cells.time(granted.isPresent() ? granted : item.get("from")));
    if (output.isWide()) {
      cells.put("RECORDED", Cells.time(item.get("from")));
      cells.put("DRIVER", item.text("driver"));
      cells.put("POOL", item.text("pool"));
      cells.put("STATE", item.text("state"));
      cells.put("SHARE", item.text("shareId"));
    }
    return cells;
  }

  private static String name(Json item) {
    return item.get("shareId").isPresent()
        ? item.text("shareId")
        : item.text("tenant") + "/" + Cells.join(item.get("pods"), Json::text);
  }
}
