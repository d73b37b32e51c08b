package dev.shareledger.cli.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;

/**
 * A successful answer whose body is still to be read.
 *
 * @param position its {@code Ledger-Position}, or -1
 */
public record Download(InputStream body, long position) implements Closeable {
  /** The whole of a short body. */
  public String text() throws IOException {
    try (body) {
      return new String(body.readAllBytes(), UTF_8);
    }
  }

  @Override
  public void close() throws IOException {
    body.close();
  }
}
