package dev.shareledger.command.recovery;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.function.Consumer;

/** Records in a private temporary file, which goes when it is closed or the process ends. */
final class Spool implements AutoCloseable {
  private final FileChannel file;
  private long end;

  Spool() {
    try {
      file =
          FileChannel.open(
              Files.createTempFile("shareledger", ".spool"), READ, WRITE, DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Returns where the record stands. */
  long add(byte[] record) {
    long offset = end;
    ByteBuffer framed =
        ByteBuffer.allocate(Integer.BYTES + record.length).putInt(record.length).put(record).flip();
    try {
      while (framed.hasRemaining()) {
        end += file.write(framed, end);
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return offset;
  }

  byte[] at(long offset) {
    return read(offset + Integer.BYTES, read(offset, Integer.BYTES).getInt(0)).array();
  }

  void forEach(Consumer<byte[]> reader) {
    for (long offset = 0; offset < end; ) {
      byte[] record = at(offset);
      reader.accept(record);
      offset += Integer.BYTES + record.length;
    }
  }

  private ByteBuffer read(long offset, int length) {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    try {
      while (bytes.hasRemaining()) {
        if (file.read(bytes, offset + bytes.position()) < 0) {
          throw new EOFException();
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return bytes;
  }

  private static UncheckedIOException failure(IOException cause) {
    return new UncheckedIOException("cannot keep events in the temporary folder: " + cause, cause);
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }
}
