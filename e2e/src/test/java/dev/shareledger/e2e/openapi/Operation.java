package dev.shareledger.e2e.openapi;

import java.util.List;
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

  public boolean isInCluster() {
    return path.contains("{cluster}");
  }

  /** The parameters in the path, the query or the headers. */
  List<JsonNode> parametersIn(String place) {
    return parameters.stream().filter(each -> each.get("in").asString().equals(place)).toList();
  }

  @Nullable String exampleBody() {
    return node.has("requestBody")
        ? node.requiredAt("/requestBody/content/application~1json/example").toString()
        : null;
  }

  @Override
  public String toString() {
    return method + " " + path;
  }
}
