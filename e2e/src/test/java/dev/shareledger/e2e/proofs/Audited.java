package dev.shareledger.e2e.proofs;

import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the tests of proofs ask of a cluster. */
final class Audited {
  private Audited() {}

  /** The checkpoint that covers all commands so far, once the views do too. */
  static SignedCheckpoint signed(Cluster cluster) {
    long position = cluster.position();
    eventually(() -> expect(200, cluster.query("/checkpoint?atLeast=" + position)));
    eventually(() -> expect(200, cluster.query("/events?limit=1&atLeast=" + position)));
    return SignedCheckpoint.parse(cluster.query("/checkpoint").text());
  }

  static String text(Cluster cluster, String path) {
    return expect(200, cluster.query(path)).text();
  }

  static String token(String subject, String... namespaces) {
    return TestLedger.shared()
        .tokens()
        .mint(
            subject, List.of("auditor"), List.of(), List.of(namespaces), null, Duration.ofHours(1));
  }

  static Cluster asAuditor(Cluster cluster, String subject, String... namespaces) {
    return new Cluster(TestLedger.shared().as(token(subject, namespaces)), cluster.name());
  }

  static String namespaces(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> Manifests.namespace("n" + i))
        .collect(Collectors.joining());
  }

  static Tables tables(Cluster cluster) {
    return Tables.of(TestLedger.shared().database(), cluster);
  }

  /** The rows as an export should have them. */
  static String lines(List<byte[]> events) {
    return events.stream()
        .map(event -> new String(event, UTF_8) + "\n")
        .collect(Collectors.joining());
  }
}
