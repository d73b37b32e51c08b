package dev.shareledger.command.writer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.devserver.faults.Fleets;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.NodeCommand;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.command.ShareCommand;
import dev.shareledger.domain.command.Terms;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.manifests.Entry;
import dev.shareledger.manifests.ManifestReader;
import dev.shareledger.manifests.driver.DriverReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Makes up what callers and drivers send. Drivers repeat themselves, and their reports come in any
 * order.
 */
final class Script {
  private static final int NODES = 3;

  private record Granted(String claim, String shareId, String node) {}

  private final Random random;
  private final ManifestReader reader;
  private final List<Granted> recent = new ArrayList<>();
  private final List<String> unreleased = new ArrayList<>();

  private final Map<String, Long> fences = new HashMap<>();

  Script(Random random, ManifestReader reader) {
    this.random = random;
    this.reader = reader;
  }

  Command fleet() {
    return new Command.ApplyObjects(
        reader.readObjects(Fleets.of(NODES, 2).getBytes(UTF_8)).stream()
            .map(Entry::manifest)
            .toList(),
        Precondition.NONE);
  }

  void granted(String claim, String shareId, String node) {
    unreleased.add(claim);
    recent.add(new Granted(claim, shareId, node));
    if (recent.size() > 24) {
      recent.remove(0);
    }
  }

  void fenced(String node, long position) {
    fences.put(node, position);
  }

  Command next(String name) {
    String node = "node-" + random.nextInt(NODES);
    int choice = recent.isEmpty() ? 0 : random.nextInt(40);
    if (choice < 9) {
      ClaimDraft claim =
          reader
              .readClaims(
                  Fleets.claim(name, 5 + random.nextInt(40)).getBytes(UTF_8),
                  Fleets.TENANT,
                  () -> "")
              .claims()
              .get(0);
      return new Command.AllocateClaim(
          claim,
          Precondition.NONE,
          choice == 8 ? new Terms(null, 0, true, Duration.ofSeconds(20)) : Terms.now(null));
    }
    Granted some = recent.get(random.nextInt(recent.size()));
    if (choice < 17) {
      return new Command.ReleaseClaim(
          Fleets.TENANT,
          unreleased.isEmpty()
              ? some.claim()
              : unreleased.remove(random.nextInt(unreleased.size())),
          Precondition.NONE);
    } else if (choice < 29) {
      String report =
          "{state: %s, generation: %d}"
              .formatted(
                  List.of("Enforced", "Removed", "Removed", "Failed").get(random.nextInt(4)),
                  1 + random.nextInt(3));
      return new ShareCommand.ReportShare(
          some.shareId(), DriverReader.report(report.getBytes(UTF_8)).report(), some.node(), null);
    } else if (choice < 32) {
      return new ShareCommand.ResizeClaim(
          Fleets.TENANT,
          some.claim(),
          Precondition.NONE,
          Map.of("gpu", Map.of("memory", Quantity.parse(5 + random.nextInt(60) + "Gi"))));
    } else if (choice < 39) {
      return new NodeCommand.Heartbeat(node, 40L, fences.get(node));
    }
    return new NodeCommand.SetFence(node, random.nextInt(3) == 0);
  }
}
