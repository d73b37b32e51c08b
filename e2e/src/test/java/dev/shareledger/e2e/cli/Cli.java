package dev.shareledger.e2e.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.cli.Main;
import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.simulate.Conduct;
import dev.shareledger.cli.simulate.Hardware;
import dev.shareledger.cli.simulate.SimulatedNode;
import dev.shareledger.cli.simulate.Uplink;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.TestLedger;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToIntBiFunction;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A user's shell, signed in as an admin. */
public final class Cli {
  public static final Path ROOT = Path.of(System.getProperty("project.root"));

  public record Outcome(int exitCode, String out, String err) {}

  private final TestLedger ledger;
  private final Map<String, String> environment = new HashMap<>();
  private String stdin = "";

  /** In a new cluster of the shared ledger. */
  public Cli(Path home) {
    this(home, TestLedger.shared(), TestLedger.shared().admin().newCluster());
  }

  public Cli(Path home, TestLedger ledger, String cluster) {
    this.ledger = ledger;
    environment.put("SHARELEDGER_HOME", home.toString());
    environment.put("SHARELEDGER_SERVER", ledger.url());
    environment.put("SHARELEDGER_CLUSTER", cluster);
    signIn("--role admin");
  }

  /** Uses a token from the {@code token} verb from now on. */
  public void signIn(String flags) {
    Path data = ledger.tokens().publicKeyFile().getParent();
    environment.put("SHARELEDGER_TOKEN", out("token " + flags + " --data", data.toString()));
  }

  /** Its variables, which a test may change. */
  public Map<String, String> environment() {
    return environment;
  }

  /** Its cluster, as an admin sees it over HTTP. */
  public Cluster cluster() {
    return new Cluster(ledger.admin(), environment.get("SHARELEDGER_CLUSTER"));
  }

  public Cli reading(String text) {
    stdin = text;
    return this;
  }

  /** The line is split at spaces; {@code more} are words that must stay whole. */
  public Outcome run(String line, String... more) {
    return run(Main::run, line, more);
  }

  public Outcome bench(String line) {
    return run(dev.shareledger.benchmark.Main::run, line, "--server", ledger.url());
  }

  /** The output of a call that must succeed. */
  public String out(String line, String... more) {
    Outcome outcome = run(line, more);
    assertThat(outcome.exitCode()).as("%s: %s", line, outcome).isZero();
    return outcome.out();
  }

  /** Starts a call that waits for something. */
  public CompletableFuture<Outcome> inTheBackground(String line) {
    return CompletableFuture.supplyAsync(() -> run(line), task -> new Thread(task).start());
  }

  /** As {@code simulate-node NODE &}, which a test can stop. */
  SimulatedNode simulate(String node) {
    Endpoint endpoint =
        new Endpoint(URI.create(ledger.url()), environment.get("SHARELEDGER_TOKEN").strip());
    SimulatedNode simulated =
        new SimulatedNode(
            new Uplink(endpoint, cluster().name(), node, null, Duration.ofHours(1)),
            new Hardware(),
            Conduct.FAULTLESS,
            line -> {});
    simulated.start();
    return simulated;
  }

  /** Its lines, with one space between columns. */
  public List<String> rows(String line) {
    return out(line).lines().map(row -> row.strip().replaceAll(" +", " ")).toList();
  }

  public JsonNode json(String line) {
    return JsonMapper.shared().readTree(out(line + " -o json"));
  }

  private Outcome run(ToIntBiFunction<Terminal, String[]> main, String line, String... more) {
    Stream<String> words =
        Arrays.stream(line.split(" "))
            .map(word -> word.startsWith("examples") ? ROOT.resolve(word).toString() : word);
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(stdin.getBytes(UTF_8)),
            new PrintWriter(out),
            new PrintWriter(err),
            environment);
    int exitCode =
        main.applyAsInt(terminal, Stream.concat(words, Stream.of(more)).toArray(String[]::new));
    return new Outcome(exitCode, out.toString(), err.toString());
  }
}
