package dev.shareledger.e2e.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A thread-safe HTTP client for one server and one caller. It never retries a command. */
public final class Api {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);
  private static final AtomicInteger CLUSTERS = new AtomicInteger();
  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .connectTimeout(TIMEOUT)
          .build();

  private final String url;
  private final @Nullable String token;

  public Api(String url, @Nullable String token) {
    this.url = url;
    this.token = token;
  }

  public Reply get(String path) {
    return send("GET", path, null);
  }

  /**
   * Sends one request. Any status is a reply.
   *
   * @param headerPairs names and values in turn
   * @throws UncheckedIOException if no answer came
   */
  public Reply send(String method, String path, @Nullable String body, String... headerPairs) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path))
            .timeout(TIMEOUT)
            .method(method, body == null ? BodyPublishers.noBody() : BodyPublishers.ofString(body));
    if (token != null) {
      request.setHeader("Authorization", "Bearer " + token);
    }
    for (int i = 0; i < headerPairs.length; i += 2) {
      request.setHeader(headerPairs[i], headerPairs[i + 1]);
    }
    try {
      return new Reply(HTTP.send(request.build(), BodyHandlers.ofString()));
    } catch (IOException e) {
      throw new UncheckedIOException(method + " " + url + path + " got no answer", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted in " + method + " " + path, e);
    }
  }

  /** Creates a cluster that no other test uses, and returns its name. */
  public String newCluster() {
    return newCluster("test-" + CLUSTERS.incrementAndGet());
  }

  public String newCluster(String name) {
    Reply reply = send("PUT", "/v1/clusters/" + name, "{}");
    if (reply.status() != 201) {
      throw new AssertionError("cannot create the cluster " + name + ": " + reply);
    }
    return name;
  }
}
