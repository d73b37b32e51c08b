package dev.shareledger.e2e.openapi;

import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One described route.
 *
 * @param parameters with references resolved
 */
public record Operation(String method, String path, JsonNode node, List<JsonNode> parameters) {
  public String id() {
    return node.required("operationId").asString();
  }

  public boolean isPublic() {
    return node.has("security") && node.get("security").isEmpty();
  }

  public boolean isCommand() {
    return !method.equals("GET");
  }

  public boolean takes(String parameter) {
    return parameters.stream().anyMatch(each -> each.get("name").asString().equals(parameter));
  }

  /** What an admin gets for the example, as a dry run if the route has one. */
  public int exampleStatus() {
    return node.path("x-example-status").asInt(200);
  }

  /**
   * A path with a query, and the parameters of {@code x-example-query} that this does not give
   * itself.
   */
  public String withExampleQuery(String target, String query) {
    StringJoiner all = new StringJoiner("&");
    node.path("x-example-query")
        .forEachEntry(
            (name, value) -> {
              if (!("&" + query).contains("&" + name + "=")) {
                all.add(name + "=" + value.asString());
              }
            });
    String whole = (query.isEmpty() ? all : all.add(query)).toString();
    return whole.isEmpty() ? target : target + "?" + whole;
  }

  public boolean isInCluster() {
    return path.contains("{cluster}");
  }

  /** The parameters in the path, the query or the headers. */
  public List<JsonNode> parametersIn(String place) {
    return parameters.stream().filter(each -> each.get("in").asString().equals(place)).toList();
  }

  public @Nullable String exampleBody() {
    return node.at("/requestBody/content").has("application/json")
        ? node.requiredAt("/requestBody/content/application~1json/example").toString()
        : null;
  }

  @Override
  public String toString() {
    return method + " " + path;
  }
}
