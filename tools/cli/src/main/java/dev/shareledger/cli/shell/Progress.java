package dev.shareledger.cli.shell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;

/**
 * A progress bar on stderr. It shows only on a terminal, and only once the work has taken a moment;
 * {@code SHARELEDGER_PROGRESS=always} or {@code never} overrides that. One thread may use it.
 */
public final class Progress implements AutoCloseable {
  private static final int WIDTH = 30;
  private static final long PAUSE_NANOS = Duration.ofMillis(200).toNanos();

  private final Terminal terminal;
  private final String task;
  private final boolean shown;
  private long nextNanos = System.nanoTime();
  private int drawn;

  /** The task is a word or two, such as {@code Exporting}. */
  public Progress(Terminal terminal, String task) {
    this.terminal = terminal;
    this.task = task;
    String mode = terminal.variable("SHARELEDGER_PROGRESS").orElse("auto");
    shown = mode.equals("always") || (!mode.equals("never") && stderrIsTerminal());
    nextNanos += mode.equals("always") ? 0 : PAUSE_NANOS;
  }

  // Java 17 can only tell whether stdin and stdout both are, and an export's stdout is a file.
  @SuppressWarnings("SystemConsoleNull") // True on 17; later it only draws a bar that nobody sees.
  private static boolean stderrIsTerminal() {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/fd/2"))
          .toString()
          .matches("/dev/(pts/|tty).*");
    } catch (IOException | UnsupportedOperationException e) {
      return System.console() != null;
    }
  }

  /** Cheap enough to call for each item. A total of 0 or less means that it is not known. */
  public void update(long done, long total) {
    if (!shown || System.nanoTime() - nextNanos < 0) {
      return;
    }
    nextNanos = System.nanoTime() + PAUSE_NANOS;
    String line = String.format(Locale.ROOT, "%s %,d", task, done);
    if (total > 0) {
      double part = Math.min(1, Math.max(0, (double) done / total));
      int full = (int) (part * WIDTH);
      line =
          String.format(
              Locale.ROOT,
              "%s [%s%s] %3d%%  %,d of %,d",
              task,
              "#".repeat(full),
              " ".repeat(WIDTH - full),
              (int) (part * 100),
              done,
              total);
    }
    draw(line);
  }

  private void draw(String line) {
    terminal
        .err()
        .append('\r')
        .append(line)
        .append(" ".repeat(Math.max(0, drawn - line.length())))
        .flush();
    drawn = line.length();
  }

  /** Wipes the bar, so that what is printed next starts on a clean line. */
  @Override
  public void close() {
    if (drawn > 0) {
      draw("");
      terminal.err().append('\r').flush();
    }
  }
}
