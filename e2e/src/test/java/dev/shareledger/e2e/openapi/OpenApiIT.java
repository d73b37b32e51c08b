package dev.shareledger.e2e.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.pod.Sizing;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.rollout.Rollout;
import dev.shareledger.domain.rollout.RolloutPod;
import dev.shareledger.domain.share.EndCause;
import dev.shareledger.domain.share.Flag;
import dev.shareledger.domain.share.ShareState;
import dev.shareledger.e2e.support.Api;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.web.docs.DocsController;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.RequestMappingInfoHandlerMapping;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The description has the routes and parameters that the services have, and no others. */
class OpenApiIT {
  private static final Pattern CHOICE = Pattern.compile("\\{\\w+:([^}]+)}");
  private static final Api ADMIN = TestLedger.shared().admin();
  private static final ExampleCluster CLUSTER = new ExampleCluster();

  static Stream<Operation> ownRoutes() {
    return Described.operations().stream().filter(each -> each.path().startsWith("/v1/"));
  }

  @Test
  void describesExactlyTheMappedRoutes() {
    List<String> mapped = new ArrayList<>();
    for (RequestMappingInfoHandlerMapping mapping :
        TestLedger.shared()
            .context()
            .getBeansOfType(RequestMappingInfoHandlerMapping.class)
            .values()) {
      for (RequestMappingInfo info : mapping.getHandlerMethods().keySet()) {
        info.getPatternValues().stream()
            .filter(
                pattern ->
                    !DocsController.PATHS.contains(pattern) && !pattern.matches("/(console.*)?"))
            .flatMap(OpenApiIT::spelledOut)
            .forEach(path -> mapped.add(info.getMethodsCondition() + " " + nameless(path)));
      }
    }

    assertThat(Described.operations())
        .map(each -> "[" + each.method() + "] " + nameless(each.path()))
        .containsExactlyInAnyOrderElementsOf(mapped);
  }

  private static Stream<String> spelledOut(String pattern) {
    if (pattern.equals("/actuator/health/**")) {
      return Stream.of("/actuator/health/liveness", "/actuator/health/readiness");
    }
    Matcher choice = CHOICE.matcher(pattern);
    return choice.find()
        ? Stream.of(choice.group(1).split("\\|")).map(choice::replaceFirst)
        : Stream.of(pattern);
  }

  private static String nameless(String path) {
    return path.replaceAll("\\{\\w+}", "{}");
  }

  @Test
  void isWellFormed() {
    assertThat(Described.operations()).map(Operation::id).doesNotHaveDuplicates();
    assertThat(Described.DOCUMENT.findParents("$ref"))
        .isNotEmpty()
        .allMatch(reference -> Described.resolve(reference).isObject());
    for (Operation operation : Described.operations()) {
      assertThat(operation.parametersIn("path"))
          .map(parameter -> "{" + parameter.get("name").asString() + "}")
          .containsExactlyElementsOf(
              Stream.of(operation.path().split("/")).filter(part -> part.startsWith("{")).toList());
    }
  }

  @Test
  void examplesFitTheirSchemas() {
    assertThat(Described.DOCUMENT.findParents("example"))
        .isNotEmpty()
        .allSatisfy(
            owner ->
                assertThat(Contract.faults(owner.get("schema"), owner.get("example"))).isEmpty());
    assertThat(Described.DOCUMENT.findParents("examples"))
        .isNotEmpty()
        .allSatisfy(
            schema ->
                assertThat(schema.get("examples").values())
                    .allSatisfy(value -> assertThat(Contract.faults(schema, value)).isEmpty()));
  }

  @Test
  void theValidatorNoticesAnExtraOrMissingFieldBehindAReference() {
    JsonNode schema = JsonMapper.shared().readTree("{\"$ref\": \"#/components/schemas/Health\"}");

    assertThat(Contract.faults(schema, JsonMapper.shared().readTree("{\"extra\": 1}"))).hasSize(2);
  }

  @Test
  void listsEveryReasonAndRuleOfARefusal() {
    assertDescribed("Refusal/properties/reason", Reason.values());
    assertDescribed("Refusal/properties/rule", Rule.values());
  }

  @Test
  void listsEveryStateFlagAndCauseOfAShare() {
    assertDescribed("ShareState", ShareState.values());
    assertDescribed("ClaimShares/items/properties/flags/items", Flag.values());
    assertDescribed("ClaimLedger/properties/cause", EndCause.values());
  }

  @Test
  void listsEveryStateOfAResizeAndARollout() {
    assertDescribed("PodResize/properties/stage", Sizing.Stage.values());
    assertDescribed("PodResize/properties/failure/properties/reason", Sizing.Fault.values());
    assertDescribed("Rollout/properties/state", Rollout.State.values());
    assertDescribed("Rollout/properties/pods/items/properties/state", RolloutPod.State.values());
  }

  private static void assertDescribed(String schema, Enum<?>[] values) {
    assertThat(
            Described.DOCUMENT
                .requiredAt("/components/schemas/" + schema + "/enum")
                .valueStream()
                .map(JsonNode::asString))
        .containsExactlyInAnyOrderElementsOf(Stream.of(values).map(Enum::toString).toList());
  }

  @ParameterizedTest
  @MethodSource("ownRoutes")
  void aRouteKnowsTheDescribedParametersAndNoOthers(Operation operation) {
    List<String> names =
        operation.parametersIn("query").stream()
            .map(parameter -> parameter.get("name").asString())
            .sorted()
            .toList();

    Reply reply = Contract.check(operation, 422, CLUSTER.send(ADMIN, operation, "misspelt=1"));

    assertThat(reply.json().get("detail").asString())
        .endsWith("which takes " + (names.isEmpty() ? "none" : String.join(", ", names)));
  }

  @ParameterizedTest
  @MethodSource("ownRoutes")
  void aRouteTakesValuesUpToTheDescribedLimits(Operation operation) {
    // The node that is tried has no room, and no object has the uid that is tried.
    List<Integer> understood =
        operation.isCommand()
            ? List.of(operation.exampleStatus(), 409, 412)
            : List.of(operation.exampleStatus());
    for (JsonNode parameter : operation.parametersIn("query")) {
      String name = parameter.get("name").asString();
      JsonNode schema = parameter.get("schema");
      for (String value : validValues(parameter)) {
        Reply reply = ask(operation, parameter, value);
        assertThat(reply.status()).as("%s", reply).isIn(understood);
        Contract.check(operation, reply.status(), reply);
      }
      for (String value : invalidValues(schema)) {
        Reply reply = Contract.check(operation, 422, ask(operation, parameter, value));
        assertThat(reply.json().at("/errors/0/field").asString()).as("%s", reply).isEqualTo(name);
      }
    }
    assertThat(CLUSTER.rehearse(ADMIN, operation).status()).isIn(understood);
  }

  /** A parameter's {@code x-example-query} holds others that it needs. */
  private static Reply ask(Operation operation, JsonNode parameter, String value) {
    String name = parameter.get("name").asString();
    StringBuilder query = new StringBuilder(name + "=" + value);
    if (operation.takes("dryRun") && !name.equals("dryRun")) {
      query.append("&dryRun=true");
    } else if (operation.id().equals("listCapacity")
        && name.equals("tenant")
        && !parameter.has("x-example-query")) {
      query.append("&groupBy=tenant");
    }
    parameter
        .path("x-example-query")
        .forEachEntry((other, given) -> query.append("&" + other + "=" + given.asString()));
    return CLUSTER.send(ADMIN, operation, query.toString());
  }

  /**
   * Where a schema does not tell what the example cluster accepts, {@code x-example-values} does.
   */
  private static List<String> validValues(JsonNode parameter) {
    String name = parameter.get("name").asString();
    JsonNode schema = parameter.get("schema");
    if (parameter.has("x-example-values")) {
      return parameter
          .get("x-example-values")
          .valueStream()
          .map(value -> URLEncoder.encode(value.asString(), UTF_8))
          .toList();
    }
    if (schema.path("type").asString("").equals("boolean")
        && !schema.has("enum")
        && !name.equals("dryRun")) {
      return List.of("true", "false");
    }
    if (schema.has("enum")) {
      return schema.get("enum").valueStream().map(JsonNode::asString).toList();
    }
    if (schema.has("minimum")) {
      return Stream.of("minimum", "maximum")
          .filter(schema::has)
          .map(bound -> schema.get(bound).asString())
          .toList();
    }
    if (schema.has("format")) {
      return List.of("0000-01-01T00:00:00Z", "9999-12-31T23:59:59.999999999-08:00");
    }
    return List.of(
        switch (name) {
          case "dryRun" -> "true";
          case "cursor" -> "";
          case "type" -> "share.allocated";
          default -> "a".repeat(schema.required("maxLength").asInt());
        });
  }

  private static List<String> invalidValues(JsonNode schema) {
    if (schema.has("maxLength")) {
      return List.of("a".repeat(schema.get("maxLength").asInt() + 1), "a%00");
    }
    List<String> values = new ArrayList<>(List.of("other", ""));
    if (schema.has("minimum")) {
      values.add(Long.toString(schema.get("minimum").asLong() - 1));
    }
    if (schema.has("maximum")) {
      values.add(Long.toString(schema.get("maximum").asLong() + 1));
    }
    return values;
  }
}
