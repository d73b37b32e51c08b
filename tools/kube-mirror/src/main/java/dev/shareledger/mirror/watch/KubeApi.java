package dev.shareledger.mirror.watch;

import dev.shareledger.cli.json.Json;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Reads from an API server. The client gives TLS and every way to sign in. Its informers are not
 * used: they keep every object in memory, hide a relist, and drop what their models do not know.
 */
public final class KubeApi implements AutoCloseable {
  private static final int MAX_STATUS_BYTES = 64 << 10;

  /** The server has answered, but not with what was asked for. */
  static final class Refusal extends IOException {
    private static final long serialVersionUID = 1;
    private final int status;

    Refusal(int status, String message) {
      super((message.isEmpty() ? "" : message + " ") + "(HTTP " + status + ")");
      this.status = status;
    }

    int status() {
      return status;
    }
  }

  private final String url;
  private final HttpClient client;

  KubeApi(Config config) {
    // A retry that the client made by itself would hide an outage.
    config.setRequestRetryBackoffLimit(0);
    // With a connection each, a watch that is not read holds up no other.
    config.setHttp2Disable(true);
    config.setUserAgent("shareledger-mirror");
    url = config.getMasterUrl().replaceFirst("/+$", "");
    client = new JdkHttpClientFactory().newBuilder(config).build();
  }

  String url() {
    return url;
  }

  /** The body as it arrives. Reading fails once the server has been silent for the given time. */
  InputStream get(String pathAndQuery, Duration silence) throws IOException, InterruptedException {
    HttpRequest request =
        client
            .newHttpRequestBuilder()
            .uri(url + pathAndQuery)
            .header("Accept", "application/json")
            .timeout(silence.toMillis(), TimeUnit.MILLISECONDS)
            .forStreaming()
            .build();
    PacedBody body = new PacedBody(silence);
    CompletableFuture<HttpResponse<AsyncBody>> answer =
        client.consumeBytes(request, (buffers, source) -> body.offer(buffers));
    HttpResponse<AsyncBody> response;
    try {
      response = answer.get(silence.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      answer.cancel(true);
      throw new IOException(reason(e), e);
    } catch (InterruptedException e) {
      answer.cancel(true);
      throw e;
    }
    body.attach(response.body());
    if (!response.isSuccessful()) {
      try (body) {
        throw new Refusal(
            response.code(), Json.parse(body.readNBytes(MAX_STATUS_BYTES)).text("message"));
      }
    }
    return body;
  }

  /** The innermost message, which is the one that names the trouble. */
  static String reason(Throwable thrown) {
    String reason = null;
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof ConnectException) {
        return "cannot connect";
      }
      reason =
          cause instanceof TimeoutException
              ? "no answer in time"
              : cause.getMessage() == null ? reason : cause.getMessage();
    }
    return reason == null ? thrown.getClass().getSimpleName() : reason;
  }

  @Override
  public void close() {
    client.close();
  }
}
