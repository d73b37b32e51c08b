package dev.shareledger.cli.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Progress;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.ledger.format.ExportLines;
import dev.shareledger.ledger.format.SavedText;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.proof.VerifierKey;
import dev.shareledger.ledger.verify.Line;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the files that a verb is given, however they were saved. {@code -} is standard input. */
public final class Inputs {
  static final int MAX_CHECKPOINTS = 1_000_000;

  private static final int MAX_TEXT_BYTES = 1024 * 1024;
  private static final int MIB = 1024 * 1024;

  private final Terminal terminal;
  private boolean stdinTaken;

  public Inputs(Terminal terminal) {
    this.terminal = terminal;
  }

  public InputStream open(Path file) throws IOException {
    if (!isStdin(file)) {
      return new Counted(Files.newInputStream(file));
    }
    if (stdinTaken) {
      throw Failure.usage("only one file can be -, standard input");
    }
    stdinTaken = true;
    return new Counted(terminal.in());
  }

  private static boolean isStdin(Path file) {
    return file.toString().equals("-");
  }

  public SignedCheckpoint checkpoint(Path file) {
    return parse(file, "a checkpoint", SignedCheckpoint::parse);
  }

  public List<VerifierKey> keys(List<Path> files) {
    List<VerifierKey> keys = new ArrayList<>();
    for (Path file : files) {
      List<VerifierKey> found = parse(file, "a file of verifier keys", VerifierKey::parseAll);
      if (found.isEmpty()) {
        throw Failure.error(file + " holds no verifier key");
      }
      keys.addAll(found);
    }
    return keys;
  }

  public String token(Path file) {
    return parse(file, "a token", text -> text.replace("\uFEFF", "").strip());
  }

  /** The checkpoint files of an archive, by name. */
  static List<Path> archived(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      List<Path> found =
          files
              .filter(
                  file ->
                      file.toString().endsWith(Archive.SUFFIX)
                          && !file.getFileName().toString().startsWith("."))
              .limit(MAX_CHECKPOINTS + 1L)
              .sorted()
              .toList();
      if (found.isEmpty() || found.size() > MAX_CHECKPOINTS) {
        throw Failure.error(
            folder + " must hold from 1 to " + MAX_CHECKPOINTS + " files named *" + Archive.SUFFIX);
      }
      return found;
    } catch (IOException e) {
      throw unreadable(folder, e);
    }
  }

  private <T> T parse(Path file, String what, Function<String, T> parser) {
    try (InputStream raw = open(file);
        InputStream in = SavedText.open(raw)) {
      byte[] bytes = in.readNBytes(MAX_TEXT_BYTES + 1);
      if (bytes.length > MAX_TEXT_BYTES) {
        throw new IllegalArgumentException("it is larger than 1 MiB");
      }
      return parser.apply(new String(bytes, UTF_8));
    } catch (IllegalArgumentException e) {
      throw Failure.error(file + " is not " + what + ": " + e.getMessage());
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  /** Hands over each event, under a progress bar. */
  void events(Path file, String task, Decoding.Decoder decoder, Consumer<Line> consumer) {
    long count = 0;
    try (Counted raw = new Counted(open(file));
        InputStream in = SavedText.open(raw);
        Decoding decoding = new Decoding(decoder, consumer);
        Progress progress = new Progress(terminal, task + " (MiB)")) {
      long total = !isStdin(file) && Files.isRegularFile(file) ? Files.size(file) : 0;
      ExportLines lines = new ExportLines(in);
      for (byte[] event = next(lines); event != null; event = next(lines)) {
        decoding.add(event, lines.line());
        count++;
        progress.update(mebibytes(raw.count), mebibytes(total));
      }
      decoding.finish();
    } catch (IOException e) {
      throw count == 0 ? unreadable(file, e) : unreadable(file, e).about("position " + count);
    }
  }

  private static byte @Nullable [] next(ExportLines lines) throws IOException {
    try {
      return lines.next();
    } catch (IllegalArgumentException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static long mebibytes(long bytes) {
    return (bytes + MIB - 1) / MIB;
  }

  public static Failure unreadable(Path file, IOException e) {
    String why = String.valueOf(e.getMessage());
    if (e instanceof NoSuchFileException) {
      why = "it does not exist";
    } else if (e instanceof AccessDeniedException) {
      why = "permission denied";
    } else if (e instanceof java.nio.file.NotDirectoryException) {
      why = "it is not a folder";
    } else if (e instanceof EOFException) {
      why = "it is cut short";
    } else if (e instanceof CharacterCodingException) {
      why = "its UTF-16 is damaged";
    }
    return Failure.error("cannot read " + file + ": " + why);
  }

  private static final class Counted extends FilterInputStream {
    private long count;

    Counted(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int read = in.read(into, offset, length);
      count += Math.max(0, read);
      return read;
    }

    // Asking a pipe by its path fails, and gzip takes 0 for the end although more parts may follow.
    @Override
    public int available() {
      return 1;
    }
  }
}
