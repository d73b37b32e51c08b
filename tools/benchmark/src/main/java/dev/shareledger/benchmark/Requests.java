package dev.shareledger.benchmark;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.http.Route;
import java.net.URI;
import java.util.Collection;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.Collectors;

/** Writes the load's requests as bytes. A client's have the token and a fresh idempotency key. */
final class Requests {
  private final SplittableRandom random = new SplittableRandom();
  private final String cluster;
  private final String claims;
  private final String beforeToken;
  private final String headers;

  Requests(Endpoint endpoint, String name) {
    URI server = endpoint.server();
    cluster = server.getRawPath() + Route.commands(name);
    claims = cluster + "/namespaces/" + Workload.TENANT + "/claims";
    beforeToken =
        " HTTP/1.1\r\nHost: "
            + server.getHost()
            + (server.getPort() < 0 ? "" : ":" + server.getPort())
            + "\r\nAuthorization: Bearer ";
    headers = beforeToken + endpoint.token() + "\r\nIdempotency-Key: ";
  }

  byte[] allocate(Collection<String> names) {
    return post(claims + headers + newKey(), Workload.claims(names));
  }

  byte[] allocateOn(String node, String claim) {
    return post(claims + "?node=" + node + headers + newKey(), Workload.claim(claim));
  }

  // A driver sends no key, since repeating a heartbeat or a report changes nothing.
  byte[] heartbeat(String node, String token, int leaseSeconds) {
    return post(
        cluster + "/nodes/" + node + "/heartbeat" + beforeToken + token,
        "{\"leaseSeconds\":" + leaseSeconds + "}");
  }

  byte[] report(String shareId, String token, String body) {
    return post(cluster + "/shares/" + shareId + "/status" + beforeToken + token, body);
  }

  private static byte[] post(String head, String body) {
    return ("POST "
            + head
            + "\r\nContent-Type: application/json\r\nContent-Length: "
            + body.length()
            + "\r\n\r\n"
            + body)
        .getBytes(US_ASCII);
  }

  byte[] release(String claim) {
    return ("DELETE " + claims + "/" + claim + headers + newKey() + "\r\n\r\n").getBytes(US_ASCII);
  }

  byte[] release(Collection<String> names) {
    return names.size() == 1
        ? release(names.iterator().next())
        : post(
            cluster + "/namespaces/" + Workload.TENANT + "/release" + headers + newKey(),
            names.stream()
                .collect(
                    Collectors.joining("\"},{\"name\":\"", "{\"claims\":[{\"name\":\"", "\"}]}")));
  }

  /** Random, as real callers' are: keys in sequence could be kinder to an index. */
  private UUID newKey() {
    return new UUID(random.nextLong(), random.nextLong());
  }
}
