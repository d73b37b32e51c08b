package dev.shareledger.cli.volumes;

import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.domain.volume.Attachment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The final check before a volume is attached, or the word on how that went. */
@Command(
    name = "attach",
    description = "Take a slot of a node for a volume, or say how attaching it went.",
    footer = {
      "",
      "Examples:",
      "  shareledger attach data-1 --node node-d --driver disk.example.com",
      "  shareledger attach data-1 --node node-d --driver disk.example.com --failed capacity"
    })
public final class AttachCommand extends SlotVerb {
  @Option(names = "--confirm", order = 20, description = "It has been attached.")
  boolean confirm;

  @Option(
      names = "--failed",
      paramLabel = "CLASS",
      order = 21,
      description = "It failed, for one of: ${COMPLETION-CANDIDATES}.")
  Attachment.@Nullable Failure failure;

  public AttachCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  Request requestFor(Route route) {
    if (confirm && failure != null) {
      throw Failure.usage("give --confirm or --failed, not both");
    }
    return !confirm && failure == null
        ? Request.put(route, Json.object())
        : Request.post(
            route.then("status"),
            Json.object(
                "state",
                confirm ? "Attached" : "Failed",
                "failure",
                Objects.toString(failure, null)));
  }
}
