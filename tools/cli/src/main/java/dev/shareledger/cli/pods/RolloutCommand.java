package dev.shareledger.cli.pods;

import dev.shareledger.cli.claims.Claims;
import dev.shareledger.cli.http.CommandOptions;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.http.WaitOptions;
import dev.shareledger.cli.manifests.FileOptions;
import dev.shareledger.cli.manifests.Manifest;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Starts, shows and steers the resizing of many pods. */
@Command(
    name = "rollout",
    description = "Resize many pods in turn, and undo it if one fails.",
    footer = {
      "",
      "Examples:",
      "  shareledger rollout start -f examples/pods/rollout.yaml -n shop --wait",
      "  shareledger rollout start more-cpu -l app=batch --set app:requests.cpu=2 --canary 2",
      "  shareledger rollout abort more-cpu"
    })
public final class RolloutCommand extends Verb {

  /** What is done. */
  enum Action {
    START,
    STATUS,
    PAUSE,
    RESUME,
    ABORT;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Parameters(index = "0", paramLabel = "ACTION", description = "One of: ${COMPLETION-CANDIDATES}.")
  Action action = Action.STATUS;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "NAME",
      description = "The rollout, without -f.")
  @Nullable String word;

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NS",
      description = "Its namespace (default: default).")
  @Nullable String namespace;

  @Mixin FileOptions files = new FileOptions();
  @Mixin RolloutFlags flags = new RolloutFlags();

  @Option(
      names = "--no-rollback",
      order = 30,
      description = "With abort: leave the pods as they are.")
  boolean leave;

  @Option(
      names = "--wait",
      order = 38,
      description = "Return once it is over; with 3 if it ended otherwise than asked.")
  boolean block;

  @Mixin WaitOptions patience = new WaitOptions();
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommandOptions command = new CommandOptions();
  @Mixin ServerOptions server = new ServerOptions();

  public RolloutCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    check();
    Rollouts rollouts =
        new Rollouts(
            terminal, server, Claims.namespaceOr(namespace), output, block ? patience : null);
    if (word == null) {
      Manifest file = onlyManifest();
      return rollouts.send(
          command, Request.post(rollouts.route(), file.text()), file.origin(), "Succeeded");
    }
    String name = Rollouts.nameIn(word);
    if (action == Action.STATUS) {
      return rollouts.status(name);
    }
    Request request =
        action == Action.START
            ? Request.post(rollouts.route(), flags.body(name))
            : Request.post(
                rollouts
                    .route()
                    .then(name, action.toString())
                    .with("rollback", leave ? false : null),
                "");
    return rollouts.send(
        command,
        request,
        "rollout/" + name,
        action != Action.ABORT ? "Succeeded" : leave ? "Aborted" : "RolledBack");
  }

  private void check() {
    patience.check(block, command);
    if (action != Action.START && (files.isGiven() || flags.areGiven())) {
      throw Failure.usage("-f and the flags that describe a rollout are for start, not " + action);
    }
    if (files.isGiven() ? word != null || flags.areGiven() : word == null) {
      throw Failure.usage(
          "rollout "
              + action
              + " needs "
              + (action == Action.START
                  ? "either -f, or a name with --selector and --set"
                  : "a name"));
    }
    if (leave && action != Action.ABORT) {
      throw Failure.usage("--no-rollback is for abort, not " + action);
    }
    if (block && action == Action.PAUSE) {
      throw Failure.usage("a paused rollout leaves nothing to --wait for");
    }
  }

  private Manifest onlyManifest() {
    List<Manifest> all = files.read(terminal, namespace);
    if (all.size() > 1) {
      throw Failure.error(
          all.get(1).origin() + ": rollout start takes one rollout, and this is a second object");
    }
    return all.get(0);
  }
}
