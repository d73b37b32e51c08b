package dev.shareledger.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Map;
import java.util.Optional;

/**
 * The process's streams and environment. Lines are printed with control characters escaped, since
 * names and reasons are written by other users and must not steer a terminal or forge a line.
 */
public record Terminal(
    InputStream in, PrintWriter out, PrintWriter err, Map<String, String> environment) {

  public static Terminal system() {
    // Not System.out: it swallows the write errors that show when the reader of a pipe has left.
    return new Terminal(
        System.in,
        new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8),
        new PrintWriter(System.err, true, UTF_8),
        System.getenv());
  }

  /** An environment variable; an empty one counts as unset. */
  public Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
  }

  public void print(String line) {
    out.append(escape(line)).append('\n');
  }

  /** Prints to stderr, after whatever stdout still holds. */
  public void note(String line) {
    out.flush();
    err.append(escape(line)).append('\n').flush();
  }

  /** Prints the failure and returns its exit code. */
  public int report(Failure failure) {
    note((failure.exitCode() == Exit.REFUSED ? "refused: " : "error: ") + failure.sentence());
    failure.details().forEach(detail -> note("  " + detail));
    return failure.exitCode();
  }

  /** Uses only escapes that JSON and YAML strings share, so both stay valid. */
  public static String escape(String text) {
    StringBuilder escaped = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      switch (c) {
        case '\n' -> escaped.append("\\n");
        case '\r' -> escaped.append("\\r");
        case '\t' -> escaped.append("\\t");
        default -> {
          if (isInvisible(c)) {
            for (char half : Character.toChars(c)) {
              escaped.append(String.format("\\u%04x", (int) half));
            }
          } else {
            escaped.appendCodePoint(c);
          }
        }
      }
    }
    return escaped.toString();
  }

  private static boolean isInvisible(int c) {
    int type = Character.getType(c);
    return type == Character.CONTROL
        || type == Character.FORMAT
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR
        || type == Character.SURROGATE
        || c == 0xfffe
        || c == 0xffff;
  }
}
