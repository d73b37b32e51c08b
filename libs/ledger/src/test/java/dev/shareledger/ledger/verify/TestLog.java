package dev.shareledger.ledger.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.ClusterCreated;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.OperatorActed;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.event.ShareChanged;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.share.Life;
import dev.shareledger.domain.share.Resize;
import dev.shareledger.domain.share.Size;
import dev.shareledger.domain.share.Step;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.format.Attribution;
import dev.shareledger.ledger.format.CommandEnd;
import dev.shareledger.ledger.format.Envelope;
import dev.shareledger.ledger.format.EventData;
import dev.shareledger.ledger.format.EventReader;
import dev.shareledger.ledger.format.EventWriter;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.ledger.tree.TreeHead;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A log as a writer would make it, whatever its events say. */
final class TestLog {
  static final String ORIGIN = "ledger.test/prod/1";
  static final String DRIVER = "gpu.example.com";
  static final Instant START = Instant.parse("2026-03-03T00:00:00Z");

  private final List<String> lines = new ArrayList<>();
  private String origin = ORIGIN;
  private Hash previous;

  TestLog() {
    add(new ClusterCreated("authority", Map.of()));
  }

  /** A sound log of this many events. */
  static TestLog of(int size) {
    TestLog log = new TestLog();
    while (log.lines.size() < size) {
      log.add(new OperatorActed("Rebuild", "test", START, Map.of()));
    }
    return log;
  }

  /** Event n is from n minutes after the start. */
  TestLog add(Event event) {
    int position = lines.size();
    Envelope envelope =
        new Envelope(
            "id-" + position,
            origin,
            "prod",
            new Stamp(position, START.plusSeconds(60L * position)),
            new Attribution("admin", null, null, null),
            "command-" + position,
            previous,
            new CommandEnd(null, Hash.of()));
    byte[] bytes = EventWriter.write(envelope, EventData.of(event));
    previous = Hash.ofLeaf(bytes);
    lines.add(new String(bytes, UTF_8));
    return this;
  }

  TestLog under(String next) {
    origin = next;
    return this;
  }

  TestLog slice(String name, long generation, Device... devices) {
    return add(new ObjectApplied<>(name, sliceOf(name, generation, devices)));
  }

  static ResourceSlice sliceOf(String name, long generation, Device... devices) {
    return new ResourceSlice(
        name,
        Map.of(),
        DRIVER,
        new ResourceSlice.Pool("pool", generation, 1),
        "node",
        List.of(devices));
  }

  static Device gpu(String name, String memory, boolean shareable) {
    return new Device(
        name, Map.of(), Map.of("memory", new Capacity(Quantity.parse(memory), null)), shareable);
  }

  static ShareAllocated grantOf(
      String claim, String device, String memory, boolean shared, Charging.Basis basis) {
    List<Share> shares =
        List.of(
            new Share(
                claim,
                "gpu",
                "gpu",
                DRIVER,
                "pool",
                device,
                null,
                shared,
                Map.of(),
                Map.of("memory", Quantity.parse(memory)),
                1,
                1));
    return new ShareAllocated(
        new ClaimDraft("ml", claim, claim, Map.of(), new ClaimSpec(List.of(), List.of())),
        "node",
        shares,
        Charge.of(shares),
        basis);
  }

  TestLog grant(String claim, String device, String memory, boolean shared) {
    return add(grantOf(claim, device, memory, shared, Charging.Basis.DECIDED));
  }

  /** A step after which a share has one size, and is to have another unless that is null. */
  TestLog resize(Step step, long grant, String memory, String asked) {
    ClusterState state = new ClusterState();
    for (String line : lines) {
      RecordedEvent recorded = EventReader.CURRENT.read(line.getBytes(UTF_8));
      state.apply(recorded.event(), recorded.envelope().stamp());
    }
    Claim claim = state.claims().findGrant(grant);
    Life life =
        Life.FRESH.edit(
            next -> next.resize = asked == null ? null : new Resize(size(asked), START));
    return add(
        ShareChanged.of(
            step,
            claim,
            List.of(ShareChanged.Change.of(claim.shares().get(0).sized(size(memory)), life))));
  }

  private static Size size(String memory) {
    return new Size(Map.of(), Map.of("memory", Quantity.parse(memory)), 1);
  }

  TestLog release(String claim, String device, boolean shared) {
    return add(
        ShareReleased.of(
            grantOf(claim, device, "1", shared, Charging.Basis.DECIDED)
                .toClaim(new Stamp(0, START))));
  }

  /** A copy. */
  List<String> lines() {
    return new ArrayList<>(lines);
  }

  Checkpoint checkpoint() {
    return sign(origin, lines);
  }

  Checkpoint checkpoint(int size) {
    return sign(ORIGIN, lines.subList(0, size));
  }

  static Checkpoint sign(String origin, List<String> lines) {
    TreeHead tree = TreeHead.EMPTY;
    for (String line : lines) {
      tree = tree.append(line.getBytes(UTF_8)).head();
    }
    return Checkpoint.of(origin, tree);
  }

  /** Makes each prevhash in a range fit the line before it. */
  static void relink(List<String> lines, int from, int to) {
    for (int i = from; i < to; i++) {
      lines.set(i, withPrevious(lines.get(i), Hash.ofLeaf(lines.get(i - 1).getBytes(UTF_8))));
    }
  }

  static String withPrevious(String line, Hash previous) {
    return line.replaceFirst("\"prevhash\":\"[^\"]+", "\"prevhash\":\"" + previous);
  }

  static Verdict verify(List<String> lines, Checkpoint target, Checkpoint... earlier) {
    LogCheck check = new LogCheck(target, List.of(earlier));
    for (int i = 0; i < lines.size(); i++) {
      check.add(Line.skim(lines.get(i).getBytes(UTF_8), i + 1));
    }
    return check.verdict();
  }

  Verdict verify() {
    return verify(lines, checkpoint());
  }

  /** Such as {@code Dropped 3-5}, or {@code Rewritten 0?9} where the position is not known. */
  static List<String> faults(Verdict verdict) {
    return verdict.faults().stream().map(TestLog::brief).toList();
  }

  static String brief(Fault fault) {
    String end =
        fault.position() == fault.lastPosition()
            ? ""
            : (fault.exact() ? "-" : "?") + fault.lastPosition();
    return fault.kind() + (fault.hasPosition() ? " " + fault.position() + end : "");
  }
}
