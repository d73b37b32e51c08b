package dev.shareledger.cli.proofs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where lines go: stdout, a pipe, or a file that appears whole or not at all. */
abstract class Destination implements AutoCloseable {
  /** Null and {@code -} are stdout. */
  static Destination of(Terminal terminal, @Nullable Path file) throws IOException {
    return isStdout(file) ? new Stdout(terminal) : new ToFile(requireNonNull(file));
  }

  static boolean isStdout(@Nullable Path file) {
    return file == null || List.of("-", "/dev/stdout").contains(file.toString());
  }

  /** Whether it is a file on a disk, or will be. A pipe or a device is written to, not replaced. */
  static boolean isOnDisk(@Nullable Path file) {
    return file != null && !isStdout(file) && (!Files.exists(file) || Files.isRegularFile(file));
  }

  /** Whether stdout is a terminal. Java 22 to 24 have a console even if it is not. */
  @SuppressWarnings("SystemConsoleNull")
  static boolean isWatched() {
    try {
      return System.console() != null
          && (Runtime.version().feature() < 22
              || (Boolean) java.io.Console.class.getMethod("isTerminal").invoke(System.console()));
    } catch (ReflectiveOperationException e) {
      return false;
    }
  }

  abstract void line(byte[] text) throws IOException;

  /** Without this, closing leaves a file as it was before. */
  abstract void keep() throws IOException;

  @Override
  public void close() throws IOException {}

  private static final class Stdout extends Destination {
    private static final int LINES_BETWEEN_CHECKS = 256;

    private final Terminal terminal;

    private final boolean watched = isWatched();

    private long lines;

    Stdout(Terminal terminal) {
      this.terminal = terminal;
    }

    @Override
    void line(byte[] text) throws IOException {
      String line = new String(text, UTF_8);
      terminal.out().append(watched ? Terminal.escape(line) : line).append('\n');
      if (++lines % LINES_BETWEEN_CHECKS == 0) {
        keep();
      }
    }

    @Override
    void keep() throws IOException {
      if (terminal.out().checkError()) {
        throw new IOException("cannot write to stdout");
      }
    }
  }

  private static final class ToFile extends Destination {
    private final Path target;
    private final @Nullable Path draft;
    private final FileOutputStream file;
    private final BufferedOutputStream out;

    ToFile(Path given) throws IOException {
      target = Files.isRegularFile(given) ? given.toRealPath() : given.toAbsolutePath();
      Path folder = target.getParent();
      if (Files.isDirectory(target) || folder == null) {
        throw Failure.error("cannot write " + given + ": it is a folder");
      }
      boolean special = !isOnDisk(target);
      if (!special && !(Files.isDirectory(folder) && Files.isWritable(folder))) {
        throw Failure.error("cannot write " + given + ": its folder is missing or read-only");
      }
      draft = special ? null : Files.createTempFile(folder, ".shareledger-", ".part");
      if (draft != null) {
        draft.toFile().deleteOnExit();
      }
      file = new FileOutputStream((draft == null ? target : draft).toFile());
      out = new BufferedOutputStream(file, 64 * 1024);
    }

    @Override
    void line(byte[] text) throws IOException {
      out.write(text);
      out.write('\n');
    }

    @Override
    void keep() throws IOException {
      out.flush();
      if (draft != null) {
        file.getFD().sync();
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      }
    }

    @Override
    public void close() throws IOException {
      file.close();
      if (draft != null) {
        Files.deleteIfExists(draft);
      }
    }
  }
}
