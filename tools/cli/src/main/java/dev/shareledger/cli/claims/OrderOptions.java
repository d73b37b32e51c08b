package dev.shareledger.cli.claims;

import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.manifests.Batch;
import dev.shareledger.cli.manifests.FileOptions;
import dev.shareledger.cli.manifests.Manifest;
import dev.shareledger.cli.pods.Pods;
import dev.shareledger.cli.shell.Durations;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The flags that say which claims are asked for, and on what terms. */
final class OrderOptions {
  private static final int MAX_WAIT_DAYS = 30;
  static final int MAX_TTL_DAYS = 3_650;

  @Parameters(arity = "0..1", paramLabel = "NAME", description = "The claim's name, without -f.")
  @Nullable String name;

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NS",
      description = "For claims that name none (default: default).")
  @Nullable String namespace;

  @Mixin FileOptions files = new FileOptions();
  @Mixin ClaimFlags flags = new ClaimFlags();

  @Option(
      names = "--template",
      paramLabel = "NAME",
      order = 24,
      description = "Make the claim from this applied ResourceClaimTemplate.")
  @Nullable String template;

  @Option(names = "--node", paramLabel = "NAME", order = 30, description = "On this node only.")
  @Nullable String node;

  @Option(names = "--together", order = 31, description = "All of the files' claims, or none.")
  boolean together;

  @Option(names = "--same-node", order = 32, description = "All or none, and on one node.")
  boolean sameNode;

  @Option(
      names = "--priority",
      paramLabel = "N",
      order = 33,
      description = "Higher goes first in the queue (default: 0).")
  @Nullable Integer priority;

  @Option(
      names = "--queue",
      order = 34,
      description = "If there is no room, keep the claim waiting for it.")
  boolean queue;

  @Option(
      names = "--max-wait",
      paramLabel = "TIME",
      order = 35,
      converter = Durations.class,
      description = "Queue it for at most this long, from 1s to 30d.")
  @Nullable Duration maxWait;

  @Option(
      names = "--ttl",
      paramLabel = "TIME",
      order = 29,
      converter = Durations.class,
      description = "Release it this long after its grant, unless it is renewed.")
  @Nullable Duration ttl;

  /** Whether --class may do without a name, since the claim will not be kept. */
  boolean nameless;

  /** Whether they name a claim that exists, and describe none. */
  boolean nameOnly() {
    return name != null && !files.isGiven() && !flags.areGiven() && template == null;
  }

  boolean haveTerms() {
    return node != null || priority != null || ttl != null || queues();
  }

  private boolean queues() {
    return queue || maxWait != null;
  }

  /** The flags that contradict each other, whatever is asked for. */
  void check() {
    if (maxWait != null) {
      Durations.seconds("--max-wait", maxWait, MAX_WAIT_DAYS);
    }
    if (ttl != null) {
      Durations.seconds("--ttl", ttl, MAX_TTL_DAYS);
    }
    if ((together || sameNode) && !files.isGiven()) {
      throw Failure.usage("--together and --same-node are for the claims in files; give -f");
    }
    if ((together || sameNode) && queues()) {
      throw Failure.usage("claims that are allocated together cannot wait in the queue");
    }
  }

  /** {@code pick} takes the claims from among a file's objects. */
  List<Order> orders(
      String verb, Terminal terminal, String cluster, UnaryOperator<List<Manifest>> pick) {
    String place = Claims.namespaceOr(namespace);
    if (files.isGiven() && name == null && !flags.areGiven() && template == null) {
      List<Manifest> claims = pick.apply(files.read(terminal, namespace));
      if (claims.stream().anyMatch(each -> each.kind().equals(Pods.KIND))) {
        requireNoTermsOfClaims();
      }
      return (together || sameNode) && claims.size() > 1
          ? List.of(allOrNone(cluster, claims))
          : claims.stream().map(claim -> of(cluster, claim, object -> claim.origin())).toList();
    }
    if (!files.isGiven() && template != null && !flags.areGiven()) {
      Route route = route(cluster, place).with("template", template).with("name", name);
      String title = name == null ? fromTemplate(place, template) : place + "/" + name;
      return List.of(
          new Order(
              place,
              Stream.ofNullable(name).toList(),
              title,
              Request.post(route, ""),
              object -> ""));
    }
    if (!files.isGiven() && template == null && name == null && flags.areGiven() && nameless) {
      Manifest claim = flags.toManifest(place, null);
      return List.of(
          new Order(
              place,
              List.of(),
              "the claim",
              Request.post(route(cluster, place), claim.text()),
              object -> ""));
    }
    if (!files.isGiven() && template == null && name != null) {
      return List.of(of(cluster, flags.toManifest(place, name), object -> ""));
    }
    throw Failure.usage(verb + " needs one of -f, --template, or a name with --class");
  }

  /** A pod has its node and priority in its spec, and no time to live. */
  void requireNoTermsOfClaims() {
    if (node != null
        || priority != null
        || ttl != null
        || maxWait != null
        || together
        || sameNode) {
      throw Failure.usage(
          "--node, --priority, --ttl, --max-wait, --together and --same-node are for claims, not for a pod");
    }
  }

  Order of(String cluster, Manifest claim, UnaryOperator<String> locate) {
    String place = Claims.namespaceOf(claim);
    if (claim.kind().equals(Pods.KIND)) {
      return new Order(
          place,
          List.of(),
          claim.name().isEmpty()
              ? "the pod at " + claim.origin()
              : "Pod " + place + "/" + claim.name(),
          Request.post(Pods.route(cluster, place).with("queue", queue ? true : null), claim.text()),
          locate);
    }
    boolean named = claim.kind().equals(Claims.KIND) && !claim.name().isEmpty();
    String title =
        named
            ? place + "/" + claim.name()
            : claim.kind().equals(Claims.KIND)
                ? "the claim at " + claim.origin()
                : fromTemplate(place, claim.name());
    return new Order(
        place,
        named ? List.of(claim.name()) : List.of(),
        title,
        Request.post(route(cluster, place), claim.text()),
        locate);
  }

  private Order allOrNone(String cluster, List<Manifest> claims) {
    List<String> places = claims.stream().map(Claims::namespaceOf).distinct().toList();
    if (places.size() > 1) {
      throw Failure.error(
          "claims that are allocated together must be of one namespace, not of " + places);
    }
    Batch batch = new Batch(claims);
    return new Order(
        places.get(0),
        claims.stream().map(Manifest::name).toList(),
        "the " + claims.size() + " claims of " + places.get(0),
        Request.post(
            route(cluster, places.get(0)).with("sameNode", sameNode ? true : null), batch.body()),
        batch::locate);
  }

  private static String fromTemplate(String namespace, String template) {
    return "a claim from template " + namespace + "/" + template;
  }

  private Route route(String cluster, String place) {
    return Claims.route(cluster, place)
        .with("node", node)
        .with("priority", priority)
        .with("ttlSeconds", ttl == null ? null : ttl.toSeconds())
        .with("queue", queues() ? true : null)
        .with("waitSeconds", maxWait == null ? null : maxWait.toSeconds());
  }
}
