package dev.shareledger.cli.claims;

import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.WaitOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Grows or shrinks a claim's shares in place. */
@Command(
    name = "resize",
    description = "Grow or shrink a claim's shares on their devices.",
    footer = {"", "Example:", "  shareledger resize train -n ml --set gpu:memory=20Gi --wait"})
public final class ResizeCommand extends ChangeVerb {
  @Mixin SizeOptions sizes = new SizeOptions();

  @Option(
      names = "--wait",
      order = 38,
      description = "Return once the driver has answered; with 3 if the old size stands.")
  boolean block;

  @Mixin WaitOptions patience = new WaitOptions();

  public ResizeCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    if (!sizes.areGiven()) {
      throw Failure.usage("resize needs --set, such as --set gpu:memory=20Gi");
    }
    patience.check(block, command);
    Response response =
        send(
            Request.post(route("resize"), sizes.body()),
            "`shareledger migrate-claim` takes the same --set, and looks for room on other devices too.");
    Json claim = response.body();
    if (response.status() != 202 || !block) {
      return show(
          claim, (response.status() == 202 ? "resizing" : "resized") + command.remark(response));
    }
    terminal.note(label() + " resizing; waiting for its driver");
    Json after =
        waits(patience)
            .until(
                claim,
                "its driver",
                now ->
                    Claims.sharesOf(now).stream()
                        .noneMatch(share -> share.get("resize").isPresent()));
    List<String> failures = new ArrayList<>();
    for (Json share : Claims.sharesOf(claim)) {
      if (share.get("resize").isPresent()) {
        shortfall(share, after).ifPresent(failures::add);
      }
    }
    if (!failures.isEmpty()) {
      throw new Failure(Exit.REFUSED, label() + ": the resize did not go through", failures);
    }
    return show(after, "resized");
  }

  /** What has become of a share instead, if it has not got the size that was asked for. */
  private static Optional<String> shortfall(Json asked, Json claim) {
    String title = "Share " + asked.text("id");
    Json share =
        Claims.sharesOf(claim).stream()
            .filter(each -> each.text("id").equals(asked.text("id")))
            .findAny()
            .orElse(null);
    if (share == null) {
      return Optional.of(title + " is no longer the claim's.");
    }
    return share.text("granted").equals(asked.text("resize", "granted"))
        ? Optional.empty()
        : Optional.of(
            (title + " has " + Cells.granted(share) + ". " + share.text("message")).strip());
  }
}
