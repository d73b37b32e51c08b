package dev.shareledger.e2e.conformance;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.expect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.e2e.support.Api;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Plays scenarios that were recorded from Kubernetes. The README beside them has their format. */
class ConformanceIT {
  private static final Path CASES =
      Path.of(System.getProperty("project.root"), "e2e/src/test/resources/conformance");
  private static final Api ADMIN = TestLedger.shared().admin();

  private final Cluster cluster = new Cluster(ADMIN, ADMIN.newCluster());

  /** What is compared of a result: a shareID is random, and an amount has many spellings. */
  private record Result(
      List<String> names, Map<String, Quantity> consumed, boolean shared, boolean adminAccess) {
    static Result of(JsonNode result) {
      Map<String, Quantity> consumed = new TreeMap<>();
      result
          .path("consumedCapacity")
          .forEachEntry((name, amount) -> consumed.put(name, Quantity.parse(amount.asString())));
      return new Result(
          Stream.of("request", "driver", "pool", "device")
              .map(name -> result.get(name).asString())
              .toList(),
          consumed,
          result.has("shareID") || result.path("shared").asBoolean(false),
          result.path("adminAccess").asBoolean(false));
    }
  }

  static List<String> cases() throws IOException {
    try (Stream<Path> files = Files.walk(CASES)) {
      return files
          .map(file -> CASES.relativize(file).toString())
          .filter(file -> file.matches("(core|claims|pods|volumes)/.+"))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void theAnswersAreThoseOfKubernetes(String file) {
    int line = 1;
    for (JsonNode step : steps(file)) {
      line++;
      Reply reply = play(step);
      check(step.path("expect"), reply, file + ":" + line + ": " + reply);
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "negative-request, invalid allocated refused",
    "shares-hold-no-counters, allocated refused",
    "exclusive-over-live-share, allocated refused"
  })
  void whatKubernetesOverallocatedIsNotGranted(String name, String outcomes) {
    List<String> allocations = new ArrayList<>();
    for (JsonNode step : steps("overallocations/" + name + ".json")) {
      Reply reply = play(step);
      if (step.has("allocate")) {
        allocations.add(outcome(reply));
      } else {
        expect(200, reply);
      }
    }
    assertThat(allocations).containsExactly(outcomes.split(" "));
  }

  private static JsonNode steps(String file) {
    return JsonMapper.shared().readTree(CASES.resolve(file)).required("steps");
  }

  private Reply play(JsonNode step) {
    if (step.has("apply")) {
      return cluster.apply(step.get("apply").toString());
    }
    if (step.has("release")) {
      return cluster.release(
          step.at("/release/namespace").asString(), step.at("/release/name").asString());
    }
    if (step.has("place")) {
      JsonNode pod = step.get("place");
      return cluster.place(pod.at("/metadata/namespace").asString(), pod.toString());
    }
    if (step.has("resize")) {
      JsonNode resize = step.get("resize");
      return cluster.send(
          "POST", pathOf(resize) + "/resize", "{\"containers\": " + resize.get("containers") + "}");
    }
    if (step.has("remove")) {
      return cluster.send("DELETE", pathOf(step.get("remove")) + "?gracePeriodSeconds=0", null);
    }
    JsonNode claim = step.required("allocate");
    String path = "/namespaces/" + claim.at("/metadata/namespace").asString() + "/claims";
    String query = step.hasNonNull("node") ? "?node=" + step.get("node").asString() : "";
    return cluster.send("POST", path + query, claim.toString());
  }

  private static String pathOf(JsonNode pod) {
    return "/namespaces/" + pod.get("namespace").asString() + "/pods/" + pod.get("name").asString();
  }

  private static boolean isPod(Reply reply) {
    return reply.json().path("kind").asString("").equals("Pod");
  }

  private static String outcome(Reply reply) {
    return switch (reply.status()) {
      case 200 -> "applied";
      case 201 -> isPod(reply) ? "bound" : "allocated";
      case 202 -> "accepted";
      case 409 -> "refused";
      case 422 -> "invalid";
      default -> reply.toString();
    };
  }

  private static void check(JsonNode expected, Reply reply, String where) {
    // A release or removal has no expectation, and answers as an apply does.
    assertThat(outcome(reply))
        .as("%s", where)
        .isEqualTo(expected.path("outcome").asString("applied"));
    JsonNode answer = reply.json();
    assertThat(column(answer.path("items"), "/result")).as("%s", where).doesNotContain("skipped");
    assertThat(answer.path("reason").asString("").equals("SelectorError"))
        .as("whether a selector failed, %s", where)
        .isEqualTo(expected.has("cause"));
    assertThat(results(answer.at("/status/allocation/devices/results")))
        .as("%s", where)
        .isEqualTo(results(expected.path("results")));
    if (expected.has("node")) {
      assertThat(answer.at(isPod(reply) ? "/spec/nodeName" : "/status/ledger/node"))
          .as("%s", where)
          .isEqualTo(expected.get("node"));
    }
    if (expected.hasNonNull("field")) {
      assertThat(column(answer.path("errors"), "/field"))
          .as("%s", where)
          .contains(expected.get("field").asString());
    }
  }

  private static List<Result> results(JsonNode list) {
    return list.valueStream().map(Result::of).toList();
  }
}
