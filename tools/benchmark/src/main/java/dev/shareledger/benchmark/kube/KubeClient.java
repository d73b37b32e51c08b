package dev.shareledger.benchmark.kube;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Plain requests to the API server of a {@link ControlPlane}. Any thread may use it. */
public final class KubeClient {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  /** An answer. */
  public record Reply(int status, Json json) {
    /** The body, unless the server has refused. */
    public Json body() {
      if (status / 100 != 2) {
        throw Failure.error("Kubernetes answered " + status + ": " + json.text("message"));
      }
      return json;
    }
  }

  private final String url;
  private final String token;
  private final HttpClient http;

  KubeClient(String url, Path authority, String token) throws IOException {
    this.url = url;
    this.token = token;
    try (InputStream pem = Files.newInputStream(authority)) {
      KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
      trusted.load(null, null);
      for (Certificate certificate :
          CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
        trusted.setCertificateEntry("c" + trusted.size(), certificate);
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(trusted);
      SSLContext tls = SSLContext.getInstance("TLS");
      tls.init(null, trust.getTrustManagers(), null);
      http = HttpClient.newBuilder().sslContext(tls).proxy(HttpClient.Builder.NO_PROXY).build();
    } catch (GeneralSecurityException e) {
      throw new IOException("cannot trust " + authority, e);
    }
  }

  public Json get(String path) {
    return send("GET", path, "application/json", "").body();
  }

  public Json create(String path, String json) {
    return send("POST", path, "application/json", json).body();
  }

  /** Creates or changes the object at the path, from JSON or YAML. Unknown fields are refused. */
  public Json apply(String path, String manifest) {
    return send(
            "PATCH",
            path + "?fieldManager=shareledger&force=true&fieldValidation=Strict",
            "application/apply-patch+yaml",
            manifest)
        .body();
  }

  /** At once: no kubelet is there to end a grace period. */
  public Json delete(String path) {
    return send("DELETE", path + "?gracePeriodSeconds=0", "application/json", "").body();
  }

  public Reply send(String method, String path, String type, String body) {
    HttpResponse<byte[]> response =
        exchange(method, path, type, body, HttpResponse.BodyHandlers.ofByteArray());
    return new Reply(response.statusCode(), Json.parse(response.body()));
  }

  /** The events after a resource version, until either side closes the stream. */
  public Stream<Json> watch(String path, String after) {
    return exchange(
            "GET",
            path + "?watch=true&resourceVersion=" + after,
            "application/json",
            "",
            HttpResponse.BodyHandlers.ofLines())
        .body()
        .map(line -> Json.parse(line.getBytes(UTF_8)));
  }

  private <T> HttpResponse<T> exchange(
      String method, String path, String type, String body, HttpResponse.BodyHandler<T> handler) {
    try {
      return http.send(
          HttpRequest.newBuilder(URI.create(url + path))
              .timeout(TIMEOUT)
              .header("Authorization", "Bearer " + token)
              .header("Content-Type", type)
              .method(method, HttpRequest.BodyPublishers.ofString(body))
              .build(),
          handler);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failure.error("interrupted");
    }
  }
}
