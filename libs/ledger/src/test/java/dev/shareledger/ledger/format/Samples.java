package dev.shareledger.ledger.format;

import static dev.shareledger.domain.quantity.Quantity.parse;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.RequestPolicy;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.ClaimRefused;
import dev.shareledger.domain.event.ClusterCreated;
import dev.shareledger.domain.event.DeletionRefused;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.GrantsFrozen;
import dev.shareledger.domain.event.GrantsThawed;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.event.OperatorActed;
import dev.shareledger.domain.event.OriginChanged;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Namespace;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.refusal.Shortfall;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.Constraint;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.domain.value.KubeTimes;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.tree.Hash;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The events of {@code golden/log.jsonl}, line for line, as today's records hold them. */
final class Samples {
  static final String ORIGIN = "ledger.example.com/prod/5f3a9c1e";

  private static final String DRIVER = "gpu.example.com";
  private static final Map<String, String> LABELS = Map.of("team", "ml", "example.com/tier", "1");
  private static final Namespace TENANT = new Namespace("research", LABELS);
  private static final Node NODE =
      new Node(
          "node-a",
          LABELS,
          false,
          List.of(
              new Node.Taint("gpu", "true", "NoSchedule"),
              new Node.Taint("new", null, "NoExecute")),
          Map.of("cpu", parse("64"), "memory", parse("512Gi")),
          Map.of("cpu", parse("63500m")));
  private static final DeviceClass CLASS =
      new DeviceClass(
          "gpu", Map.of(), List.of("device.driver == \"" + DRIVER + "\""), "example.com/gpu");
  private static final Device SHARED =
      new Device(
          "gpu-0",
          Map.of(
              "uuid",
              new Attribute(Attribute.Type.STRING, "GPU-18db0e85"),
              "numa",
              new Attribute(Attribute.Type.INT, "0"),
              "ecc",
              new Attribute(Attribute.Type.BOOL, "true"),
              "driverVersion",
              new Attribute(Attribute.Type.VERSION, "1.2.3")),
          Map.of(
              "memory",
              new Capacity(
                  parse("80Gi"),
                  new RequestPolicy(
                      parse("10Gi"),
                      List.of(),
                      new RequestPolicy.Range(parse("5Gi"), parse("80Gi"), parse("5Gi")))),
              "compute",
              new Capacity(
                  parse("100"),
                  new RequestPolicy(parse("25"), List.of(parse("25"), parse("100")), null))),
          true);
  private static final ResourceSlice SLICE =
      new ResourceSlice(
          "node-a-gpus",
          Map.of(),
          DRIVER,
          new ResourceSlice.Pool("node-a", 3, 1),
          "node-a",
          List.of(
              SHARED,
              new Device(
                  "gpu-1", Map.of(), Map.of("memory", new Capacity(parse("40Gi"), null)), false),
              new Device("gpu-2", Map.of(), Map.of(), true)));
  private static final ClaimDraft TRAINING =
      new ClaimDraft(
          "research",
          "training",
          id(101),
          LABELS,
          new ClaimSpec(
              List.of(
                  new DeviceRequest(
                      "part",
                      "gpu",
                      List.of("device.allowMultipleAllocations"),
                      1,
                      Map.of("memory", parse("7Gi"))),
                  new DeviceRequest("rest", "gpu", List.of(), 2, Map.of())),
              List.of(
                  new Constraint(Constraint.Type.MATCH, DRIVER + "/numa", List.of()),
                  new Constraint(Constraint.Type.DISTINCT, DRIVER + "/uuid", List.of("part")))));
  private static final List<Share> SHARES =
      List.of(
          new Share(
              id(201),
              "part",
              "gpu",
              DRIVER,
              "node-a",
              "gpu-0",
              "GPU-18db0e85",
              true,
              Map.of("memory", parse("7Gi")),
              Map.of("memory", parse("10Gi"), "compute", parse("25")),
              4,
              3),
          new Share(
              id(202),
              "rest",
              "gpu",
              DRIVER,
              "node-a",
              "gpu-1",
              null,
              false,
              Map.of(),
              Map.of("memory", parse("40Gi")),
              4,
              3),
          new Share(
              id(203), "rest", "gpu", DRIVER, "node-a", "gpu-2", null, true, Map.of(), Map.of(), 4,
              3));
  private static final ShareAllocated ALLOCATED =
      new ShareAllocated(TRAINING, "node-a", SHARES, Charge.of(SHARES), Charging.Basis.DECIDED);
  private static final ClaimDraft LARGE =
      new ClaimDraft(
          "research",
          "large",
          null,
          Map.of(),
          new ClaimSpec(
              List.of(
                  new DeviceRequest("gpu", "gpu", List.of(), 1, Map.of("memory", parse("72Gi")))),
              List.of()));
  private static final Refusal NO_FIT =
      new Refusal(
          Reason.NO_FIT,
          "Request \"gpu\" is 5Gi short.",
          "gpu",
          Rule.CAPACITY,
          "node-a",
          1L,
          0L,
          Map.of("capacity", 1L, "held", 1L, "unknownCapacity", 1L),
          new Shortfall(
              "node-a",
              DRIVER,
              "node-a",
              "gpu-0",
              "memory",
              parse("72Gi"),
              parse("75Gi"),
              parse("70Gi"),
              parse("5Gi")));

  private static final List<Event> FIRST =
      List.of(
          new ClusterCreated("authority", Map.of()),
          new ObjectApplied<>(id(1), TENANT),
          new ObjectApplied<>(id(2), NODE),
          new ObjectApplied<>(id(3), CLASS),
          new ObjectApplied<>(id(4), SLICE),
          ALLOCATED,
          new ClaimRefused(LARGE, "node-a", NO_FIT),
          new DeletionRefused(
              Kind.NAMESPACE,
              "research",
              Refusal.of(Reason.NAMESPACE_IN_USE, "It still holds claims.")),
          ShareReleased.of(ALLOCATED.toClaim(stamp(5))),
          new ObjectDeleted<>(id(4), SLICE),
          new ObjectDeleted<>(id(3), CLASS),
          new ObjectDeleted<>(id(2), NODE),
          new ObjectDeleted<>(id(1), TENANT),
          new GrantsFrozen("research"),
          new GrantsThawed("research"),
          new OperatorActed(
              "Rebuild", "shareledger_projection", stamp(14).time(), Map.of("projection", "audit")),
          new OriginChanged(
              OriginChanged.Cause.LOSS_ACCEPTED,
              ORIGIN,
              20L,
              ORIGIN + "\n20\n" + Hash.of() + "\n\n\u2014 " + ORIGIN + " AAAAAAAA\n"));

  static final List<Event> EVENTS =
      Stream.of(
              FIRST,
              DraSamples.EVENTS,
              LifeSamples.EVENTS,
              PodSamples.EVENTS,
              HintSamples.EVENTS,
              MirrorSamples.EVENTS)
          .flatMap(List::stream)
          .toList();

  private Samples() {}

  /** Events 1 to 4 are one command. The allocation has every optional attribute. */
  static Envelope envelope(int position, Hash previous) {
    boolean inBatch = position >= 1 && position < 4;
    boolean full = position == 5;
    return new Envelope(
        id(1000 + position),
        position < 16 ? ORIGIN : "ledger.example.com/prod/77d0b2a4",
        "prod",
        stamp(position),
        full
            ? new Attribution("portal", "zoë", "Fine-tuning \"v2\" 🚀", "OPS/12")
            : new Attribution("admin", null, null, null),
        id(2000 + (inBatch ? 4 : position)),
        previous,
        inBatch
            ? null
            : new CommandEnd(full ? Hash.of(new byte[] {1}) : null, Hash.of(new byte[] {2})),
        position == MirrorSamples.WITH_TIMES ? MirrorSamples.TIMES : KubeTimes.NONE);
  }

  static Stamp stamp(int position) {
    return new Stamp(
        position, Instant.parse("2026-03-01T09:00:00Z").plusNanos(position * 1_250_500_000L));
  }

  static String id(int number) {
    return "00000000-0000-4000-8000-%012x".formatted(number);
  }

  static List<String> lines() {
    return new String(resource("log.jsonl"), UTF_8).lines().toList();
  }

  static byte[] resource(String name) {
    try (InputStream in = Samples.class.getResourceAsStream("/golden/" + name)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The first line of a type, such as {@code share.allocated.v1}. */
  static String line(String type) {
    return lines().stream()
        .filter(line -> typeOf(line).equals(EventTypes.PREFIX + type))
        .findFirst()
        .orElseThrow();
  }

  static String typeOf(String line) {
    return tree(line).get("type").asString();
  }

  static ObjectNode tree(String line) {
    return (ObjectNode) JsonMapper.shared().readTree(line);
  }

  static RecordedEvent read(String line) {
    return EventReader.CURRENT.read(line.getBytes(UTF_8));
  }

  static String write(Envelope envelope, Event event) {
    return new String(EventWriter.write(envelope, EventData.of(event)), UTF_8);
  }

  /** Every type that a log may hold, superseded versions included. */
  static Set<String> everyType() {
    Set<String> types = new TreeSet<>(EventTypes.current());
    Upcaster.CHAIN.forEach(upcaster -> types.add(upcaster.from()));
    return types;
  }
}
