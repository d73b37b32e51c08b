package dev.shareledger.devserver.faults;

import static java.util.Objects.requireNonNull;

import dev.shareledger.devserver.host.Loopback;
import dev.shareledger.devserver.host.Program;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One Java process of the rig, which can be killed, frozen and started again. */
final class Member implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final String name;
  private final int port;
  private final ProcessBuilder builder;
  private final Path log;
  private @Nullable Process process;

  /** The words are options of the JVM, its main class and the arguments. */
  Member(String name, int port, Path folder, Map<String, String> settings, List<String> words) {
    this.name = name;
    this.port = port;
    log = folder.resolve(name + ".log");
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path")));
    command.addAll(words);
    builder =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    builder.environment().keySet().removeIf(variable -> variable.startsWith("SHARELEDGER_"));
    settings.forEach(
        (variable, value) -> builder.environment().put("SHARELEDGER_" + variable, value));
  }

  String name() {
    return name;
  }

  URI url() {
    return URI.create("http://" + Loopback.ADDRESS + ":" + port);
  }

  synchronized boolean isAlive() {
    return process != null && process.isAlive();
  }

  synchronized void start() throws IOException {
    process = builder.start();
  }

  void awaitListening() throws IOException, InterruptedException {
    for (long start = System.nanoTime(); ; Thread.sleep(50)) {
      try (Socket unused = new Socket(InetAddress.getLoopbackAddress(), port)) {
        return;
      } catch (IOException e) {
        if (!isAlive() || System.nanoTime() - start > PATIENCE.toNanos()) {
          throw new IOException(name + " did not start; see " + log, e);
        }
      }
    }
  }

  synchronized void signal(String signal) throws IOException, InterruptedException {
    signal(signal, List.of(requireNonNull(process).toHandle()));
  }

  static void signal(String signal, List<ProcessHandle> processes)
      throws IOException, InterruptedException {
    Program.run(
        List.of(
            "/bin/sh",
            "-c",
            "kill -"
                + signal
                + processes.stream().map(each -> " " + each.pid()).collect(Collectors.joining())));
  }

  /** With a signal that it may handle or not. Returns once it has ended. */
  synchronized void end(String signal) throws IOException, InterruptedException {
    signal(signal);
    if (!requireNonNull(process).waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
      throw new IOException(name + " does not stop; see " + log);
    }
  }

  @Override
  public synchronized void close() {
    if (process != null) {
      process.destroyForcibly().onExit().join();
    }
  }
}
