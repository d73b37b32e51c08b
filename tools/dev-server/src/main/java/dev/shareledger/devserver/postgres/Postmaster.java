package dev.shareledger.devserver.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.shareledger.devserver.host.CannotStartException;
import dev.shareledger.devserver.host.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The main process of the server on one data folder, whoever started it. */
final class Postmaster {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final long POLL_MILLIS = 20;

  private final Path data;

  Postmaster(Path data) {
    this.data = data;
  }

  /** Returns once no server runs on the folder. Never signals a process that serves another. */
  void stop() throws IOException, InterruptedException {
    Path pidFile = data.resolve("postmaster.pid");
    Optional<Long> pid = read(pidFile).filter(this::serves);
    // SIGINT is PostgreSQL's fast shutdown; SIGQUIT skips the checkpoint and recovers next time.
    if (pid.isPresent() && !endsOn("INT", pid.get()) && !endsOn("QUIT", pid.get())) {
      throw new CannotStartException(
          "PostgreSQL (process " + pid.get() + ") on " + data + " does not stop.");
    }
    // After a crash the number may belong to a stranger, whom PostgreSQL would take for itself.
    Files.deleteIfExists(pidFile);
  }

  Optional<ProcessHandle> find() throws IOException {
    return read(data.resolve("postmaster.pid")).filter(this::serves).flatMap(ProcessHandle::of);
  }

  private static Optional<Long> read(Path pidFile) throws IOException {
    try {
      return Files.readAllLines(pidFile, ISO_8859_1).stream()
          .limit(1)
          .filter(line -> line.matches("[0-9]{1,10}"))
          .map(Long::valueOf)
          .findFirst();
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  // Unlike isAlive, this is false for a process that has ended but that nobody has reaped.
  private boolean serves(long pid) {
    return ProcessHandle.of(pid)
        .flatMap(process -> process.info().commandLine())
        .filter(line -> line.contains("postgres -D " + data + " -p "))
        .isPresent();
  }

  private boolean endsOn(String signal, long pid) throws IOException, InterruptedException {
    Program.run(List.of("/bin/sh", "-c", "kill -" + signal + " " + pid));
    long start = System.nanoTime();
    while (serves(pid)) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        return false;
      }
      Thread.sleep(POLL_MILLIS);
    }
    return true;
  }
}
