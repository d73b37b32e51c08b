package dev.shareledger.cli.pods;

import dev.shareledger.cli.claims.Claims;
import dev.shareledger.cli.http.CommandOptions;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.http.WaitOptions;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** An operator's word on what the cluster's policy holds. */
@Command(
    name = "approve",
    description = "Approve a pod's resize or a rollout that someone else has asked for.",
    footer = {
      "",
      "With the version that `describe` showed, --if-match approves only what you have read.",
      "",
      "Example:",
      "  shareledger approve pod/web-1 -n shop --if-match 42"
    })
public final class ApproveCommand extends Verb {
  @Parameters(paramLabel = "KIND/NAME", description = "pod/NAME or rollout/NAME.")
  String word = "";

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NS",
      description = "Its namespace (default: default).")
  @Nullable String namespace;

  @Option(names = "--reject", order = 20, description = "End the pod's resize instead.")
  boolean reject;

  @Option(
      names = "--wait",
      order = 38,
      description = "Return once it is over; with 3 if it did not go through.")
  boolean block;

  @Mixin WaitOptions patience = new WaitOptions();
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommandOptions command = new CommandOptions();
  @Mixin ServerOptions server = new ServerOptions();

  public ApproveCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    patience.check(block, command);
    if (reject && block) {
      throw Failure.usage("--reject leaves nothing to --wait for");
    }
    String place = Claims.namespaceOr(namespace);
    Optional<String> pod = Pods.nameIn(word);
    if (pod.isPresent()) {
      PodResize resize = new PodResize(terminal, server, command, output, block ? patience : null);
      PodResize.Subject subject = new PodResize.Subject(place, pod.get(), null);
      return reject
          ? resize.end(subject, "reject", "resize rejected")
          : resize.start(subject, "approve");
    }
    if (Rollouts.nameIn(word).equals(word)) {
      throw Failure.usage("approve takes pod/NAME or rollout/NAME, not \"" + word + "\"");
    }
    if (reject) {
      throw Failure.usage("--reject is for a pod", "`shareledger rollout abort` ends a rollout.");
    }
    Rollouts rollouts = new Rollouts(terminal, server, place, output, block ? patience : null);
    return rollouts.send(
        command,
        Request.post(rollouts.route().then(Rollouts.nameIn(word), "approve"), ""),
        word,
        "Succeeded");
  }
}
