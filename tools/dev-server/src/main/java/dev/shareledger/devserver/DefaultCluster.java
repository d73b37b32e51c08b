package dev.shareledger.devserver;

import dev.shareledger.devserver.host.CannotStartException;
import dev.shareledger.devserver.host.Loopback;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.core.env.Environment;

/**
 * Creates the cluster {@code default} through the public API. Spring reports readiness only after
 * its runners, so a client that waits for the probe finds the cluster there and loaded.
 */
final class DefaultCluster implements ApplicationRunner {
  static final String TOKEN_FILE = "dev.admin-token-file";

  static final String SKIP = "dev.empty";

  private static final Duration PATIENCE = Duration.ofSeconds(45);
  private static final long RETRY_MILLIS = 100;

  private final String url;
  private final Path tokenFile;
  private final boolean skip;

  DefaultCluster(Environment environment) {
    String port = environment.getRequiredProperty("shareledger.port");
    this.url = "http://" + Loopback.ADDRESS + ":" + port + "/v1/clusters/default";
    this.skip = environment.getRequiredProperty(SKIP, Boolean.class);
    this.tokenFile = Path.of(environment.getRequiredProperty(TOKEN_FILE));
  }

  @Override
  public void run(ApplicationArguments arguments) throws IOException, InterruptedException {
    if (skip) {
      return;
    }
    long start = System.nanoTime();
    int status = ensure();
    while (status == HttpURLConnection.HTTP_UNAVAILABLE
        && System.nanoTime() - start < PATIENCE.toNanos()) {
      Thread.sleep(RETRY_MILLIS);
      status = ensure();
    }
    if (status != HttpURLConnection.HTTP_OK && status != HttpURLConnection.HTTP_CREATED) {
      throw new CannotStartException(
          "The cluster 'default' answers %d; see %s."
              .formatted(status, tokenFile.resolveSibling("dev.log")));
    }
  }

  // Asks first, so that a restart leaves the settings that the user gave the cluster alone.
  private int ensure() throws IOException {
    int status = call("GET", url + "/status");
    // A cluster that waits to be recovered may have no events yet, and its server must start.
    if (status == HttpURLConnection.HTTP_NOT_FOUND) {
      status = call("GET", url + "/recovery");
    }
    return status == HttpURLConnection.HTTP_NOT_FOUND ? call("PUT", url) : status;
  }

  private int call(String method, String target) throws IOException {
    var connection = (HttpURLConnection) URI.create(target).toURL().openConnection(Proxy.NO_PROXY);
    try {
      connection.setRequestMethod(method);
      connection.setReadTimeout((int) PATIENCE.toMillis());
      connection.setRequestProperty("Accept", "*/*");
      connection.setRequestProperty("Authorization", "Bearer " + Files.readString(tokenFile));
      return connection.getResponseCode();
    } finally {
      connection.disconnect();
    }
  }
}
