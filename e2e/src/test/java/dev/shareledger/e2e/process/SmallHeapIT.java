package dev.shareledger.e2e.process;

import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.node;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.openapi.Described;
import dev.shareledger.e2e.openapi.ExampleCluster;
import dev.shareledger.e2e.openapi.Operation;
import dev.shareledger.e2e.support.Api;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.Together;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Sends input past its limits to a server that has little memory, and ends if that runs out. */
class SmallHeapIT {
  private static final int MIB = 1 << 20;
  private static final ExampleCluster EXAMPLES = new ExampleCluster();

  @TempDir static Path home;
  private static Dev dev;
  private static Api admin;
  private static Cluster cluster;

  @BeforeAll
  static void start() throws IOException {
    dev = new Dev(home);
    dev.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx384m");
    dev.start();
    admin = dev.admin();
    cluster = new Cluster(admin, EXAMPLES.name());
    expect(201, cluster.send("PUT", "", "{}"));
    expect(200, cluster.apply(fleet(sharedGpu("gpu-0", "80Gi"))));
  }

  @AfterEach
  void itStillAllocates() {
    expect(201, cluster.allocate("ml", claim("after", "80Gi")));
    expect(200, cluster.release("ml", "after"));
  }

  @AfterAll
  static void stop() throws IOException {
    dev.close();
  }

  @Test
  void everyRouteRefusesABodyAboveTheLargestLimit() {
    String body = " ".repeat(32 * MIB + 1);
    // A restore is a stream, whose limit is that of a disk.
    List<Operation> commands =
        Described.operations().stream()
            .filter(each -> each.isCommand() && !each.path().endsWith("/restore"))
            .toList();

    assertThat(commands)
        .hasSizeGreaterThan(40)
        .allSatisfy(
            command ->
                expect(
                    413,
                    admin.send(
                        command.method(),
                        command.withExampleQuery(EXAMPLES.path(command), ""),
                        body)));
  }

  @Test
  void everyParameterWithALimitIsRefusedJustPastIt() {
    int tried = 0;
    for (Operation operation : Described.operations()) {
      for (JsonNode parameter : operation.parametersIn("query")) {
        String name = parameter.get("name").asString();
        for (String value : valuesPast(parameter.path("schema"))) {
          Reply reply =
              admin.send(
                  operation.method(),
                  operation.withExampleQuery(EXAMPLES.path(operation), name + "=" + value),
                  operation.exampleBody());
          assertThat(List.of(reply.status(), reply.json().at("/errors/0/field").asString()))
              .as("%s?%s: %s", operation, name, reply)
              .containsExactly(422, name);
          tried++;
        }
      }
    }
    assertThat(tried).isGreaterThan(200);
  }

  private static List<String> valuesPast(JsonNode schema) {
    List<String> values = new ArrayList<>();
    schema.optional("maximum").ifPresent(most -> values.add(Long.toString(most.asLong() + 1)));
    schema.optional("minimum").ifPresent(least -> values.add(Long.toString(least.asLong() - 1)));
    schema.optional("maxLength").ifPresent(most -> values.add("a".repeat(most.asInt() + 1)));
    return values;
  }

  @Test
  void headersAndKeysHaveLimits() {
    expect(400, cluster.send("GET", "", null, "Padding", "a".repeat(32 * 1024)));
    expect(422, cluster.release("ml", "any", "Idempotency-Key", "a".repeat(256)));
  }

  private static Arguments bomb(String path, String limit, Supplier<String> body) {
    return Arguments.of(path, limit, body);
  }

  private static String numbered(int count, String separator, IntFunction<String> each) {
    return IntStream.range(0, count).mapToObj(each).collect(Collectors.joining(separator));
  }

  /** Each is within its route's bytes, and would take many times as much if it were read whole. */
  static Stream<Arguments> bombs() {
    String claims = "/namespaces/ml/claims";
    return Stream.of(
        bomb("/apply", "heap", () -> "{\"items\":[" + "{\"a\":[]},".repeat(3 * MIB) + "0]}"),
        bomb("/apply", "heap", () -> "- a\n".repeat(7 * MIB)),
        // The densest that the heap still has room for.
        bomb(
            "/apply",
            "10000",
            () ->
                "{\"kind\":\"List\",\"apiVersion\":\"v1\",\"items\":["
                    + "0,".repeat(1_700_000)
                    + "0]}"),
        bomb(
            "/apply",
            "10000",
            () -> "kind: List\napiVersion: v1\nitems:\n" + "- a: b\n".repeat(550_000)),
        bomb("/apply", "64", () -> "a: " + "[\n".repeat(500_000)),
        bomb(
            "/apply",
            "values",
            () ->
                "a0: &a0 [x]\n"
                    + numbered(40, "\n", n -> "a%d: &a%1$d [*a%d, *a%2$d]".formatted(n + 1, n))),
        bomb("/apply", "line", () -> "a: " + "b".repeat(31 * MIB)),
        bomb("/apply", "10000", () -> numbered(10_001, "", n -> node("node-" + n))),
        bomb(claims, "1024", () -> numbered(1_025, "\n---\n", n -> claim("claim-" + n, "1Gi"))),
        bomb(
            claims,
            "1024",
            () ->
                "{\"kind\":\"List\",\"apiVersion\":\"v1\",\"items\":["
                    + "{},".repeat(340_000)
                    + "{}]}"),
        bomb(
            claims,
            "merges",
            () ->
                "a: &a\n"
                    + numbered(20_000, "", n -> "  key" + n + ": v\n")
                    + "b:\n"
                    + ("- " + "{<<: &x ".repeat(50) + "{<<: *a}" + "}".repeat(50) + "\n")
                        .repeat(90)),
        bomb(claims, "64", () -> claim("huge", "9".repeat(100_000))),
        bomb(
            "/namespaces/ml/release",
            "1024",
            () -> "{\"claims\":[" + "{},".repeat(300_000) + "{}]}"));
  }

  @ParameterizedTest(name = "{index}: {0} past its limit of {1}")
  @MethodSource("bombs")
  void aBodyThatWouldSwellIsRefusedWithItsLimit(String path, String limit, Supplier<String> bomb) {
    String body = bomb.get();

    List<Reply> replies =
        Together.run(body.length() > MIB ? 2 : 16, each -> cluster.send("POST", path, body));

    assertThat(replies.stream().filter(reply -> reply.status() != 429))
        .isNotEmpty()
        .allSatisfy(
            reply -> {
              assertThat(reply.status()).isIn(400, 413, 422);
              assertThat(reply.text().replace(",", "")).contains(limit);
            });
  }
}
