package dev.shareledger.cli.pods;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Failure;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The amounts that {@code --set} names, for containers and for the pod as a whole. */
final class SizeChange {
  static final String EXAMPLE = "app:requests.cpu=2";
  private static final Pattern SIZE =
      Pattern.compile("(?:([^:=]+):)?(requests|limits)\\.(cpu|memory)=([^:=]+)");
  private static final String POD_LEVEL = "";

  private record Amount(String container, String side, String resource, String value) {}

  private final Map<String, Amount> amounts = new LinkedHashMap<>();

  SizeChange(List<String> words) {
    for (String word : words) {
      Matcher parts = SIZE.matcher(word);
      if (!parts.matches()) {
        throw Failure.usage(
            "--set takes [CONTAINER:]requests|limits.cpu|memory=AMOUNT for a pod, such as "
                + EXAMPLE
                + ", not \""
                + word
                + "\"");
      }
      String field = word.substring(0, word.indexOf('='));
      Amount amount =
          new Amount(
              requireNonNullElse(parts.group(1), POD_LEVEL),
              parts.group(2),
              parts.group(3),
              parts.group(4));
      if (amounts.put(field, amount) != null) {
        throw Failure.usage("--set names " + field + " twice");
      }
    }
  }

  /** The body of a resize. That replaces resources whole, so it repeats the pod's other amounts. */
  Json over(Json pod) {
    Map<String, Json> old = new HashMap<>();
    old.put(POD_LEVEL, pod.get("spec", "resources"));
    Pods.containersOf(pod)
        .forEach(container -> old.put(container.text("name"), container.get("resources")));
    Map<String, Json> changed = new LinkedHashMap<>();
    for (Amount amount : amounts.values()) {
      Json before = Json.of(old.get(amount.container()));
      Json resources =
          changed.getOrDefault(
              amount.container(),
              Json.object()
                  .with("requests", present(before.get("requests")))
                  .with("limits", present(before.get("limits"))));
      changed.put(
          amount.container(),
          resources.with(
              amount.side(), resources.get(amount.side()).with(amount.resource(), amount.value())));
    }
    Json podLevel = changed.remove(POD_LEVEL);
    List<Json> containers =
        changed.entrySet().stream()
            .map(each -> Json.object("name", each.getKey(), "resources", each.getValue()))
            .toList();
    return Json.object(
        "containers", containers.isEmpty() ? null : containers, "resources", podLevel);
  }

  /** The same with nothing but what was named. */
  Json alone() {
    return over(Json.object());
  }

  private static @Nullable Json present(Json value) {
    return value.isPresent() ? value : null;
  }
}
