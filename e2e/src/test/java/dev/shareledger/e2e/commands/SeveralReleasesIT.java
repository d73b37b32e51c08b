package dev.shareledger.e2e.commands;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.claims;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Claims that are released all or none. */
class SeveralReleasesIT {
  private final Cluster cluster =
      Cluster.with(TestLedger.shared(), fleet(sharedGpu("gpu-0", "80Gi")));
  private final Reply granted = expect(201, cluster.allocate("ml", claims("40Gi", "a", "b")));

  private Reply release(String query, String claims, String... headers) {
    return cluster.send(
        "POST", "/namespaces/ml/release" + query, "{claims: " + claims + "}", headers);
  }

  private static List<String> results(Reply reply) {
    return column(expect(200, reply).json().get("items"), "/result");
  }

  @Test
  void eachClaimGoesAsItWouldAloneAndTheRoomGoesToThoseThatWait() {
    expect(202, cluster.ask("queue=true", claim("given-up", "10Gi")));
    expect(202, cluster.ask("queue=true", claim("whole", "80Gi")));
    String all = "[{name: b}, {name: never}, {name: given-up}, {name: a}]";

    Reply first = release("", all, "Idempotency-Key", "all");

    assertThat(results(first)).containsExactly("released", "absent", "withdrawn", "released");
    eventually(() -> assertThat(cluster.claims("Allocated")).containsExactly("whole"));
    assertThat(release("", all, "Idempotency-Key", "all").text()).isEqualTo(first.text());
    assertThat(column(cluster.audit("/events?type=share.released"), "/commandid"))
        .hasSize(2)
        .containsOnly(
            cluster.audit("/events?type=claim.withdrawn").get(0).get("commandid").asString());
  }

  @Test
  void sharesThatADriverMayHoldStayCharged() {
    expect(200, cluster.heartbeat("node-a", 600));

    assertThat(results(release("", "[{name: a}, {name: b}]")))
        .containsExactly("releasing", "releasing");

    expectProblem(409, "NoFit", cluster.allocate("ml", claim("early", "10Gi")));
  }

  @Test
  void oneThatIsAnotherOrInUseKeepsThemAll() {
    String uid = granted.json().at("/items/0/metadata/uid").asString();
    expectProblem(
        412,
        "PreconditionFailed",
        release("", "[{name: a, uid: '%s'}, {name: b, uid: '%1$s'}]".formatted(uid)));
    expect(
        201,
        cluster.place(
            "ml",
            "{apiVersion: v1, kind: Pod, metadata: {name: user}, spec: {containers: [{name: main}], resourceClaims: [{name: gpu, resourceClaimName: b}]}}"));

    assertThat(
            expectProblem(409, "InUse", release("", "[{name: a}, {name: b}]"))
                .get("detail")
                .asString())
        .contains("ml/b", "pod user");

    assertThat(cluster.claims("Allocated")).containsExactly("a", "b");
  }

  @Test
  void aDryRunRecordsNothing() {
    assertThat(results(release("?dryRun=true", "[{name: a}, {name: b}]")))
        .containsExactly("released", "released");

    assertThat(cluster.position()).isEqualTo(granted.position());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "[] | claims",
        "null | claims",
        "[a] | claims[0]",
        "[{name: a}, {}] | claims[1].name",
        "[{name: a}, {name: a}] | claims[1].name",
        "[{name: A}] | claims[0].name",
        "[{name: a, uid: ''}] | claims[0].uid",
        "[{name: a, namespace: other}] | claims[0].namespace"
      })
  void aFaultIsNamedAndNothingIsReleased(String claims, String field) {
    assertThat(column(expect(422, release("", claims)).json().get("errors"), "/field"))
        .containsExactly(field);

    assertThat(cluster.position()).isEqualTo(granted.position());
  }

  @Test
  void theVerbReleasesThemInOneCommand(@TempDir Path folder) {
    Cli cli = new Cli(folder, TestLedger.shared(), cluster.name());

    assertThat(cli.out("release -n ml --together a b a").lines())
        .containsExactly("resourceclaim/a released", "resourceclaim/b released");

    assertThat(Set.copyOf(column(cluster.audit("/events?type=share.released"), "/commandid")))
        .hasSize(1);
  }
}
