package dev.shareledger.cli.verify;

import dev.shareledger.ledger.tree.Hash;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.OptionalLong;

/**
 * The first bytes of each verified event's hash, on disk. A checkpoint shows that a log was
 * rewritten; these show where, even if every hash on the server was made to fit.
 */
final class Fingerprints implements Closeable {
  private static final int BYTES = 8;

  private final InputStream remembered;
  private final FileChannel channel;
  private final OutputStream added;
  private final long known;
  private final long writeFrom;
  private long position;
  private long firstOther = -1;

  /**
   * Compares the events from {@code start} on with the first {@code count} of one file, and extends
   * another, or the same. What is added counts only once the state says so.
   */
  Fingerprints(Path old, long count, Path next, long start) throws IOException {
    known = onFile(old, count);
    writeFrom = old.equals(next) ? known : 0;
    position = start;
    channel = FileChannel.open(next, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    added =
        new BufferedOutputStream(
            Channels.newOutputStream(
                channel.truncate(writeFrom * BYTES).position(writeFrom * BYTES)));
    remembered =
        start < known
            ? new BufferedInputStream(Files.newInputStream(old))
            : InputStream.nullInputStream();
    remembered.skipNBytes(start < known ? start * BYTES : 0);
  }

  static long onFile(Path file, long count) throws IOException {
    return Files.exists(file) ? Math.min(count, Files.size(file) / BYTES) : 0;
  }

  void add(Hash leaf) throws IOException {
    byte[] print = Arrays.copyOf(leaf.toBytes(), BYTES);
    if (position < known && firstOther < 0 && !Arrays.equals(print, remembered.readNBytes(BYTES))) {
      firstOther = position;
    }
    if (position++ >= writeFrom) {
      added.write(print);
    }
  }

  /** The first event that is not the one seen there before. */
  OptionalLong firstOther() {
    return firstOther < 0 ? OptionalLong.empty() : OptionalLong.of(firstOther);
  }

  /** Makes them durable, and returns how many on file are those of the events just read. */
  long commit() throws IOException {
    added.flush();
    channel.force(false);
    return firstOther >= 0 && writeFrom > 0 ? firstOther : position;
  }

  @Override
  public void close() throws IOException {
    try (remembered) {
      channel.close();
    }
  }
}
