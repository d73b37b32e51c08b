package dev.shareledger.cli.objects;

import dev.shareledger.cli.audit.EventLine;
import dev.shareledger.cli.claims.Claims;
import dev.shareledger.cli.claims.Explanation;
import dev.shareledger.cli.claims.ShareTable;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.json.YamlText;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.pods.Nominations;
import dev.shareledger.cli.pods.PodTable;
import dev.shareledger.cli.pods.Pods;
import dev.shareledger.cli.pods.ResizeStanding;
import dev.shareledger.cli.pods.Rollouts;
import dev.shareledger.cli.shell.Terminal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The layout of {@code describe}. */
final class Description {
  private static final String INDENT = "  ";
  private static final Set<String> IN_HEADER = Set.of("apiVersion", "kind", "metadata");

  private final Terminal terminal;

  Description(Terminal terminal) {
    this.terminal = terminal;
  }

  void cluster(Json cluster) {
    new Table()
        .field("Name", cluster.text("name"))
        .field("Mode", cluster.text("mode"))
        .field("Origin", cluster.text("origin"))
        .field("Version", cluster.text("resourceVersion"))
        .field("Created", Cells.time(cluster.get("createdAt")))
        .print(terminal, "");
    terminal.print("Settings:");
    ConfigureCommand.table(cluster).print(terminal, INDENT);
  }

  void object(Json object) {
    Table header = header(object);
    Map<String, Json> sections = new LinkedHashMap<>();
    object
        .fields()
        .forEach(
            (name, value) -> {
              if (!IN_HEADER.contains(name) && !name.isEmpty()) {
                String title = Character.toUpperCase(name.charAt(0)) + name.substring(1);
                if (value.isObject() || value.isArray()) {
                  sections.put(title, value);
                } else {
                  header.field(title, value.text());
                }
              }
            });
    header.print(terminal, "");
    sections.forEach(this::section);
  }

  void node(Json node) {
    Json ledger = node.get("status", "ledger");
    header(node)
        .field("State", Columns.nodeState(node))
        .field("Since", Cells.time(ledger.get("since")))
        .field("Lease", Columns.seconds(ledger.get("leaseSeconds")))
        .field("Shares", ledger.text("shares"))
        .field("Clean after", ledger.text("cleanAfter"))
        .print(terminal, "");
    section("Spec", node.get("spec"));
    Map<String, Json> status = node.get("status").fields();
    status.remove("ledger");
    section("Status", Json.of(status));
  }

  void quota(Json quota) {
    header(quota).print(terminal, "");
    Table table = new Table().row("KEY", "USED", "HARD");
    quota
        .get("spec", "hard")
        .fields()
        .forEach((key, hard) -> table.row(key, quota.text("status", "used", key), hard.text()));
    terminal.print("Limits:");
    table.print(terminal, INDENT);
    section("Scopes", quota.get("spec", "scopes"));
    section("Scope selector", quota.get("spec", "scopeSelector"));
  }

  void claim(Json claim) {
    Json ledger = claim.get("status", "ledger");
    header(claim)
        .field(
            "State",
            Claims.stateOf(claim)
                + (ledger.get("basis").isPresent() ? " (" + ledger.text("basis") + ")" : ""))
        .field("Ready", ledger.text("ready"))
        .field("Ended", Cells.time(ledger.get("endedAt")))
        .field("Cause", ledger.text("cause"))
        .field("Detail", ledger.text("detail"))
        .field("Node", ledger.text("node"))
        .field("Pinned to", ledger.text("pinnedNode"))
        .field("Priority", ledger.text("priority"))
        .field("Claims ahead", ledger.text("ahead"))
        .field("Waiting since", Cells.time(ledger.get("since")))
        .field("Requeues", ledger.text("requeues"))
        .field("Time to live", Columns.seconds(ledger.get("ttlSeconds")))
        .field("Expires", Cells.time(ledger.get("expiresAt")))
        .field("Eviction", eviction(ledger.get("eviction")))
        .print(terminal, "");
    section("Spec", claim.get("spec"));
    if (Claims.stateOf(claim).equals(Claims.ALLOCATED) || !Claims.sharesOf(claim).isEmpty()) {
      terminal.print("Shares:");
      ShareTable.print(terminal, claim, true);
      section("Device status", claim.get("status", "devices"));
      section("Config", claim.get("status", "allocation", "devices", "config"));
    } else if (ledger.get("since").isPresent()) {
      terminal.print("Why it waits:");
      new Explanation(terminal, INDENT).printWait(claim);
    }
  }

  void pod(Json pod) {
    Json ledger = pod.get("status", "ledger");
    ResizeStanding resize = new ResizeStanding(pod);
    header(pod)
        .field("State", Pods.stateOf(pod))
        .field("Cause", ledger.text("cause"))
        .field("Detail", ledger.text("detail"))
        .field("Node", Pods.nodeOf(pod))
        .field("QoS", pod.text("status", "qosClass"))
        .field("Charged", Cells.pairs(ledger.get("charged")))
        .field("Generation", pod.text("metadata", "generation"))
        .field("Observed", pod.text("status", "observedGeneration"))
        .field("Resize", resize.word())
        .print(terminal, "");
    resize.details().forEach(line -> terminal.print(INDENT + line));
    Nominations.linesOf(pod).forEach(terminal::print);
    terminal.print("Sizes (request/limit):");
    PodTable.sizes(pod).print(terminal, INDENT);
    terminal.print("Containers:");
    PodTable.vitals(pod).print(terminal, INDENT);
    Table conditions = new Table().row("TYPE", "STATUS", "REASON");
    pod.get("status", "conditions")
        .items()
        .forEach(
            each -> conditions.row(each.text("type"), each.text("status"), each.text("reason")));
    terminal.print("Conditions:");
    conditions.print(terminal, INDENT);
    section("Spec", pod.get("spec"));
    section("Claims from templates", pod.get("status", "resourceClaimStatuses"));
    section(
        "Devices",
        Json.of(
            Pods.statusesOf(pod).stream()
                .flatMap(each -> each.get("allocatedResourcesStatus").items().stream())
                .toList()));
    if (ledger.get("refusal").isPresent()) {
      terminal.print("Why it waits:");
      new Explanation(terminal, INDENT).printWait(pod);
    }
  }

  void rollout(Json rollout) {
    new Table()
        .field("Name", rollout.text("name"))
        .field("Namespace", rollout.text("namespace"))
        .field("Version", rollout.text("resourceVersion"))
        .field("Created", Cells.time(rollout.get("createdAt")))
        .field("Requester", rollout.text("requester"))
        .field("State", rollout.text("state"))
        .field("Message", rollout.text("message"))
        .field("Goes on at", Cells.time(rollout.get("wakeAt")))
        .field("Selector", Cells.pairs(rollout.get("selector")))
        .field("Node selector", Cells.pairs(rollout.get("nodeSelector")))
        .field("Target", PodTable.summary(rollout))
        .field("Canary", rollout.text("canary"))
        .field("Batch size", rollout.text("batchSize"))
        .field("At once", rollout.text("maxConcurrent"))
        .field("Pod timeout", Columns.seconds(rollout.get("timeoutSeconds")))
        .field("Settle", Columns.seconds(rollout.get("settleSeconds")))
        .print(terminal, "");
    terminal.print("Pods:");
    Rollouts.members(rollout).print(terminal, INDENT);
  }

  private static String eviction(Json eviction) {
    return eviction.isPresent()
        ? "at "
            + Cells.time(eviction.get("at"))
            + ", by the taint "
            + eviction.text("taint")
            + (eviction.get("rule").isPresent() ? " of rule " + eviction.text("rule") : "")
        : "";
  }

  void share(Json share) {
    new Table()
        .field("ID", share.text("id"))
        .field("State", share.text("state"))
        .field("Basis", share.text("basis"))
        .field("Tenant", share.text("tenant"))
        .field("Claim", share.text("claim"))
        .field("Claim UID", share.text("claimUid"))
        .field("Request", share.text("request"))
        .field("Class", share.text("deviceClass"))
        .field("Node", share.text("node"))
        .field("Driver", share.text("driver"))
        .field("Pool", share.text("pool"))
        .field("Device", share.text("device"))
        .field("Device UUID", share.text("deviceUuid"))
        .field("Requested", Cells.pairs(share.get("requested")))
        .field("Granted", Cells.granted(share))
        .field("Resize", Cells.pairs(share.get("resize", "granted")))
        .field("Limits set", Cells.pairs(share.get("limits")))
        .field("Enforcement", share.text("enforcement"))
        .field("Health", (share.text("health") + " " + share.text("healthMessage")).strip())
        .field("Flags", Cells.join(share.get("flags"), Json::text))
        .field("Message", share.text("message"))
        .field("Counters", Cells.pairs(share.get("counters")))
        .field("Policy", share.text("policyVersion"))
        .field("Actor", share.text("actor"))
        .field("On behalf of", share.text("onBehalfOf"))
        .field("Reason", share.text("reason"))
        .field("From", Cells.time(share.get("from")))
        .field("To", Cells.time(share.get("to")))
        .print(terminal, "");
    section("Ending", share.get("ending"));
    section("Release", share.get("release"));
    events(share.get("events").items());
  }

  void events(List<Json> events) {
    terminal.print(events.isEmpty() ? "Events: none" : "Events:");
    events.forEach(event -> terminal.print(INDENT + EventLine.of(event, false)));
  }

  private static Table header(Json object) {
    Json metadata = object.get("metadata");
    return new Table()
        .field("Name", metadata.text("name"))
        .field("Namespace", metadata.text("namespace"))
        .field("Kind", object.text("kind"))
        .field("Labels", Cells.pairs(metadata.get("labels")))
        .field("Annotations", Cells.pairs(metadata.get("annotations")))
        .field("UID", metadata.text("uid"))
        .field("Version", metadata.text("resourceVersion"))
        .field("Created", Cells.time(metadata.get("creationTimestamp")));
  }

  private void section(String title, Json value) {
    if (!value.fields().isEmpty() || !value.items().isEmpty()) {
      terminal.print(title + ":");
      YamlText.write(value, INDENT, terminal::print);
    }
  }
}
