package dev.shareledger.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.shareledger.cli.shell.Progress;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.cluster.Decider;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Manifest;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.RequestPolicy;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.format.Attribution;
import dev.shareledger.ledger.format.CommandEnd;
import dev.shareledger.ledger.format.Envelope;
import dev.shareledger.ledger.format.EventData;
import dev.shareledger.ledger.format.EventWriter;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.proof.SigningKey;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.ledger.tree.TreeHead;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * A seeded history that the real deciders make in this process, as a signed export. It remembers
 * who held what, to check answers against.
 */
final class MadeLedger {
  static final int NODES = 100;
  static final int TENANTS = 50;
  static final int LIVE_CLAIMS = 2_500;
  private static final Duration PACE = Duration.ofSeconds(5);
  private static final List<String> SIZES = List.of("5Gi", "10Gi", "10Gi", "20Gi", "40Gi");
  private static final int ONE_REFUSAL_IN = 50;

  /** A share, held from one position up to another. */
  static final class Held {
    final String id;
    final String device;
    final long from;
    long to = Long.MAX_VALUE;

    Held(Share share, long from) {
      this.id = share.id();
      this.device = requireNonNull(share.deviceUuid());
      this.from = from;
    }
  }

  private record Live(String tenant, String name, Held held) {}

  final String name = "bench-" + UUID.randomUUID().toString().substring(0, 8);
  final List<Held> shares = new ArrayList<>();
  final Map<String, List<Held>> byDevice = new HashMap<>();
  final Map<String, List<Long>> positionsByTenant = new HashMap<>();
  final int size;
  private final int nodes;
  private final int liveClaims;

  private final String origin = "shareledger.local/" + name + "/00000000";
  private final SplittableRandom random = new SplittableRandom(1);
  private final ClusterState state = new ClusterState();
  private final List<Live> live = new ArrayList<>();
  private final Instant start;
  private TreeHead tree = TreeHead.EMPTY;

  MadeLedger(int size) {
    this(size, NODES, LIVE_CLAIMS);
  }

  MadeLedger(int size, int nodes, int liveClaims) {
    this.nodes = nodes;
    this.liveClaims = liveClaims;
    this.size = size;
    start = Instant.now().truncatedTo(ChronoUnit.SECONDS).minus(PACE.multipliedBy(size));
  }

  Instant timeOf(long position) {
    return start.plus(PACE.multipliedBy(position));
  }

  /** Writes the export, and its checkpoint and key beside it. */
  void write(Path export, Progress progress) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(export), 1 << 20)) {
      run(out, new Command.CreateCluster(Precondition.NONE));
      for (InventoryObject object : fleet()) {
        run(
            out,
            new Command.ApplyObjects(
                List.of(new Manifest(object, null, object.name())), Precondition.NONE));
      }
      while (tree.size() < size) {
        // The more claims live, the likelier a release, which keeps their number near the aim.
        if (random.nextInt(live.size() + liveClaims) < live.size()) {
          release(out);
        } else {
          allocate(out);
        }
        progress.update(tree.size(), size);
      }
    }
    SigningKey key = SigningKey.of(UUID.randomUUID().toString());
    Files.writeString(
        Path.of(export + ".checkpoint"),
        SignedCheckpoint.sign(Checkpoint.of(origin, tree), List.of(key)).toString());
    Files.writeString(Path.of(export + ".keys"), key.verifier(origin).toString());
  }

  private List<InventoryObject> fleet() {
    Quantity step = Quantity.parse("5Gi");
    Capacity memory =
        new Capacity(
            Quantity.parse("80Gi"),
            new RequestPolicy(step, List.of(), new RequestPolicy.Range(step, null, step)));
    List<InventoryObject> objects =
        new ArrayList<>(List.of(new DeviceClass("gpu", Map.of(), List.of(), null)));
    for (int i = 0; i < nodes; i++) {
      String node = "node-" + i;
      List<Device> devices =
          IntStream.range(0, Workload.GPUS_PER_NODE)
              .mapToObj(
                  gpu ->
                      new Device(
                          "gpu-" + gpu,
                          Map.of(
                              "uuid",
                              new Attribute(Attribute.Type.STRING, "GPU-" + node + "-" + gpu)),
                          Map.of("memory", memory),
                          true))
              .toList();
      objects.add(new Node(node, Map.of(), false, List.of(), Map.of(), Map.of()));
      objects.add(
          new ResourceSlice(
              node,
              Map.of(),
              "gpu.example.com",
              new ResourceSlice.Pool(node, 1, 1),
              node,
              devices));
    }
    return objects;
  }

  private void allocate(OutputStream out) throws IOException {
    long position = tree.size();
    String tenant = "team-" + random.nextInt(TENANTS);
    String amount =
        random.nextInt(ONE_REFUSAL_IN) == 0 ? "100Gi" : SIZES.get(random.nextInt(SIZES.size()));
    DeviceRequest request =
        new DeviceRequest("gpu", "gpu", List.of(), 1, Map.of("memory", Quantity.parse(amount)));
    ClaimDraft claim =
        new ClaimDraft(
            tenant,
            "job-" + position,
            null,
            Map.of("project", "p" + random.nextInt(20)),
            new ClaimSpec(List.of(request), List.of()));
    if (run(out, new Command.AllocateClaim(claim, null, Precondition.NONE))
        instanceof Outcome.Allocated allocated) {
      Held held = new Held(allocated.claim().shares().get(0), position);
      shares.add(held);
      byDevice.computeIfAbsent(held.device, device -> new ArrayList<>()).add(held);
      live.add(new Live(tenant, claim.name(), held));
    }
  }

  private void release(OutputStream out) throws IOException {
    Collections.swap(live, random.nextInt(live.size()), live.size() - 1);
    Live claim = live.remove(live.size() - 1);
    claim.held().to = tree.size();
    run(out, new Command.ReleaseClaim(claim.tenant(), claim.name(), Precondition.NONE));
  }

  private Outcome run(OutputStream out, Command command) throws IOException {
    Context context =
        new Context(
            timeOf(tree.size()),
            this::newId,
            (expression, driver, device) -> {
              throw new IllegalStateException("this fleet has no selectors");
            });
    Decision decision = Decider.decide(state, command, context);
    // Each of these commands has one event.
    Event event = decision.events().get(0);
    Stamp stamp = state.next(context.now());
    String tenant = event.tenant();
    Attribution who =
        new Attribution(tenant == null ? "inventory" : tenant + "-platform", null, null, null);
    CommandEnd end =
        new CommandEnd(Hash.of(newId().getBytes(UTF_8)), Hash.of(newId().getBytes(UTF_8)));
    byte[] body =
        EventWriter.write(
            new Envelope(newId(), origin, name, stamp, who, newId(), tree.lastLeaf(), end),
            EventData.of(event));
    state.apply(event, stamp);
    tree = tree.append(body).head();
    out.write(body);
    out.write('\n');
    if (tenant != null) {
      positionsByTenant.computeIfAbsent(tenant, key -> new ArrayList<>()).add(stamp.position());
    }
    return decision.outcome();
  }

  private String newId() {
    return new UUID(random.nextLong(), random.nextLong()).toString();
  }
}
