package dev.shareledger.e2e.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.shareledger.e2e.support.Api;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.awaitility.core.ConditionTimeoutException;

/** A process of a test. It inherits no ShareLedger setting, and ends when it is closed. */
public final class Child implements AutoCloseable {
  /** Only a hang takes this long, even on a busy machine. */
  static final Duration PATIENCE = Duration.ofMinutes(4);

  private final List<String> command;
  private final Path output;
  private final Process process;

  public Child(Path folder, Map<String, String> environment, List<String> command)
      throws IOException {
    this.command = command;
    this.output = Files.createTempFile(folder, "output", ".log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    builder.environment().keySet().removeIf(name -> name.matches("(SHARELEDGER|COMPOSE)_.*"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    // These processes live for seconds, so the optimising compiler would only take their cores.
    builder.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx1g");
    builder.environment().putAll(environment);
    this.process = builder.start();
    process.getOutputStream().close();
  }

  /** Runs a command to its end. */
  public static Child run(Path folder, Map<String, String> environment, String... command)
      throws IOException {
    try (Child child = new Child(folder, environment, List.of(command))) {
      child.exitStatus();
      return child;
    }
  }

  /** Waits for the end. */
  public int exitStatus() {
    if (!endsWithin(PATIENCE)) {
      throw new AssertionError("does not end: " + this);
    }
    return process.exitValue();
  }

  /** All that it printed, once it has ended with 0. */
  public String success() {
    if (exitStatus() != 0) {
      throw new AssertionError("exit status " + exitStatus() + " from " + this);
    }
    return output();
  }

  /** Standard output and error so far. */
  public String output() {
    try {
      return new String(Files.readAllBytes(output), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void awaitReadyAt(String url) {
    Api anonymous = new Api(url, null);
    awaitWhileAlive(() -> anonymous.get("/actuator/health/readiness").status() == 200);
  }

  /** Waits for a condition. While a server does not answer, the condition counts as false. */
  public void awaitWhileAlive(Callable<Boolean> condition) {
    try {
      await()
          .atMost(PATIENCE)
          .pollInterval(Duration.ofMillis(50))
          .ignoreException(UncheckedIOException.class)
          .until(() -> !process.isAlive() || condition.call());
    } catch (ConditionTimeoutException e) {
      throw new AssertionError("waited in vain for " + this, e);
    }
    if (!process.isAlive()) {
      throw new AssertionError("ended early, with " + process.exitValue() + ": " + this);
    }
  }

  public void signal(String name) throws IOException {
    run(output.getParent(), Map.of(), "bash", "-c", "kill -" + name + " " + process.pid())
        .success();
  }

  public void kill() {
    process.destroyForcibly();
    exitStatus();
  }

  @Override
  public void close() {
    process.destroy();
    if (!endsWithin(Duration.ofSeconds(90))) {
      kill();
    }
  }

  private boolean endsWithin(Duration time) {
    try {
      return process.waitFor(time.toSeconds(), TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while waiting for " + command, e);
    }
  }

  @Override
  public String toString() {
    return command + ", which printed:\n" + output();
  }
}
