package dev.shareledger.cli.verify;

import dev.shareledger.cli.output.Format;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.ledger.proof.Checkpoint;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks each new checkpoint until one fails. An outage is reported and waited out. */
final class Follower {
  private static final Duration REMINDER = Duration.ofMinutes(10);

  private final Terminal terminal;
  private final Format format;
  private final Auditor auditor;
  private final Supplier<Ledger> connect;
  private final boolean tokenRenews;
  private @Nullable Checkpoint shown;
  private @Nullable String trouble;
  private long toldNanos;

  Follower(
      Terminal terminal,
      Format format,
      Auditor auditor,
      Supplier<Ledger> connect,
      boolean tokenRenews) {
    this.terminal = terminal;
    this.format = format;
    this.auditor = auditor;
    this.connect = connect;
    this.tokenRenews = tokenRenews;
  }

  /** Returns an exit code after a fault, an interrupt, or once nobody reads its output. */
  int run(Duration interval, Duration recheck) throws IOException {
    long wholeNanos = System.nanoTime();
    do {
      if (!recheck.isZero() && since(wholeNanos).compareTo(recheck) >= 0) {
        auditor.startOver();
        wholeNanos = System.nanoTime();
      }
      Report report = attempt();
      if (report != null && show(report) != Exit.OK) {
        return Exit.ERROR;
      }
    } while (!terminal.out().checkError() && Ledger.pause(interval));
    return Exit.OK;
  }

  private static Duration since(long nanos) {
    return Duration.ofNanos(System.nanoTime() - nanos);
  }

  private @Nullable Report attempt() throws IOException {
    Ledger ledger = null;
    try {
      ledger = connect.get();
      Report report = auditor.check(ledger);
      if (report.unsigned() > 0 && report.checkpoint().equals(shown)) {
        warn("the server has newer events, but does not sign them");
      } else if (trouble != null) {
        terminal.note("verifying again");
        trouble = null;
      }
      return report;
    } catch (Failure failure) {
      // A wrong cluster or token shows at once. Later, a gateway can answer anything for a while.
      if (failure.exitCode() != Exit.UNAVAILABLE && (shown == null || hasExpired(ledger))) {
        throw failure;
      }
      warn(failure.sentence());
      return null;
    }
  }

  private void warn(String why) {
    if (!why.equals(trouble) || since(toldNanos).compareTo(REMINDER) >= 0) {
      terminal.note("warning: nothing is being verified: " + why);
      trouble = why;
      toldNanos = System.nanoTime();
    }
  }

  private boolean hasExpired(@Nullable Ledger ledger) {
    try {
      return !tokenRenews && ledger != null && ledger.isSignedOut();
    } catch (Failure unreachable) {
      return false;
    }
  }

  private int show(Report report) {
    boolean first = shown == null;
    if (report.isSound() && !report.hasNotes() && report.checkpoint().equals(shown)) {
      return Exit.OK;
    }
    shown = report.checkpoint();
    return first && !format.isData()
        ? report.print(terminal, format)
        : report.printLine(terminal, format);
  }
}
