package dev.shareledger.e2e.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.cli.Main;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.e2e.support.TestLedger;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntBiFunction;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A user's shell: signed in as an admin of the shared ledger, in a cluster of its own. */
final class Cli {
  static final Path ROOT = Path.of(System.getProperty("project.root"));

  record Outcome(int exitCode, String out, String err) {}

  private final TestLedger ledger = TestLedger.shared();
  private final Map<String, String> environment = new HashMap<>();
  private String stdin = "";

  Cli(Path home) {
    environment.put("SHARELEDGER_HOME", home.toString());
    environment.put("SHARELEDGER_SERVER", ledger.url());
    environment.put("SHARELEDGER_CLUSTER", ledger.admin().newCluster());
    signIn("--role admin");
  }

  /** Uses a token from the {@code token} verb from now on. */
  void signIn(String flags) {
    Path data = ledger.tokens().publicKeyFile().getParent();
    environment.put("SHARELEDGER_TOKEN", out("token " + flags + " --data", data.toString()));
  }

  Cli reading(String text) {
    stdin = text;
    return this;
  }

  /** The line is split at spaces; {@code more} are words that must stay whole. */
  Outcome run(String line, String... more) {
    return run(Main::run, line, more);
  }

  Outcome bench(String line) {
    return run(dev.shareledger.benchmark.Main::run, line, "--server", ledger.url());
  }

  /** The output of a call that must succeed. */
  String out(String line, String... more) {
    Outcome outcome = run(line, more);
    assertThat(outcome.exitCode()).as("%s: %s", line, outcome).isZero();
    return outcome.out();
  }

  /** Its lines, with one space between columns. */
  List<String> rows(String line) {
    return out(line).lines().map(row -> row.strip().replaceAll(" +", " ")).toList();
  }

  JsonNode json(String line) {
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
