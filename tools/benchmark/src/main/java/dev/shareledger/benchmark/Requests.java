package dev.shareledger.benchmark;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.http.Route;
import java.net.URI;
import java.util.SplittableRandom;
import java.util.UUID;

/** Writes the load's requests as bytes, each with the token and a fresh idempotency key. */
final class Requests {
  private final SplittableRandom random = new SplittableRandom();
  private final String claims;
  private final String headers;

  Requests(Endpoint endpoint, String cluster) {
    URI server = endpoint.server();
    claims =
        server.getRawPath() + Route.commands(cluster).then("namespaces", Workload.TENANT, "claims");
    headers =
        " HTTP/1.1\r\nHost: "
            + server.getHost()
            + (server.getPort() < 0 ? "" : ":" + server.getPort())
            + "\r\nAuthorization: Bearer "
            + endpoint.token()
            + "\r\nIdempotency-Key: ";
  }

  byte[] allocate(String claim) {
    String body = Workload.claim(claim);
    return ("POST "
            + claims
            + headers
            + newKey()
            + "\r\nContent-Type: application/json\r\nContent-Length: "
            + body.length()
            + "\r\n\r\n"
            + body)
        .getBytes(US_ASCII);
  }

  byte[] release(String claim) {
    return ("DELETE " + claims + "/" + claim + headers + newKey() + "\r\n\r\n").getBytes(US_ASCII);
  }

  /** Random, as real callers' are: keys in sequence could be kinder to an index. */
  private UUID newKey() {
    return new UUID(random.nextLong(), random.nextLong());
  }
}
