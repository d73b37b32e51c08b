package dev.shareledger.benchmark;

import dev.shareledger.cli.dev.DevHome;
import dev.shareledger.cli.dev.DevTokens;
import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@code shareledger dev} in a temporary folder. Both go on close, or when the JVM is ended. */
final class OwnServer implements AutoCloseable {
  /** A heap that starts at its full size is spared the full collections by which it would grow. */
  static final String ONE_GIB = "-Xms1g -Xmx1g";

  private static final Duration START_PATIENCE = Duration.ofMinutes(5);
  private static final Duration STOP_PATIENCE = Duration.ofSeconds(90);
  private static final long POLL_MILLIS = 100;
  private static final int OUTPUT_LINES_SHOWN = 20;
  private static final Route READINESS = new Route("/actuator/health/readiness", "");

  private final Terminal terminal;
  private final String javaOptions;
  private @Nullable Path folder;
  private @Nullable Process process;
  private boolean stopped;

  OwnServer(Terminal terminal) {
    this(terminal, "");
  }

  OwnServer(Terminal terminal, String javaOptions) {
    this.terminal = terminal;
    this.javaOptions = javaOptions;
  }

  /** Returns once the server is ready. */
  Endpoint start(Path parent) throws IOException, InterruptedException {
    String launcher = launcher(terminal);
    if (!Files.isDirectory(parent) || !Files.isWritable(parent)) {
      throw Failure.usage(parent + " is not a folder that can be written; name one with --temp");
    }
    if (Set.of("tmpfs", "ramfs").contains(Files.getFileStore(parent).type())) {
      terminal.note("warning: " + parent + " is in memory, where fsync is free; see --temp");
    }
    Runtime.getRuntime().addShutdownHook(new Thread(this::close, "bench-cleanup"));
    Path home = makeFolder(parent);
    terminal.note("Starting a server in " + home + " ...");
    Process dev = launch(launcher, home);
    long start = System.nanoTime();
    while (!dev.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
      Optional<Endpoint> ready =
          announced(home.resolve("data")).filter(found -> isReady(found, terminal));
      if (ready.isPresent()) {
        return ready.get();
      }
      if (System.nanoTime() - start > START_PATIENCE.toNanos()) {
        throw notStarted("the server was not ready within 5 minutes", home);
      }
    }
    throw notStarted("the server ended with exit code " + dev.exitValue(), home);
  }

  static String launcher(Terminal terminal) {
    return terminal
        .variable("SHARELEDGER_LAUNCHER")
        .orElseThrow(() -> Failure.usage("run this as `shareledger bench`, or give --server"));
  }

  /** Signs tokens that the started server accepts. */
  synchronized DevTokens tokens() {
    return DevTokens.open(Objects.requireNonNull(folder).resolve("data"));
  }

  /** The launcher has become the server's JVM. */
  synchronized long pid() {
    return Objects.requireNonNull(process).pid();
  }

  /** Of its tables and indexes, without the write-ahead log. */
  synchronized long databaseBytes() throws IOException {
    try (Stream<Path> files =
        Files.walk(Objects.requireNonNull(folder).resolve("data/postgres/data/base"))) {
      return files.map(Path::toFile).filter(File::isFile).mapToLong(File::length).sum();
    }
  }

  private synchronized Path makeFolder(Path parent) throws IOException {
    requireNotStopped();
    folder = Files.createTempDirectory(parent.toRealPath(), "shareledger-bench-");
    return folder;
  }

  private synchronized Process launch(String launcher, Path home) throws IOException {
    requireNotStopped();
    ProcessBuilder builder =
        new ProcessBuilder(
                launcher, "dev", "--data", home.resolve("data").toString(), "--port", "0")
            .redirectErrorStream(true)
            .redirectOutput(home.resolve("output").toFile());
    // A home of its own keeps the user's other verbs pointed at the user's dev server.
    builder.environment().put("SHARELEDGER_HOME", home.toString());
    addJavaOptions(builder, javaOptions);
    process = builder.start();
    return process;
  }

  /** The user's own {@code JAVA_OPTS} outrank these. */
  static void addJavaOptions(ProcessBuilder builder, String options) {
    builder.environment().merge("JAVA_OPTS", options, (users, ours) -> ours + " " + users);
  }

  private void requireNotStopped() {
    if (stopped) {
      throw Failure.error("interrupted");
    }
  }

  private static Optional<Endpoint> announced(Path data) {
    return DevHome.server(data)
        .flatMap(
            url -> DevHome.adminToken(data).map(token -> new Endpoint(URI.create(url), token)));
  }

  static boolean isReady(Endpoint endpoint, Terminal terminal) {
    try {
      return new Client(endpoint, terminal, Duration.ZERO, Duration.ZERO)
          .probe(READINESS)
          .succeeded();
    } catch (Failure notListeningYet) {
      return false;
    }
  }

  /** Quotes the server's output, since its folder is about to go. */
  private synchronized Failure notStarted(String sentence, Path home) throws IOException {
    requireNotStopped();
    List<String> lines = Files.readAllLines(home.resolve("output"));
    List<String> last = lines.subList(Math.max(0, lines.size() - OUTPUT_LINES_SHOWN), lines.size());
    return Failure.unavailable(sentence, last.toArray(String[]::new));
  }

  @Override
  public synchronized void close() {
    if (stopped) {
      return;
    }
    stopped = true;
    if (folder == null) {
      return;
    }
    terminal.note("Stopping the server ...");
    try {
      if (process != null) {
        end(process.toHandle());
      }
      endOrphanedDatabase(folder);
      remove(folder);
    } catch (IOException | UncheckedIOException e) {
      terminal.note("warning: could not remove " + folder + ": " + e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      terminal.note("warning: interrupted before " + folder + " was removed");
    }
  }

  static void remove(Path folder) throws IOException {
    try (Stream<Path> tree = Files.walk(folder)) {
      for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }

  /** PostgreSQL is no child of the server, and outlives one that crashed. */
  private static void endOrphanedDatabase(Path home) throws IOException, InterruptedException {
    Path pidFile = home.resolve("data/postgres/data/postmaster.pid");
    if (!Files.exists(pidFile)) {
      return;
    }
    Optional<ProcessHandle> postmaster =
        Files.readAllLines(pidFile).stream()
            .limit(1)
            .filter(line -> line.matches("\\d{1,10}"))
            .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
            .filter(found -> found.info().commandLine().orElse("").contains(home.toString()))
            .findFirst();
    if (postmaster.isPresent()) {
      end(postmaster.get());
    }
  }

  private static void end(ProcessHandle process) throws InterruptedException {
    process.destroy();
    if (!awaitEnd(process)) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      awaitEnd(process);
    }
  }

  private static boolean awaitEnd(ProcessHandle process) throws InterruptedException {
    long start = System.nanoTime();
    // A process that has ended but was not reaped counts as alive, but has no command any more.
    while (process.isAlive() && process.info().command().isPresent()) {
      if (System.nanoTime() - start > STOP_PATIENCE.toNanos()) {
        return false;
      }
      Thread.sleep(POLL_MILLIS);
    }
    return true;
  }
}
