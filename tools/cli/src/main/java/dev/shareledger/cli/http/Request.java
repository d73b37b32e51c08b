package dev.shareledger.cli.http;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Failure;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One HTTP request, which can be sent any number of times. */
public record Request(String method, Route route, Map<String, String> headers, String body) {
  public static Request get(Route route) {
    return new Request("GET", route, Map.of(), "");
  }

  public static Request delete(Route route) {
    return new Request("DELETE", route, Map.of(), "");
  }

  public static Request put(Route route, Json body) {
    return new Request("PUT", route, Map.of("Content-Type", "application/json"), body.toString());
  }

  public static Request post(Route route, Json body) {
    return new Request("POST", route, Map.of("Content-Type", "application/json"), body.toString());
  }

  public static Request post(Route route, String yaml) {
    return new Request("POST", route, Map.of("Content-Type", "application/yaml"), yaml);
  }

  /** Adds a header, unless its value is null. */
  public Request with(String header, @Nullable String value) {
    if (value == null) {
      return this;
    }
    if (value.isEmpty() || !value.chars().allMatch(c -> c >= ' ' && c <= '~')) {
      throw Failure.usage("the value for " + header + " must be printable ASCII, and not empty");
    }
    Map<String, String> all = new LinkedHashMap<>(headers);
    all.put(header, value);
    return new Request(method, route, all, body);
  }
}
