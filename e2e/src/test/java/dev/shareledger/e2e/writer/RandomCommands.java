package dev.shareledger.e2e.writer;

import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static dev.shareledger.e2e.support.Manifests.slice;
import static dev.shareledger.e2e.support.Manifests.steppedGpu;
import static dev.shareledger.e2e.support.Manifests.wholeGpu;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** Commands on a fleet that is small enough for them to collide. */
final class RandomCommands {
  static final List<String> NODES = List.of("node-a", "node-b");

  /** Its key is also its {@code ?reference=}, by which its events are found. */
  record Request(String key, String method, String path, String body) {
    Reply sendTo(Cluster cluster) {
      return cluster.send(
          method,
          path + (path.contains("?") ? "&" : "?") + "reference=" + key,
          body,
          "Idempotency-Key",
          key);
    }
  }

  private final Random random;
  private int count;

  RandomCommands(Random random) {
    this.random = random;
  }

  Request next() {
    String key = "k" + ++count;
    String claims = "/namespaces/team-" + random.nextInt(2) + "/claims";
    String name = "c" + random.nextInt(5);
    String node = NODES.get(random.nextInt(NODES.size()));
    int kind = random.nextInt(100);
    if (kind < 50) {
      String query = List.of("", "", "", "?node=" + node, "?dryRun=true").get(random.nextInt(5));
      return new Request(
          key,
          "POST",
          claims + query,
          claim(name, 1 + random.nextInt(24) + "Gi", 1 + random.nextInt(5) / 4));
    }
    if (kind < 87) {
      return new Request(key, "DELETE", claims + "/" + name, null);
    }
    return kind < 98
        ? new Request(key, "POST", "/apply", slices())
        : new Request(key, "DELETE", "/resourceslices/" + node, null);
  }

  /** New slices may shrink a device, change its policy, or make it exclusive under live shares. */
  String slices() {
    return NODES.stream()
        .map(node -> slice(node, count, gpu("gpu-0"), gpu("gpu-1")))
        .collect(Collectors.joining());
  }

  private String gpu(String name) {
    String memory = 8 * (3 + random.nextInt(4)) + "Gi";
    return List.of(
            wholeGpu(name, memory),
            sharedGpu(name, memory),
            steppedGpu(name, memory, "4Gi"),
            steppedGpu(name, memory, "8Gi"))
        .get(random.nextInt(4));
  }
}
