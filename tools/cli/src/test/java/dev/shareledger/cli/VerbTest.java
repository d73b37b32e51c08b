package dev.shareledger.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.cli.shell.Terminal;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs whole command lines, in a home of their own, against a scripted server. */
abstract class VerbTest {
  record Outcome(int exitCode, String out, String err) {}

  final ScriptedServer server = new ScriptedServer();
  final Map<String, String> environment = new HashMap<>();
  String stdin = "";
  @TempDir Path home;

  @BeforeEach
  void pointAtTheServer() {
    environment.put("SHARELEDGER_HOME", home.toString());
    environment.put("SHARELEDGER_SERVER", server.url());
    environment.put("SHARELEDGER_TOKEN", "secret");
  }

  @AfterEach
  void stopTheServer() {
    server.close();
  }

  /** The line is split at spaces; {@code more} are words that must stay whole. */
  Outcome run(String line, String... more) {
    String[] words = line.split(" ");
    String[] args = Arrays.copyOf(words, words.length + more.length);
    System.arraycopy(more, 0, args, words.length, more.length);
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(stdin.getBytes(UTF_8)),
            new PrintWriter(out),
            new PrintWriter(err),
            environment);
    int exitCode = Main.run(terminal, args);
    return new Outcome(exitCode, out.toString(), err.toString());
  }
}
