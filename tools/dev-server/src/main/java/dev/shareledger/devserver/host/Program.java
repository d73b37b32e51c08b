package dev.shareledger.devserver.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a short-lived program to its end. */
public final class Program {
  private static final int TIMEOUT_SECONDS = 180;

  private Program() {}

  /** Whether the program exited with 0, and all that it printed. */
  public record Outcome(boolean succeeded, String output) {}

  /** A program that is not installed counts as one that failed. */
  public static Outcome run(List<String> command) throws IOException, InterruptedException {
    // Not a pipe, which a daemon started by the program could hold open.
    Path output = Files.createTempFile("shareledger", ".out");
    try {
      ProcessBuilder builder =
          new ProcessBuilder(command)
              .directory(new File("/"))
              .redirectErrorStream(true)
              .redirectOutput(output.toFile());
      // The user's settings for other PostgreSQL servers must not reach ours.
      builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
      builder.environment().put("LC_ALL", "C");
      Process process;
      try {
        process = builder.start();
      } catch (IOException e) {
        return new Outcome(false, String.valueOf(e.getMessage()));
      }
      if (!process.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
        process.destroyForcibly();
        return new Outcome(false, "no end after " + TIMEOUT_SECONDS + " s");
      }
      return new Outcome(
          process.exitValue() == 0, new String(Files.readAllBytes(output), UTF_8).strip());
    } finally {
      Files.deleteIfExists(output);
    }
  }
}
