package dev.shareledger.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Terminal;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.zip.Deflater;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times every page of the console on a large fleet with a long log. */
@Command(
    name = "console",
    description = "Measure how long the console's pages take on a large ledger.")
final class ConsoleCommand extends Bench {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final int CLAIMS_PER_NODE = 30;

  @Option(
      names = "--nodes",
      paramLabel = "N",
      description = "Nodes of 8 GPUs, with about 30 live claims each (default: 5000).")
  int nodes = 5_000;

  @Option(names = "--events", paramLabel = "N", description = "In the log (default: 1000000).")
  int events = 1_000_000;

  @Option(
      names = "--views",
      paramLabel = "N",
      description = "Measured of each page, after half as many (default: 20).")
  int views = 20;

  @Option(
      names = "--cluster",
      paramLabel = "NAME",
      description = "Use the cluster that a run of the same size has left on --server.")
  @Nullable String cluster;

  private final SplittableRandom random = new SplittableRandom(1);
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  ConsoleCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  void checkFlags() {
    requireCount("--nodes", nodes, 1, BenchCommand.MAX_NODES);
    requireCount("--events", events, 4 * nodes + 200, 10_000_000);
    requireCount("--views", views, 1, 10_000);
  }

  @Override
  int measure(Endpoint endpoint) throws IOException, InterruptedException {
    Client client = new Client(endpoint, terminal, PATIENCE, PATIENCE);
    String name = cluster != null ? cluster : load(endpoint, client);
    terminal.note("Opening the pages of " + name + " ...");
    Set<String> faults = new LinkedHashSet<>();
    Map<String, Supplier<String>> pages = pages(client, name);
    Map<String, Histogram> micros = new LinkedHashMap<>();
    for (int round = -views / 2; round < views; round++) {
      for (Map.Entry<String, Supplier<String>> page : pages.entrySet()) {
        String path = "/console/" + name + "/" + page.getValue().get();
        long start = System.nanoTime();
        HttpResponse<String> response =
            http.send(
                HttpRequest.newBuilder(URI.create(endpoint + path))
                    .timeout(PATIENCE)
                    .header("Cookie", "shareledger-session=" + endpoint.token())
                    .build(),
                HttpResponse.BodyHandlers.ofString());
        if (round >= 0) {
          micros
              .computeIfAbsent(page.getKey(), unused -> new Histogram(3))
              .recordValue((System.nanoTime() - start) / 1_000);
        }
        if (response.statusCode() != (page.getKey().equals("Search") ? 303 : 200)) {
          faults.add(page.getKey() + " answered " + response.statusCode());
        }
      }
    }
    Map<String, Json> millis = new LinkedHashMap<>();
    Table table = new Table().row("PAGE", "MEDIAN, MS", "SLOWEST, MS");
    micros.forEach(
        (page, times) -> {
          millis.put(
              page,
              Json.object(
                  "median",
                  times.getValueAtPercentile(50) / 1_000,
                  "slowest",
                  times.getMaxValue() / 1_000));
          table.row(
              page,
              Long.toString(times.getValueAtPercentile(50) / 1_000),
              Long.toString(times.getMaxValue() / 1_000));
        });
    return report(
        Json.object(
            "cluster",
            name,
            "nodes",
            nodes,
            "events",
            events,
            "millis",
            millis,
            "verified",
            faults.isEmpty()),
        table,
        List.copyOf(faults));
  }

  private String load(Endpoint endpoint, Client client) throws IOException, InterruptedException {
    MadeLedger ledger = new MadeLedger(events, nodes, CLAIMS_PER_NODE * nodes);
    HistoryRun run =
        new HistoryRun(terminal, endpoint, ledger, HistoryRun.exportIn(tempFolder()), List.of());
    run.make();
    run.restore(client);
    client
        .send(
            Request.post(
                Route.commands(ledger.name).then("namespaces", "team-0", "pods"),
                "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app}]}}"))
        .body();
    new BenchCluster(client, ledger.name).awaitViews();
    return ledger.name;
  }

  /** Each view is of another node, share or moment. */
  private Map<String, Supplier<String>> pages(Client client, String name) {
    LongSupplier position = () -> random.nextLong(events / 2, events - 100);
    Supplier<Json> grant =
        () ->
            client
                .get(
                    Route.audit(name)
                        .then("events")
                        .with("type", "share.allocated")
                        .with("after", position.getAsLong())
                        .with("limit", 1))
                .get("items")
                .items()
                .get(0)
                .get("data");
    Supplier<Json> share = () -> grant.get().get("shares").items().get(0);
    String second =
        client
            .get(Route.audit(name).then("fleet").with("limit", Math.min(100, nodes / 2 + 1)))
            .text("next");
    Map<String, Supplier<String>> pages = new LinkedHashMap<>();
    pages.put("Fleet", () -> "fleet");
    pages.put("Fleet, a later page", () -> "fleet?cursor=" + second);
    pages.put("Fleet by pool", () -> "fleet?groupBy=pool");
    pages.put("Fleet by class", () -> "fleet?groupBy=class");
    pages.put("Fleet as of a moment", () -> "fleet?atPosition=" + position.getAsLong());
    pages.put("Its sums, which follow", () -> "summary?atPosition=" + position.getAsLong());
    pages.put("Node", () -> "node?name=" + grant.get().text("node"));
    pages.put("Device", () -> "device?name=gpu-0&pool=" + share.get().text("pool"));
    pages.put("Share", () -> "share?id=" + share.get().text("id"));
    pages.put(
        "Claim",
        () -> {
          Json claim = grant.get().get("claim");
          return "claim?tenant=" + claim.text("namespace") + "&name=" + claim.text("name");
        });
    pages.put("Pod", () -> "pod?tenant=team-0&name=web");
    pages.put("Tenants", () -> "tenants");
    pages.put("Tenant", () -> "tenant?name=team-" + random.nextInt(MadeLedger.TENANTS));
    pages.put("Events", () -> "events");
    pages.put(
        "Events, filtered",
        () -> "events?type=claim.refused&tenant=team-" + random.nextInt(MadeLedger.TENANTS));
    pages.put("Findings", () -> "findings");
    pages.put("Search", () -> "search?q=" + share.get().text("id"));
    pages.put(
        "Will it fit",
        () ->
            "fit?m="
                + packed(
                    "{apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: trial}, spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu, capacity: {requests: {memory: 40Gi}}}}]}}}"));
    pages.put("Operations", () -> "operations");
    return pages;
  }

  private static String packed(String manifest) {
    Deflater deflater = new Deflater();
    deflater.setInput(manifest.getBytes(UTF_8));
    deflater.finish();
    byte[] bytes = new byte[2 * manifest.length()];
    int length = deflater.deflate(bytes);
    deflater.end();
    return Base64.getUrlEncoder().withoutPadding().encodeToString(Arrays.copyOf(bytes, length));
  }
}
