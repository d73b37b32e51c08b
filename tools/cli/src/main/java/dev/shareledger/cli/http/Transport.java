package dev.shareledger.cli.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.cli.json.Json;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Sends one request once. HttpURLConnection is used because HttpClient is slow to start. */
final class Transport {
  private static final int CONNECT_TIMEOUT_MILLIS = 3_000;

  private static final int UPLOAD_CHUNK_BYTES = 64 * 1024;

  private Transport() {}

  /** No connection was made, so the server cannot have seen the request. */
  static final class NotSent extends IOException {
    private static final long serialVersionUID = 1;

    NotSent(IOException cause) {
      super(cause instanceof UnknownHostException ? "unknown host" : cause.getMessage(), cause);
    }
  }

  static Response send(URI server, Request request, Duration timeout) throws IOException {
    return receive(start(server, request, timeout, null));
  }

  /** Sends the request, with an upload of any length in place of its body if there is one. */
  static HttpURLConnection start(
      URI server, Request request, Duration timeout, @Nullable InputStream upload)
      throws IOException {
    // Its own silent repeat of a POST would make a sent request look as if it had not been.
    System.setProperty("sun.net.http.retryPost", "false");
    URI uri = URI.create(server.toString() + request.route());
    HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection();
    connection.setRequestMethod(request.method());
    // A redirect would carry the token to another address.
    connection.setInstanceFollowRedirects(false);
    connection.setConnectTimeout(CONNECT_TIMEOUT_MILLIS);
    connection.setReadTimeout((int) Math.min(timeout.toMillis(), Integer.MAX_VALUE));
    connection.setRequestProperty("Accept", "application/json, application/problem+json");
    connection.setRequestProperty("User-Agent", "shareledger-cli");
    request.headers().forEach(connection::setRequestProperty);
    connection.setDoOutput(upload != null || !request.body().isEmpty());
    if (upload != null) {
      connection.setChunkedStreamingMode(UPLOAD_CHUNK_BYTES);
    }
    try {
      connection.connect();
    } catch (IOException e) {
      throw new NotSent(e);
    }
    if (connection.getDoOutput()) {
      try (OutputStream body = connection.getOutputStream()) {
        if (upload == null) {
          body.write(request.body().getBytes(UTF_8));
        } else {
          upload.transferTo(body);
        }
      }
    }
    return connection;
  }

  static Response receive(HttpURLConnection connection) throws IOException {
    int status = connection.getResponseCode();
    byte[] body;
    try (InputStream in =
        status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
      body = in == null ? new byte[0] : in.readAllBytes();
    }
    if (status < 400 && body.length < connection.getContentLengthLong()) {
      throw new EOFException("the answer was cut short");
    }
    long position = connection.getHeaderFieldLong("Ledger-Position", -1);
    return new Response(
        status,
        Json.parse(body),
        position < 0 ? OptionalLong.empty() : OptionalLong.of(position),
        retryAfter(connection),
        "true".equals(connection.getHeaderField("Idempotent-Replayed")));
  }

  private static Optional<Duration> retryAfter(HttpURLConnection connection) {
    int seconds = connection.getHeaderFieldInt("Retry-After", -1);
    if (seconds >= 0) {
      return Optional.of(Duration.ofSeconds(seconds));
    }
    long date = connection.getHeaderFieldDate("Retry-After", -1);
    return date < 0
        ? Optional.empty()
        : Optional.of(Duration.ofMillis(Math.max(0, date - System.currentTimeMillis())));
  }
}
