package dev.shareledger.cli.claims;

import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.WaitOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Starts or aborts a claim's move to other devices. */
@Command(
    name = "migrate-claim",
    description =
        "Allocate a claim anew, and release its old shares once the new ones are enforced.",
    footer = {
      "",
      "No data and no process is moved.",
      "",
      "Examples:",
      "  shareledger migrate-claim train -n ml --set gpu:memory=60Gi --wait",
      "  shareledger migrate-claim train -n ml --abort"
    })
public final class MigrateClaimCommand extends ChangeVerb {
  @Mixin SizeOptions sizes = new SizeOptions();

  @Option(names = "--node", paramLabel = "NAME", order = 30, description = "To this node only.")
  @Nullable String node;

  @Option(names = "--abort", order = 31, description = "Let the new shares go instead.")
  boolean abort;

  @Option(
      names = "--wait",
      order = 38,
      description = "Return once it is over; with 3 if the claim has not moved.")
  boolean block;

  @Mixin WaitOptions patience = new WaitOptions();

  public MigrateClaimCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    if (abort && (block || node != null || sizes.areGiven())) {
      throw Failure.usage("--abort takes no --set, --node or --wait");
    }
    patience.check(block, command);
    Response response =
        send(
            abort
                ? Request.delete(route("migration"))
                : Request.post(route("migration").with("node", node), sizes.body()));
    Json claim = response.body();
    if (response.status() != 202 || !block) {
      String result =
          abort
              ? "is not migrating, and stays"
              : response.status() == 202 ? "migrating, and still" : "migrated, and now";
      return show(claim, result + " allocated" + Claims.where(claim) + command.remark(response));
    }
    terminal.note(label() + " migrating; waiting for its driver");
    String wanted = ids(claim.get("status", "ledger", "migration"));
    Json after =
        waits(patience)
            .until(
                claim,
                "its driver",
                now -> !ids(now.get("status", "ledger", "migration")).equals(wanted));
    if (!ids(after.get("status", "ledger")).equals(wanted)) {
      throw Failure.refused(
          label() + ": the migration failed, timed out or was aborted",
          "`shareledger describe claim` shows its events.");
    }
    return show(after, "migrated, and now allocated" + Claims.where(after));
  }

  private static String ids(Json placement) {
    return Cells.join(placement.get("shares"), share -> share.text("id"));
  }
}
