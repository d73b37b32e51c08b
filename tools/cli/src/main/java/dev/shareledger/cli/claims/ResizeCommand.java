package dev.shareledger.cli.claims;

import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.WaitOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.pods.PodResize;
import dev.shareledger.cli.pods.Pods;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Grows or shrinks a claim's shares, or a pod, in place. */
@Command(
    name = "resize",
    description = "Grow or shrink a claim's shares, or a pod's CPU and memory, in place.",
    footer = {
      "",
      "Without a container, --set changes the pod-level resources.",
      "",
      "Examples:",
      "  shareledger resize train -n ml --set gpu:memory=20Gi --wait",
      "  shareledger resize pod/web --set app:requests.cpu=2 --set app:limits.cpu=2 --dry-run",
      "  shareledger resize pod/web --set limits.memory=4Gi",
      "  shareledger resize pod/web --rollback"
    })
public final class ResizeCommand extends ChangeVerb {
  @Mixin SizeOptions sizes = new SizeOptions();

  @Option(
      names = "--wait",
      order = 38,
      description = "Return once the driver or node has answered; with 3 if it did not go through.")
  boolean block;

  @Option(
      names = "--rollback",
      order = 21,
      description = "Give a pod its values from before its last resize.")
  boolean rollback;

  @Option(
      names = "--clear",
      order = 22,
      description = "As an operator, accept a pod as its failed resize has left it.")
  boolean clear;

  @Mixin WaitOptions patience = new WaitOptions();

  public ResizeCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    Optional<String> pod = Pods.nameIn(name);
    return pod.isPresent() ? resizePod(pod.get()) : resizeClaim();
  }

  private int resizePod(String pod) {
    if (Stream.of(sizes.areGiven(), rollback, clear).filter(given -> given).count() != 1) {
      throw Failure.usage("the resize of a pod needs one of --set, --rollback and --clear");
    }
    if (clear && block) {
      throw Failure.usage("--clear leaves nothing to --wait for");
    }
    patience.check(block, command);
    PodResize resize = new PodResize(terminal, server, command, output, block ? patience : null);
    PodResize.Subject subject = new PodResize.Subject(Claims.namespaceOr(namespace), pod, uid);
    if (clear) {
      return resize.end(subject, "clear", "cleared");
    }
    return rollback ? resize.start(subject, "rollback") : resize.set(subject, sizes.sizes);
  }

  private int resizeClaim() {
    if (rollback || clear) {
      throw Failure.usage("--rollback and --clear are for pod/NAME, not \"" + name + "\"");
    }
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
