package dev.shareledger.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.cli.shell.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a JVM holds. Asking for it causes a full collection there. */
record Footprint(long liveBytes, long residentBytes, int threads) {
  static Footprint of(long pid) throws IOException {
    String process = Long.toString(pid);
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    return new Footprint(
        number("Total +\\d+ +(\\d+)", jcmd, process, "GC.class_histogram"),
        1024 * number("(\\d+)", "ps", "-o", "rss=", "-p", process),
        (int) number("java\\.threads\\.live=(\\d+)", jcmd, process, "PerfCounter.print"));
  }

  private static long number(String pattern, String... command) throws IOException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output;
    try (InputStream in = process.getInputStream()) {
      output = new String(in.readAllBytes(), UTF_8);
    }
    Matcher found = Pattern.compile(pattern).matcher(output);
    if (!found.find()) {
      throw Failure.error(
          String.join(" ", command) + " gave no figure: " + output.lines().findFirst().orElse(""));
    }
    return Long.parseLong(found.group(1));
  }
}
