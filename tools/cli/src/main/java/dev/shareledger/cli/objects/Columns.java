package dev.shareledger.cli.objects;

import dev.shareledger.cli.claims.Claims;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.pods.Pods;
import dev.shareledger.cli.pods.ResizeStanding;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code get} shows of each kind. */
final class Columns {
  private record Column(String heading, Function<Json, String> cell) {}

  private final List<Column> columns = new ArrayList<>();
  private final boolean wide;

  Columns(Kind kind, boolean wide, boolean allNamespaces) {
    this.wide = wide;
    if (kind.isNamespaced() && allNamespaces) {
      add("NAMESPACE", kind == Kind.ROLLOUT ? at("namespace") : at("metadata", "namespace"));
    }
    if (kind == Kind.EVICTION) {
      add("NAMESPACE", at("namespace"));
    }
    add(
        kind == Kind.SHARE || kind == Kind.ASSIGNMENT
            ? "ID"
            : kind == Kind.EVICTION ? "CLAIM" : "NAME",
        kind::nameOf);
    switch (kind) {
      case CLUSTER -> cluster();
      case DEVICE_CLASS -> deviceClass();
      case RESOURCE_SLICE -> resourceSlice();
      case TAINT_RULE -> taintRule();
      case TEMPLATE -> add("REQUESTS", template -> requests(template.get("spec", "spec")));
      case CLAIM -> claim();
      case SHARE -> share();
      case NAMESPACE -> labels();
      case NODE -> node();
      case QUOTA -> add("USED/HARD", Columns::limits);
      case RUNTIME_CLASS -> runtimeClass();
      case PRIORITY_CLASS -> priorityClass();
      case LIMIT_RANGE ->
          add("TYPES", range -> Cells.join(range.get("spec", "limits"), at("type")));
      case POD_GROUP -> podGroup();
      case BUDGET ->
          plain("MIN-AVAILABLE=spec.minAvailable", "MAX-UNAVAILABLE=spec.maxUnavailable");
      case CSI_NODE ->
          add("DRIVERS", node -> Cells.join(node.get("spec", "drivers"), Columns::driver));
      case CSI_DRIVER -> plain("UPDATE-SECONDS=spec.nodeAllocatableUpdatePeriodSeconds");
      case STORAGE_CLASS -> plain("PROVISIONER=provisioner");
      case VOLUME ->
          plain(
              "DRIVER=spec.csi.driver", "HANDLE=spec.csi.volumeHandle", "CLAIM=spec.claimRef.name");
      case VOLUME_CLAIM -> plain("VOLUME=spec.volumeName", "STORAGECLASS=spec.storageClassName");
      case POD -> pod();
      case ROLLOUT -> rollout();
      case POOL -> pool();
      case EVICTION -> eviction();
      case ASSIGNMENT -> assignment();
    }
    if (kind.isManifest()) {
      addWide("VERSION", at("metadata", "resourceVersion"));
      addWide("UID", at("metadata", "uid"));
    }
  }

  List<String> headings() {
    return columns.stream().map(Column::heading).toList();
  }

  List<String> cells(Json object) {
    return columns.stream().map(column -> column.cell().apply(object)).toList();
  }

  /** Each is a heading, an equals sign, and a path with dots. */
  private void plain(String... headings) {
    Stream.of(headings)
        .map(each -> each.split("="))
        .forEach(each -> add(each[0], at(each[1].split("\\."))));
  }

  private static String driver(Json driver) {
    Json count = driver.get("allocatable", "count");
    return driver.text("name") + (count.isPresent() ? "=" + count.text() : "");
  }

  private void cluster() {
    add("POSITION", at("position"));
    add("ORIGIN", at("origin"));
  }

  private void labels() {
    add("LABELS", object -> Cells.pairs(object.get("metadata", "labels")));
  }

  private void node() {
    add("STATE", Columns::nodeState);
    add("SHARES", at("status", "ledger", "shares"));
    labels();
    addWide("LEASE", node -> seconds(node.get("status", "ledger", "leaseSeconds")));
    addWide("SINCE", node -> Cells.time(node.get("status", "ledger", "since")));
  }

  static String nodeState(Json node) {
    Json ledger = node.get("status", "ledger");
    return ledger.text("state")
        + (ledger.get("drained").isTrue() ? ",Drained" : "")
        + (node.get("spec", "unschedulable").isTrue() ? ",Cordoned" : "");
  }

  static String seconds(Json count) {
    return count.isPresent() ? count.text() + "s" : "";
  }

  private static String limits(Json quota) {
    StringJoiner limits = new StringJoiner(",");
    quota
        .get("spec", "hard")
        .fields()
        .forEach(
            (key, hard) -> {
              Json used = quota.get("status", "used", key);
              limits.add(key + "=" + (used.isPresent() ? used.text() : "-") + "/" + hard.text());
            });
    return limits.toString();
  }

  private void runtimeClass() {
    add("HANDLER", at("handler"));
    add("OVERHEAD", runtime -> Cells.pairs(runtime.get("overhead", "podFixed")));
  }

  private void priorityClass() {
    add("VALUE", at("value"));
    add("GLOBAL-DEFAULT", priority -> String.valueOf(priority.get("globalDefault").isTrue()));
  }

  private void podGroup() {
    add("MIN-COUNT", at("spec", "schedulingPolicy", "gang", "minCount"));
    add("CLAIMS", group -> Cells.join(group.get("spec", "resourceClaims"), at("name")));
  }

  private void pod() {
    add("STATE", Pods::stateOf);
    add("READY", pod -> String.valueOf(Pods.isReady(pod)));
    add("NODE", Pods::nodeOf);
    add("CHARGED", pod -> Cells.pairs(pod.get("status", "ledger", "charged")));
    add(
        "RESTARTS",
        pod ->
            String.valueOf(
                Pods.statusesOf(pod).stream()
                    .mapToLong(each -> each.get("restartCount").number())
                    .sum()));
    add("RESIZE", pod -> new ResizeStanding(pod).word());
    addWide("NOMINATED", at("status", "nominatedNodeName"));
    addWide("QOS", at("status", "qosClass"));
    addWide("PRIORITY", at("spec", "priority"));
    addWide("GENERATION", at("metadata", "generation"));
    addWide("OBSERVED", at("status", "observedGeneration"));
  }

  private void rollout() {
    add("STATE", at("state"));
    add("BATCH", at("batch"));
    add("PODS", rollout -> Cells.pairs(rollout.get("counts")));
    addWide("SELECTOR", rollout -> Cells.pairs(rollout.get("selector")));
    addWide("REQUESTER", at("requester"));
    addWide("VERSION", at("resourceVersion"));
  }

  private void pool() {
    add("DRIVER", at("driver"));
    add("NODE", at("nodeName"));
    add("DEVICES", at("totalDevices"));
    add("ALLOCATED", at("allocatedDevices"));
    add("UNAVAILABLE", at("unavailableDevices"));
    add("AVAILABLE", at("availableDevices"));
    addWide("GENERATION", at("generation"));
    addWide("SLICES", at("resourceSliceCount"));
    add("ERROR", at("validationError"));
  }

  private void eviction() {
    add("NODE", at("node"));
    add("TAINT", at("taint"));
    add("RULE", at("rule"));
    add("AT", eviction -> Cells.time(eviction.get("at")));
    add("PREVIEW", at("preview"));
    addWide("SHARE", at("shareId"));
  }

  private void assignment() {
    add("TENANT", at("namespace"));
    add("CLAIM", at("claim"));
    add("DEVICE", at("device"));
    add("LIMITS", share -> Cells.pairs(share.get("limits")));
    add("STATE", at("state"));
    add("ACTION", at("action"));
    add("GENERATION", at("generation"));
    addWide("PREVIOUS", share -> Cells.pairs(share.get("previousLimits")));
    addWide("DRIVER", at("driver"));
    addWide("POOL", at("pool"));
    addWide("ENFORCEMENT", at("enforcement"));
  }

  private void deviceClass() {
    add(
        "SELECTORS",
        object ->
            object.get("spec", "selectors").items().stream()
                .map(selector -> selector.text("cel", "expression").strip().replaceAll("\\s+", " "))
                .collect(Collectors.joining("; ")));
  }

  private void resourceSlice() {
    add("NODE", slice -> reach(slice.get("spec")));
    add("DRIVER", at("spec", "driver"));
    add("POOL", at("spec", "pool", "name"));
    add("DEVICES", slice -> String.valueOf(slice.get("spec", "devices").items().size()));
    addWide("GENERATION", at("spec", "pool", "generation"));
  }

  /** In brackets, which no node's name can have. */
  private static String reach(Json spec) {
    if (spec.get("nodeName").isPresent()) {
      return spec.text("nodeName");
    }
    return spec.get("allNodes").isTrue()
        ? "<all>"
        : spec.get("nodeSelector").isPresent() ? "<selector>" : "<per-device>";
  }

  private void taintRule() {
    add(
        "SELECTS",
        rule -> {
          Json selector = rule.get("spec", "deviceSelector");
          return !selector.isPresent()
              ? "<none>"
              : selector.fields().isEmpty() ? "<all>" : Cells.pairs(selector);
        });
    add(
        "TAINT",
        rule -> {
          Json taint = rule.get("spec", "taint");
          return taint.text("key")
              + (taint.text("value").isEmpty() ? "" : "=" + taint.text("value"))
              + ":"
              + taint.text("effect");
        });
  }

  private static String requests(Json spec) {
    return Cells.join(spec.get("devices", "requests"), at("name"));
  }

  private void claim() {
    add("STATE", Claims::stateOf);
    add("READY", at("status", "ledger", "ready"));
    add("NODE", at("status", "ledger", "node"));
    add("DEVICES", ofShares(at("device")));
    add("GRANTED", ofShares(Cells::granted));
    add(
        "SHARE-STATES",
        ofShares(
            share ->
                share.get("resize").isPresent()
                    ? share.text("state") + "+Resizing"
                    : share.text("state")));
    addWide("SHARES", ofShares(at("id")));
    addWide("CAUSE", at("status", "ledger", "cause"));
    addWide("PRIORITY", at("status", "ledger", "priority"));
    addWide("EXPIRES", claim -> Cells.time(claim.get("status", "ledger", "expiresAt")));
  }

  private void share() {
    add("TENANT", at("tenant"));
    add("CLAIM", at("claim"));
    add("NODE", at("node"));
    add("DEVICE", at("device"));
    add("GRANTED", Cells::granted);
    add("STATE", at("state"));
    addWide("FROM", share -> Cells.time(share.get("from")));
    addWide("TO", share -> Cells.time(share.get("to")));
    addWide("REQUESTED", share -> Cells.pairs(share.get("requested")));
    addWide("DRIVER", at("driver"));
    addWide("POOL", at("pool"));
    addWide("POLICY", at("policyVersion"));
    addWide("ENFORCEMENT", at("enforcement"));
    addWide("FLAGS", share -> Cells.join(share.get("flags"), Json::text));
    addWide("BASIS", at("basis"));
    addWide("ACTOR", at("actor"));
  }

  private static Function<Json, String> ofShares(Function<Json, String> cell) {
    return claim -> Claims.sharesOf(claim).stream().map(cell).collect(Collectors.joining(","));
  }

  private static Function<Json, String> at(String... path) {
    return object -> object.text(path);
  }

  private void add(String heading, Function<Json, String> cell) {
    columns.add(new Column(heading, cell));
  }

  private void addWide(String heading, Function<Json, String> cell) {
    if (wide) {
      add(heading, cell);
    }
  }
}
