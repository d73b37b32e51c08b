package dev.shareledger.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A dev server that the demo has started, and that ends with it. */
final class DevChild implements AutoCloseable {
  private static final Duration STOP_PATIENCE = Duration.ofSeconds(90);

  private final Terminal terminal;
  private final Process process;

  /** Returns once it is ready. What it says goes to the user only if it does not start. */
  DevChild(Terminal terminal, Path data, int port) throws IOException {
    this.terminal = terminal;
    String launcher =
        terminal
            .variable("SHARELEDGER_LAUNCHER")
            .orElseThrow(
                () ->
                    Failure.unavailable(
                        "no dev server is running in " + data,
                        "Start one with `shareledger dev`."));
    terminal.note("Starting a dev server...");
    process =
        new ProcessBuilder(
                launcher, "dev", "--data", data.toString(), "--port", Integer.toString(port))
            .redirectErrorStream(true)
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(this::closeAtExit));
    BufferedReader output = process.inputReader(UTF_8);
    List<String> said = new ArrayList<>();
    for (String line = output.readLine();
        line == null || !line.startsWith("ShareLedger is ready");
        line = output.readLine()) {
      if (line == null) {
        throw Failure.unavailable("the dev server did not start", said.toArray(String[]::new));
      }
      said.add(line);
    }
    Thread drain = new Thread(() -> discard(output), "dev-server-output");
    drain.setDaemon(true);
    drain.start();
  }

  /** A server whose output is not read would block once the pipe is full. */
  private static void discard(BufferedReader output) {
    try {
      output.transferTo(Writer.nullWriter());
    } catch (IOException e) {
      // The pipe is closed when the server is killed, and then there is nothing left to read.
    }
  }

  /** The demo plays on while the server stops, and that its requests then fail is no news. */
  void closeAtExit() {
    terminal.err().close();
    close();
  }

  @Override
  public void close() {
    // Through its handle, which leaves its output open for its last words.
    process.toHandle().destroy();
    try {
      if (!process.waitFor(STOP_PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
        process.destroyForcibly();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
