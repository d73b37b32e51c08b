package dev.shareledger.ledger.format;

import static dev.shareledger.domain.quantity.Quantity.parse;
import static dev.shareledger.ledger.format.Samples.id;

import dev.shareledger.domain.claim.AllocatedConfig;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Earmark;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.BindingConditions;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.CounterSet;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.DriverConfig;
import dev.shareledger.domain.device.NodeResourceMapping;
import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.device.Toleration;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.ClaimApplied;
import dev.shareledger.domain.event.ClaimEarmarked;
import dev.shareledger.domain.event.ClaimQueued;
import dev.shareledger.domain.event.ClaimWithdrawn;
import dev.shareledger.domain.event.ClusterConfigured;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.inventory.ClaimTemplate;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.DeviceTaintRule;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.NodeChoice;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.NearMiss;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.RequestReport;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.refusal.Shortfall;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** The second run of the golden log: partitions, taints, the queue and an adopted claim. */
final class DraSamples {
  private static final String DRIVER = "gpu.example.com";
  private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");
  private static final DriverConfig CONFIG = new DriverConfig(DRIVER, "{\"sharing\":\"mps\"}");
  private static final Taint HOT = new Taint("example.com/hot", "90", Taint.NO_SCHEDULE, NOON);
  private static final BindingConditions BINDING =
      new BindingConditions(List.of("Attached"), List.of("AttachFailed"));
  private static final List<CounterSet> HALF =
      List.of(new CounterSet("card", Map.of("memory", parse("20Gi"))));
  private static final NodeSelector RACK =
      new NodeSelector(
          List.of(
              new NodeSelector.Requirement("rack", NodeSelector.Operator.IN, List.of("r1")),
              new NodeSelector.Requirement(
                  "spare", NodeSelector.Operator.DOES_NOT_EXIST, List.of())),
          List.of(
              new NodeSelector.Requirement(
                  NodeSelector.NAME_FIELD, NodeSelector.Operator.NOT_IN, List.of("node-b"))));

  private static final DeviceClass CLASS =
      new DeviceClass(
          "part",
          Map.of(),
          List.of(),
          null,
          List.of(CONFIG),
          NodeChoice.PACK,
          Map.of("memory", parse("512Mi")));
  private static final ResourceSlice.Pool POOL = new ResourceSlice.Pool("rack", 1, 2);
  private static final ResourceSlice COUNTERS =
      new ResourceSlice(
          "rack-counters",
          Map.of(),
          DRIVER,
          POOL,
          null,
          List.of(),
          null,
          true,
          List.of(new CounterSet("card", Map.of("memory", parse("40Gi")))));
  private static final ResourceSlice PARTS =
      new ResourceSlice(
          "rack-parts",
          Map.of(),
          DRIVER,
          POOL,
          null,
          List.of(
              half("half-0", Reach.of(RACK)),
              half("half-1", Reach.of("node-a")),
              half("half-2", Reach.ALL)),
          null,
          false,
          List.of());
  private static final DeviceTaintRule RULE =
      new DeviceTaintRule(
          "hot",
          Map.of(),
          new DeviceTaintRule.Selector(DRIVER, "rack", "half-0", "part", List.of("true")),
          HOT);

  private static final ClaimSpec SPEC =
      new ClaimSpec(
          List.of(
              new DeviceRequest(
                  "gpu/every", "part", List.of(), 1, Map.of(), true, false, List.of()),
              new DeviceRequest(
                  "gpu/one",
                  "part",
                  List.of(),
                  1,
                  Map.of(),
                  false,
                  false,
                  List.of(
                      new Toleration(HOT.key(), false, "90", Taint.NO_SCHEDULE, null),
                      new Toleration(null, true, null, Taint.NO_EXECUTE, 300L)))),
          List.of(),
          List.of(new ClaimSpec.Config(List.of("gpu"), CONFIG)));
  private static final ClaimTemplate TEMPLATE =
      new ClaimTemplate("ml", "half", Map.of(), Map.of("team", "ml"), SPEC);
  private static final ClaimDraft WAITING =
      new ClaimDraft("ml", "waiting", id(102), Map.of("team", "ml"), SPEC, "half");
  private static final ClaimDraft PENDING =
      new ClaimDraft("ml", "pending", id(103), Map.of(), SPEC);
  private static final ClaimDraft MONITOR =
      new ClaimDraft(
          "ops",
          "monitor",
          id(104),
          Map.of(),
          new ClaimSpec(
              List.of(
                  new DeviceRequest("gpu", "gone", List.of(), 1, Map.of(), false, true, List.of())),
              List.of()));

  private static final RequestReport REPORT =
      new RequestReport(
          "gpu/one",
          "part",
          1L,
          0,
          Map.of("counter", 2L, "taint", 1L),
          List.of(
              new NearMiss(
                  "node-a",
                  DRIVER,
                  "rack",
                  "half-1",
                  Rule.COUNTER,
                  null,
                  "card/memory",
                  parse("20Gi"),
                  parse("20Gi"),
                  parse("0"),
                  parse("20Gi"),
                  2,
                  List.of(5L, 6L)),
              new NearMiss(
                  null,
                  DRIVER,
                  "rack",
                  "half-0",
                  Rule.TAINT,
                  HOT.label(),
                  null,
                  null,
                  null,
                  null,
                  null,
                  0,
                  List.of())),
          new RequestReport.Largest(1, "node-a", Map.of("memory", parse("10Gi")), "node-a"));
  private static final Refusal NO_FIT =
      new Refusal(
          Reason.NO_FIT,
          "A counter is 20Gi short.",
          "gpu/one",
          Rule.COUNTER,
          null,
          1L,
          0L,
          REPORT.rejected(),
          new Shortfall(
              null,
              DRIVER,
              "rack",
              "half-2",
              "card/memory",
              null,
              parse("20Gi"),
              parse("0"),
              parse("20Gi")),
          List.of(REPORT),
          "waiting");

  private static final Map<String, Quantity> MEMORY = Map.of("memory", parse("19968Mi"));
  private static final List<Share> SHARES =
      List.of(
          new Share(
              id(204), "gpu/one", "part", DRIVER, "rack", "half-0", null, false, Map.of(), MEMORY,
              21, 19, false, HALF, BINDING));
  private static final List<Share> ADMIN =
      List.of(
          new Share(
              id(205),
              "gpu",
              "gone",
              DRIVER,
              "old",
              "gpu-0",
              null,
              false,
              Map.of(),
              Map.of(),
              Share.UNKNOWN_VERSION,
              Share.UNKNOWN_VERSION,
              true,
              List.of(),
              null));

  /** From position 17 on. */
  static final List<Event> EVENTS =
      List.of(
          new ClusterConfigured(Map.of("nodeChoice", "spread", "queueOvertakes", "2")),
          new ObjectApplied<>(
              id(5),
              new Node("node-a", Map.of("rack", "r1"), false, List.of(), Map.of(), Map.of())),
          new ObjectApplied<>(id(6), CLASS),
          new ObjectApplied<>(id(7), COUNTERS),
          new ObjectApplied<>(id(8), PARTS),
          new ObjectApplied<>(id(9), RULE),
          new ObjectApplied<>(id(10), TEMPLATE),
          new ClaimApplied(PENDING),
          new ShareAllocated(
              MONITOR,
              null,
              ADMIN,
              Charge.of(ADMIN),
              Charging.Basis.ADOPTED,
              Reach.ALL,
              List.of(),
              0,
              null),
          new ClaimQueued(WAITING, "node-a", -5, NOON, NO_FIT),
          new ClaimEarmarked(
              "ml",
              "waiting",
              id(102),
              new Earmark(
                  "node-a",
                  List.of(new Earmark.Part(DRIVER, "rack", "half-0", false, MEMORY)),
                  NOON,
                  1)),
          new ShareAllocated(
              WAITING,
              "node-a",
              SHARES,
              Charge.of(SHARES),
              Charging.Basis.DECIDED,
              Reach.of(RACK),
              List.of(
                  new AllocatedConfig(true, List.of("gpu/one"), CONFIG),
                  new AllocatedConfig(false, List.of(), CONFIG)),
              -5,
              26L),
          new ClaimWithdrawn("ml", "pending", id(103), ClaimWithdrawn.Cause.DELETED),
          new ObjectDeleted<>(id(10), TEMPLATE),
          new ObjectDeleted<>(id(9), RULE));

  private DraSamples() {}

  private static Device half(String name, Reach reach) {
    return new Device(
        name,
        Map.of("links", Attribute.listOf(Attribute.Type.INT, List.of("0", "1"))),
        Map.of("memory", new Capacity(parse("20Gi"), null)),
        false,
        List.of(new Taint("example.com/new", null, "None", null)),
        HALF,
        reach,
        reach.allNodes(),
        BINDING,
        Map.of("memory", new NodeResourceMapping("memory", parse("2"))));
  }
}
